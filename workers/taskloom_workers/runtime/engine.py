"""The thread whose event loop runs all of a worker's tasks."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager
from typing import Any, TypeVar

import structlog
import uvloop

from taskloom_workers.runtime.runner import Runner

T = TypeVar("T")
log = structlog.get_logger()


class Engine:
    """Owns the loop and the runner on it. Other threads call its methods."""

    runner: Runner
    loop: asyncio.AbstractEventLoop

    def __init__(
        self,
        open_runner: Callable[[], AbstractAsyncContextManager[Runner]],
        *,
        tool_threads: int,
        drain_s: float,
    ) -> None:
        self._open_runner = open_runner
        self._tool_threads = tool_threads
        self._drain_s = drain_s
        self._started: Future[None] = Future()
        self._stopping = asyncio.Event()
        self._stopped = threading.Event()

    def start(self) -> None:
        """Raises what keeps the runner from opening."""
        threading.Thread(target=self._run, name="tasks", daemon=True).start()
        self._started.result()

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    def begin_stopping(self) -> None:
        """Safe in a signal handler."""
        if not self._stopped.is_set():
            self.loop.call_soon_threadsafe(self._stopping.set)

    def stop(self) -> None:
        self.begin_stopping()
        self._stopped.wait(self._drain_s + 20)

    def _run(self) -> None:
        """End the process if the loop ends, or Celery would take tasks that nothing runs."""
        try:
            uvloop.new_event_loop().run_until_complete(self._main())
        except BaseException:
            log.exception("worker.crashed")
        os._exit(1)

    async def _main(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.loop.set_default_executor(ThreadPoolExecutor(self._tool_threads, "tool"))
        try:
            async with self._open_runner() as self.runner:
                self._started.set_result(None)
                await self._stopping.wait()
                await self.runner.drain(self._drain_s)
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)
        finally:
            self._stopped.set()
        # Celery may still hand over a message, and a tool's thread may never return. Neither
        # must meet a closing loop, so this one lasts as long as the process.
        await asyncio.Future()
