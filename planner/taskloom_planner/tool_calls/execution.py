"""Running a tool's own code: where it runs, its timeout and its retries."""

import asyncio
from dataclasses import dataclass
from functools import partial

from taskloom_contract.backoff import Backoff
from taskloom_planner.journal.host import Host
from taskloom_planner.thread_pool import blaming
from taskloom_planner.threads import result_of
from taskloom_planner.tool_calls import tool_clock
from taskloom_planner.tool_calls.failures import Retriable, translated
from taskloom_planner.tool_calls.output import Dumped, Output, dump, stored
from taskloom_planner.tool_calls.state import CallState
from taskloom_planner.tools.artifacts import ToolArtifacts
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.signature import Bound

RETRY_PAUSES = Backoff(0.1, 5)


@dataclass(frozen=True)
class _Raised:
    error: BaseException


async def execute(host: Host, call: CallState, tool: Tool, bound: Bound) -> Output:
    """Raises `CallFailed` for the model, or `Halted`."""
    artifacts = ToolArtifacts(host.artifacts, call.redactor)
    call.artifacts = artifacts.uploaded
    while True:
        call.tries += 1
        ctx = ToolContext(host, call.step, call.redactor, artifacts)
        again = False
        try:
            dumped = await _try(tool, bound, ctx, exact=call.request.made_by == "workflow")
            return await stored(tool, dumped, artifacts, host.artifacts)
        except Retriable:
            again = call.tries <= tool.retries
            if not again:
                raise
        finally:
            ctx.close(withdraw=again)
            call.is_private = artifacts.was_read or ctx.has_waited
        await asyncio.sleep(RETRY_PAUSES.pause_s(call.tries - 1))
        await host.confirm()


async def _try(tool: Tool, bound: Bound, ctx: ToolContext, *, exact: bool) -> Dumped:
    # In a task of its own, a tool can neither cancel the step nor sit out its timeout.
    watch = tool_clock.Stopwatch()
    work = _contained(tool, bound, ctx, watch, exact)
    running = asyncio.create_task(work, name=f"tool {tool.name} of {ctx.task_id}")
    try:
        finished = await tool_clock.finishes(running, tool.timeout_s, watch)
    finally:
        running.cancel()
    if not finished:
        said = f"The tool did not finish within {tool.timeout_s:g} s."
        if tool.has_effects:
            said += " It may have taken effect all the same"
            said += "." if tool.isolated else ", or may still."
        kind = CallFailed if tool.has_effects and not tool.idempotent else Retriable
        raise kind("timeout", said, error_class="TimeoutError")
    returned = _Raised(asyncio.CancelledError()) if running.cancelled() else running.result()
    if isinstance(returned, _Raised):
        raise translated(returned.error)
    return returned


async def _contained(
    tool: Tool, bound: Bound, ctx: ToolContext, watch: tool_clock.Stopwatch, exact: bool
) -> Dumped | _Raised:
    if tool.is_async:
        watch.start()
    try:
        if tool.isolated:
            from taskloom_planner.tool_calls.isolation.call import IsolatedCall

            return await IsolatedCall(tool, ctx, watch.start).run(bound, exact=exact)
        call, read = partial(bound, ctx), partial(dump, tool.signature.dump, exact=exact)
        with blaming(f"tool {tool.name}"):
            return await result_of(call, read, is_async=tool.is_async, on_start=watch.start)
    except BaseException as error:  # A `SystemExit` that left a task would end the worker's loop.
        return _Raised(error)
