"""Calls that the model makes as it does a tool's, and that no toolset runs."""

from collections.abc import Awaitable, Callable
from typing import Any

from pydantic_ai import ModelRetry, ToolCallPart, ToolDefinition, ToolFailed
from pydantic_ai.output import OutputContext
from pydantic_core import to_jsonable_python

from taskloom_contract.values import plain
from taskloom_planner.adoption.packing import pack, unpack
from taskloom_planner.adoption.runs import Run
from taskloom_planner.adoption.tool_steps import Call, Returned, Running
from taskloom_planner.tools.result import CallFailed


async def call_outside(
    run: Run, call: ToolCallPart, tool: ToolDefinition | None, metadata: object
) -> object:
    """The task pauses, and whoever resumes it gives the result."""

    async def perform(running: Running) -> Returned:
        if not running.answers:
            asked = {"tool": call.tool_name, "args": running.edited or args, "metadata": metadata}
            await running.ask(plain(asked))
        return Returned(running.answers[0])

    args, has_run = call.args_as_dict(), tool is not None and tool.kind != "external"
    finished = await run.tool(
        Call(call.tool_call_id, call.tool_name, args, perform, is_cleared=has_run)
    )
    return ToolFailed(finished.text) if finished.error else finished.result


async def call_output_function(
    run: Run, about: OutputContext, given: object, handler: Callable[[Any], Awaitable[Any]]
) -> object:
    async def perform(running: Running) -> Returned:
        try:
            output = await handler(given)
        except ModelRetry as retry:
            return Returned(error=CallFailed("tool_error", retry.message))
        return Returned(plain(output), {"output": pack(output)})

    call, name = about.tool_call, about.function_name or "output"
    args = call.args_as_dict() if call else {"output": to_jsonable_python(given)}
    finished = await run.tool(
        Call(call.tool_call_id if call else name, name, args, perform, may_edit=False)
    )
    if finished.error:
        raise ModelRetry(finished.error.message)
    return unpack(finished.kept)["output"] if finished.kept else finished.result
