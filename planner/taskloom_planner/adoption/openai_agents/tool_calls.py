"""A call of a function tool, be it a function's, an MCP server's or an agent's."""

import copy
import dataclasses
import inspect
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, cast

import agents
from agents import FunctionTool, ToolErrorFormatterArgs, default_tool_error_function
from agents.tool import invoke_function_tool
from agents.tool_context import ToolContext
from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json, to_json

from taskloom_contract.values import Json, JsonObject, clean_text, plain
from taskloom_planner.adoption.packing import class_named, is_json, name_of
from taskloom_planner.adoption.runs import required_run
from taskloom_planner.adoption.tool_steps import Call, Finished, Returned, Running
from taskloom_planner.tools.result import CallFailed

_FOR_THE_MODEL = (agents.ToolOutputText, agents.ToolOutputImage, agents.ToolOutputFileContent)

_handled: ContextVar[list[Exception]] = ContextVar("handled_tool_errors")


def note_error(args: ToolErrorFormatterArgs[Any]) -> None:
    """The SDK turns a tool's exception into a text, which would be recorded as a success."""
    if args.error:
        _handled.get([]).append(args.error)


def stepped(tool: FunctionTool) -> FunctionTool:
    """The step asks for the approval, and the timeout must not count the wait for it."""
    made = copy.copy(tool)
    made.on_invoke_tool = partial(_invoke, tool)
    made.needs_approval, made.timeout_seconds = False, None
    vars(made)["_output_type_adapter"] = None  # An error is not of the tool's own type.
    return made


def built_in() -> list[FunctionTool]:
    run = required_run()

    async def invoke(context: ToolContext[Any], arguments: str) -> str:
        return await run.built_in(context.tool_call_id)

    return [
        FunctionTool(
            spec.name, spec.description, spec.input_schema, invoke, strict_json_schema=False
        )
        for spec in run.built_in_tools
    ]


async def _invoke(tool: FunctionTool, context: ToolContext[Any], arguments: str) -> object:
    run, args, refusal = required_run(), None, None
    with suppress(ValueError):
        args = from_json(arguments or "{}", allow_inf_nan=False)
    if not isinstance(args, dict):
        args, refusal = {}, CallFailed("invalid_arguments", "Give the arguments as a JSON object.")

    async def perform(running: Running) -> Returned:
        if running.edited is not None:
            context.tool_arguments = to_json(running.edited).decode()
            await _check_edit(tool, context)
        _handled.set(errors := list[Exception]())
        given = arguments if running.edited is None else context.tool_arguments
        output = await invoke_function_tool(function_tool=tool, context=context, arguments=given)
        if errors:
            raise errors[0]
        return _taken_apart(output)

    asks = refusal is None and await _needs_approval(tool, context, args, arguments)
    call = Call(context.tool_call_id, tool.name, args, perform, tool.description, asks, refusal)
    finished = await run.tool(call)
    if finished.raised and not vars(tool).get("_use_default_failure_error_function", True):
        raise finished.raised  # It has `failure_error_function=None`.
    if finished.raised and tool.output_json_schema is None:
        return default_tool_error_function(context, finished.raised)
    return finished.text if finished.error or finished.is_cut else _put_together(finished)


async def _check_edit(tool: FunctionTool, context: ToolContext[Any]) -> None:
    """The SDK has run the tool's guardrails on the arguments that the model gave."""
    for guardrail in tool.tool_input_guardrails or ():
        verdict = await guardrail.run(
            agents.ToolInputGuardrailData(context, cast(Any, context.agent))
        )
        if verdict.behavior["type"] != "allow":
            why = verdict.behavior.get("message", guardrail.get_name())
            raise CallFailed("invalid_arguments", f"The edited arguments were refused: {why}")


async def _needs_approval(
    tool: FunctionTool, context: ToolContext[Any], args: JsonObject, text: str
) -> bool:
    if isinstance(rule := tool.needs_approval, bool):
        return rule
    prepare = getattr(tool.on_invoke_tool, "prepare_arguments", None)
    if prepare and (prepared := prepare(text, tool.name)) and not prepared.unchanged:
        return True  # As in the SDK: the rule would judge other values than the tool gets.
    verdict = rule(context, args, context.tool_call_id)
    return bool(await verdict if inspect.isawaitable(verdict) else verdict)


def _taken_apart(output: object) -> Returned:
    """The model reads `str(output)`, and hooks get the object, so both must come back the same."""
    items = output if isinstance(output, list | tuple) else [output]
    if is_json(output) or (items and all(isinstance(i, _FOR_THE_MODEL) for i in items)):
        return Returned(plain(output))
    if _is_data(kind := type(output)):
        with suppress(Exception):
            if str(_rebuilt(kind, fields := plain(output))) == str(output):
                return Returned(fields, name_of(kind))
    return Returned(clean_text(str(output)))


def _put_together(finished: Finished) -> object:
    kind = class_named(finished.kept) if isinstance(finished.kept, str) else None
    if kind and _is_data(kind):
        with suppress(ValueError):  # A rule may have masked a field.
            return _rebuilt(kind, finished.result)
    return finished.result


def _is_data(kind: type) -> bool:
    return issubclass(kind, BaseModel) or dataclasses.is_dataclass(kind)


def _rebuilt(kind: type, fields: Json) -> object:
    return TypeAdapter(kind).validate_json(to_json(fields))
