"""Calling a user's function without blocking the event loop."""

import asyncio
import inspect
from collections.abc import AsyncIterable, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from taskloom_contract.json_form.limits import Allowance
from taskloom_contract.json_form.models import is_ordinary
from taskloom_planner.django_connections import await_closing, call_closing
from taskloom_planner.thread_pool import blaming

T = TypeVar("T")

USER_ERRORS = (Exception, SystemExit, KeyboardInterrupt)
"""What counts as a failure of a user's function. None of them may end the worker."""


@dataclass(frozen=True)
class _Read(Generic[T]):
    value: T


async def in_thread(
    function: Callable[[], object], name: str, limit: asyncio.Timeout | None = None
) -> object:
    """Call a user's function off the loop, and await what it returns if that is awaitable.

    `name` is for the log. The caller's `limit` stands still until the function has a thread.
    """
    with blaming(name), _held(limit) as release:
        returned = await _off_the_loop(function, release)
        return await await_closing(returned) if inspect.isawaitable(returned) else returned


async def result_of(
    function: Callable[[], object],
    read: Callable[[object], T],
    *,
    is_async: bool = False,
    on_start: Callable[[], None] | None = None,
) -> T:
    """Call a user's function, and `read` what it returns.

    That may be lazy, as a cursor or a query set is. So it is read in the function's own thread,
    where its connection is, and never on the loop. A sync function's thread calls `on_start`.
    """

    def call_and_read() -> object:
        returned = function()
        is_pending = inspect.isawaitable(returned) or _is_stream(returned)
        return returned if is_pending else _Read(read(returned))

    begun = function() if is_async else await _off_the_loop(call_and_read, on_start)
    if isinstance(begun, _Read):
        return begun.value  # type: ignore[no-any-return]
    returned = await await_closing(_finished(begun))
    return read(returned) if is_ordinary(returned) else await _off_the_loop(lambda: read(returned))


async def _finished(begun: object) -> object:
    returned = await begun if inspect.isawaitable(begun) else begun
    while inspect.iscoroutine(returned):  # An async decorator may hand on what it has not awaited.
        returned = await returned
    if isinstance(returned, AsyncIterable) and _is_stream(returned):
        try:
            return await Allowance().draw_async(returned)
        except Exception as error:
            return _raising(error)
    return returned


def _raising(error: Exception) -> Iterator[object]:
    """Fails when it is read, so that this counts as a fault of the result, as in a generator."""
    yield from ()
    raise error


def _is_stream(value: object) -> bool:
    return isinstance(value, AsyncIterable) and not isinstance(value, Iterable)


@contextmanager
def _held(limit: asyncio.Timeout | None) -> Iterator[Callable[[], None] | None]:
    """Stop the limit's clock, and give a function that starts it again from any thread."""
    if limit is None or (deadline := limit.when()) is None:
        yield None
        return
    loop, is_awaited = asyncio.get_running_loop(), True
    left_s = deadline - loop.time()

    def resume() -> None:
        if is_awaited:
            limit.reschedule(loop.time() + left_s)

    def release() -> None:
        loop.call_soon_threadsafe(resume)

    limit.reschedule(None)
    try:
        yield release
    finally:
        is_awaited = False


async def _off_the_loop(function: Callable[[], T], on_start: Callable[[], None] | None = None) -> T:
    def call() -> T:
        if on_start:
            on_start()
        try:
            return call_closing(function)
        except StopIteration as error:  # A future refuses it, and would never complete.
            raise RuntimeError("the function raised StopIteration") from error

    return await asyncio.to_thread(call)
