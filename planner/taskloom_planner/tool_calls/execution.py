"""Running a tool's own code: threads, timeouts, retries, and whatever it raises or returns."""

import asyncio
import base64
from dataclasses import dataclass
from functools import partial

from taskloom_contract.backoff import Backoff
from taskloom_contract.errors import TaskloomError
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_contract.values import Json
from taskloom_planner.journal.halts import Halted, LeaseLost
from taskloom_planner.journal.host import Host
from taskloom_planner.threads import result_of
from taskloom_planner.tool_calls import tool_clock
from taskloom_planner.tool_calls.state import CallState
from taskloom_planner.tools.artifacts import Attachments, ToolArtifacts
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.result import CallFailed, ToolResult
from taskloom_planner.tools.signature import Bound

RETRY_PAUSES = Backoff(0.1, 5)
MAX_IMAGES = 8
MAX_IMAGE_BYTES = 5_000_000

_IMAGES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"GIF8", b"RIFF")


@dataclass(frozen=True)
class Output:
    result: Json
    images: list[str]
    """In base64."""


@dataclass(frozen=True)
class _Dumped:
    """An output whose marked fields are still to be stored."""

    output: Output
    attachments: Attachments


@dataclass(frozen=True)
class _Raised:
    error: BaseException


class _Retriable(CallFailed):
    """Another try may go better."""


async def execute(host: Host, call: CallState, tool: Tool, bound: Bound) -> Output:
    """Raises `CallFailed` for the model, or `Paused`."""
    artifacts = ToolArtifacts(host.artifacts, call.redactor)
    call.artifacts = artifacts.uploaded
    while True:
        call.tries += 1
        ctx = ToolContext(host, call.step, call.redactor, artifacts)
        again = False
        try:
            return await _stored(tool, await _try(tool, bound, ctx), artifacts)
        except _Retriable:
            again = call.tries <= tool.retries
            if not again:
                raise
        finally:
            ctx.close(withdraw=again)
            call.read_artifacts = artifacts.was_read
        await asyncio.sleep(RETRY_PAUSES.pause_s(call.tries - 1))
        await host.confirm()


async def _try(tool: Tool, bound: Bound, ctx: ToolContext) -> _Dumped:
    # In a task of its own, a tool can neither cancel the step nor sit out its timeout.
    running = asyncio.create_task(_contained(tool, bound, ctx))
    try:
        finished = await tool_clock.finishes(running, tool.timeout_s)
    finally:
        running.cancel()
    if not finished:
        said = f"The tool did not finish within {tool.timeout_s:g} s."
        if tool.has_effects:
            said += " It may have taken effect all the same, or may still."
        kind = CallFailed if tool.has_effects and not tool.idempotent else _Retriable
        raise kind("timeout", said, error_class="TimeoutError")
    returned = _Raised(asyncio.CancelledError()) if running.cancelled() else running.result()
    if isinstance(returned, _Raised):
        raise _translated(returned.error)
    return returned


async def _contained(tool: Tool, bound: Bound, ctx: ToolContext) -> _Dumped | _Raised:
    try:
        return await result_of(partial(bound, ctx), partial(_dump, tool), is_async=tool.is_async)
    except BaseException as error:  # A `SystemExit` that left a task would end the worker's loop.
        return _Raised(error)


def _translated(error: BaseException) -> BaseException:
    # A tool's `TaskGroup` wraps what is raised in it, a pause included.
    raised = error
    if isinstance(error, BaseExceptionGroup):
        error = error.subgroup(LeaseLost) or error.subgroup(Halted) or error
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, Halted | LeaseLost | CallFailed):
        return error
    return _Retriable(
        "tool_error", describe(error), error_class=type(error).__name__, raised=raised
    )


def describe(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        return type(error).__name__


def _dump(tool: Tool, returned: object) -> _Dumped:
    images: list[str] = []
    if isinstance(returned, ToolResult):
        if returned.error:
            raise CallFailed(returned.error.code, returned.error.message)
        images = _encoded(returned.images)
    attachments = Attachments()
    try:
        return _Dumped(Output(tool.signature.dump(returned, attachments), images), attachments)
    except CallFailed:
        raise
    except Exception as error:
        raise _unstorable(error) from None


async def _stored(tool: Tool, dumped: _Dumped, artifacts: ToolArtifacts) -> Output:
    try:
        result = await dumped.attachments.store(dumped.output.result, artifacts, tool.name)
    except Exception as error:
        raise _unstorable(error) from None
    return Output(result, dumped.output.images)


def _unstorable(error: Exception) -> CallFailed:
    if isinstance(error, NoJsonForm):
        said = f"The tool ran, but its result is {error}."
        return CallFailed("invalid_result", said, raised=error)
    why = error.message if isinstance(error, TaskloomError) else describe(error)
    said = f"The tool ran, but its result cannot be stored: {why}"
    return CallFailed("invalid_result", said, raised=error)


def _encoded(images: tuple[bytes, ...]) -> list[str]:
    if len(images) > MAX_IMAGES or not all(
        isinstance(image, bytes) and image.startswith(_IMAGES) and len(image) <= MAX_IMAGE_BYTES
        for image in images
    ):
        raise CallFailed(
            "invalid_result",
            f"The tool ran, but its `images` must be at most {MAX_IMAGES} PNG, JPEG, GIF or WebP "
            f"files of at most {MAX_IMAGE_BYTES:,} bytes each.",
        )
    return [base64.b64encode(image).decode() for image in images]
