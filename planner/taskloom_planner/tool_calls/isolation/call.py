"""One try of an isolated tool, on the worker's side."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, cast

import structlog

from taskloom_contract.errors import ConfigError
from taskloom_planner.journal.halts import Halted, LeaseLost
from taskloom_planner.tool_calls.failures import CutOff, Retriable, describe
from taskloom_planner.tool_calls.isolation.context import IsolatedContext
from taskloom_planner.tool_calls.isolation.messages import (
    Ending,
    Failed,
    Order,
    Reply,
    Request,
    Started,
    Unwind,
    framed,
)
from taskloom_planner.tool_calls.isolation.pickling import pickled
from taskloom_planner.tool_calls.isolation.pool import borrowed_process
from taskloom_planner.tool_calls.isolation.process import Died, Process
from taskloom_planner.tool_calls.output import Dumped
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.signature import Bound, BoundCall

log = structlog.get_logger()

LOAD_S = 120
"""For a new process to start, and to import the tool's module."""


class IsolatedCall:
    def __init__(self, tool: Tool, ctx: ToolContext, on_start: Callable[[], None]) -> None:
        self._tool = tool
        self._ctx = ctx
        self._on_start = on_start
        self._started = False
        self._halt: Halted | LeaseLost | None = None

    async def run(self, bound: Bound, *, exact: bool) -> Dumped:
        """Cancelling it kills the process."""
        order = await asyncio.to_thread(self._order, bound, IsolatedContext(self._ctx), exact)
        match ending := await self._in_a_process(order):
            case Dumped():
                return ending
            case Unwind():
                raise self._halt or ending
            case Failed(code, message, error_class, raised, is_retriable):
                kind = Retriable if is_retriable else CallFailed
                raise kind(code, message, error_class=error_class, raised=raised)

    def _order(self, bound: Bound, ctx: IsolatedContext, exact: bool) -> bytes:
        by_position, by_name = cast(BoundCall, bound).arguments(ctx)
        tool = self._tool
        hint = tool.signature.result_hint
        return pickled(tool, Order(tool.__wrapped__, tuple(by_position), by_name, hint, exact))

    async def _in_a_process(self, order: bytes) -> Ending:
        while True:
            is_new = True
            try:
                with borrowed_process() as process:
                    is_new = process.is_new
                    return await self._converse(process, order)
            except Died as died:
                if self._started or is_new:  # Otherwise it had died while it was idle.
                    raise self._crash(died) from None
            except TimeoutError:
                said = f"The isolated tool did not load in its process within {LOAD_S} s."
                raise Retriable("tool_error", said, error_class="TimeoutError") from None

    async def _converse(self, process: Process, order: bytes) -> Ending:
        process.start(order)
        async with asyncio.timeout(LOAD_S):
            message = await process.receive()
        while isinstance(message, Started | Request):
            if isinstance(message, Started):
                self._started = True
                self._on_start()
            else:
                await process.send(await self._reply_to(message))
            message = await process.receive()
        return cast(Ending, message)

    async def _reply_to(self, request: Request) -> bytes:
        ctx = self._ctx

        async def tool_context(name: str) -> object:
            return ctx.tool_context[name]

        methods: dict[str, Callable[..., Awaitable[Any]]] = {
            "pause": ctx.pause_for_json,
            "sleep": ctx.sleep,
            "wait_for": ctx.wait_for,
            "emit_chunk": ctx.emit_chunk,
            "upload": ctx.artifacts.upload,
            "download": ctx.artifacts.download,
            "read_text": ctx.artifacts.read_text,
            "list": ctx.artifacts.list,
            "tool_context": tool_context,
        }
        try:
            reply = Reply(await methods[request.method](**request.arguments))
        except (Halted, LeaseLost) as halt:
            self._halt, reply = halt, Reply(error=Unwind())
        except Exception as error:
            reply = Reply(error=error)
        try:
            return framed(reply)
        except Exception as error:
            said = (
                f"This value of `ctx.{request.method}` cannot be sent to an isolated tool "
                f"({describe(error)}). Give the tool a credential, and let it make its own client."
            )
            return framed(Reply(error=ConfigError(said)))

    def _crash(self, died: Died) -> CallFailed:
        tool, said = self._tool, f"The tool's process crashed ({died})."
        log.error("tool.crashed", task_id=self._ctx.task_id, tool=tool.name, cause=str(died))
        if self._started and tool.has_effects:
            if not tool.idempotent:
                return CutOff("uncertain_effect", said)
            said += " It may have taken effect all the same."
        return Retriable("tool_error", said, error_class="ProcessCrashed")
