"""Calls that reach an attempt from another thread, as when a sync tool runs an agent."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Guests:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._open: set[Future[Any]] = set()
        self._is_closed = False

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """From any event loop."""
        if asyncio.get_running_loop() is self._loop:
            return await work
        return await asyncio.wrap_future(self._start(work))

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        """From a thread that is not the loop's."""
        try:
            is_home = asyncio.get_running_loop() is self._loop
        except RuntimeError:
            is_home = False
        if is_home:
            work.close()
            raise RuntimeError("An async function has made a sync call of a model. Await it.")
        future = self._start(work)
        try:
            return future.result()
        finally:
            if future.cancelled():  # As a `BaseException`, so that no retry loop catches it.
                raise asyncio.CancelledError

    def close(self) -> None:
        """A call that has halted the task never returns, and would hold its thread for good."""
        self._is_closed = True
        for future in [*self._open]:
            future.cancel()

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        if self._is_closed:
            work.close()
            raise asyncio.CancelledError
        self._open.add(future := asyncio.run_coroutine_threadsafe(work, self._loop))
        future.add_done_callback(self._open.discard)
        if self._is_closed:
            future.cancel()
        return future
