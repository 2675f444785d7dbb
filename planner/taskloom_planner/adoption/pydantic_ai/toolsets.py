"""Every toolset of a run, and Taskloom's own tools.

A durable engine must register its toolsets beforehand, each under an id. Most have none, and some
exist only in a run. So one toolset is registered, and it carries the calls of all the others.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel
from pydantic_ai import (
    AbstractToolset,
    FunctionToolset,
    RunContext,
    ToolDefinition,
    ToolReturn,
    ToolsetTool,
    WrapperToolset,
)
from pydantic_core import SchemaValidator, core_schema

from taskloom_planner.adoption.runs import current_run, required_run

Tools = dict[str, ToolsetTool[Any]]

_MARK = "taskloom_step"
_ANY_ARGUMENTS = SchemaValidator(core_schema.any_schema())
_carried: ContextVar[AbstractToolset[Any]] = ContextVar("carried_toolset")


class _Carrier(FunctionToolset[Any]):
    async def get_tools(self, ctx: RunContext[Any]) -> Tools:
        return await _carried.get().get_tools(ctx)

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        result = await _carried.get().call_tool(name, tool_args, ctx, tool)
        if isinstance(result, ToolReturn):
            return replace(result, return_value=_by_alias(result.return_value))
        return _by_alias(result)


CARRIER = _Carrier(id="taskloom")


@dataclass
class Stepped(WrapperToolset[Any]):
    carrier: AbstractToolset[Any]
    """`CARRIER`, as the engine has wrapped it."""

    async def get_tools(self, ctx: RunContext[Any]) -> Tools:
        with self._carried():
            tools = await self.carrier.get_tools(ctx)
        return {name: _marked(tool) for name, tool in tools.items()}

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        with self._carried():
            return await self.carrier.call_tool(name, tool_args, ctx, tool)

    @contextmanager
    def _carried(self) -> Iterator[None]:
        token = _carried.set(self.wrapped)
        try:
            yield
        finally:
            _carried.reset(token)


class BuiltIn(AbstractToolset[Any]):
    @property
    def id(self) -> str:
        return "taskloom-built-in"

    async def get_tools(self, ctx: RunContext[Any]) -> Tools:
        run = current_run()
        definitions = (
            ToolDefinition(
                name=spec.name,
                description=spec.description,
                parameters_json_schema=spec.input_schema,
                strict=False,
            )
            for spec in (run.built_in_tools if run else ())
        )
        return {
            each.name: ToolsetTool(
                toolset=self, tool_def=each, max_retries=3, args_validator=_ANY_ARGUMENTS
            )
            for each in definitions
        }

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> str:
        run = required_run()
        return await run.built_in(ctx.tool_call_id or "")


def is_stepped(tool: ToolDefinition | None) -> bool:
    return tool is not None and _MARK in (tool.metadata or {})


def _marked(tool: ToolsetTool[Any]) -> ToolsetTool[Any]:
    definition = tool.tool_def
    if definition.durable is False:
        return tool
    metadata = {**(definition.metadata or {}), _MARK: True}
    return replace(tool, tool_def=replace(definition, metadata=metadata))


def _by_alias(result: object) -> Any:
    """As a model is shown it. The engine would store it by its fields' names."""
    if type(result) is dict:
        return {key: _by_alias(item) for key, item in result.items()}
    if isinstance(result, list | tuple):
        return [*map(_by_alias, result)]
    return (
        result.model_dump(mode="json", by_alias=True) if isinstance(result, BaseModel) else result
    )
