"""The thread whose event loop runs all of a worker's tasks."""

import asyncio
import os
import threading
from collections.abc import Callable, Collection, Coroutine
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from typing import Any, TypeVar

import structlog

from taskloom_service.scheduling import fleet
from taskloom_service.scheduling.sweeping import sweep
from taskloom_workers.runtime.event_loop import new_loop, run_until_done
from taskloom_workers.runtime.runner import Runner
from taskloom_workers.runtime.sidecar.terms import MARGIN_S
from taskloom_workers.runtime.watchdog import Watchdog

T = TypeVar("T")
log = structlog.get_logger()

_UNHURRIED_S = 30 * 86_400
# Celery's read of the broker waits for a second, and may still bring a task.
_LAST_READ_S = 1.2


class Engine:
    """Owns the loop and the runner on it. Other threads call its methods."""

    runner: Runner
    watchdog: Watchdog

    def __init__(
        self,
        open_runner: Callable[[], AbstractAsyncContextManager[Runner]],
        *,
        slots: int,
        drain_s: float,
    ) -> None:
        self._open_runner = open_runner
        self.loop = new_loop(slots)
        self._drain_s = drain_s
        self._started: Future[None] = Future()
        self._stopping = asyncio.Event()
        self._stopped = threading.Event()

    @property
    def takes_tasks(self) -> bool:
        return not (self.runner.draining or self.watchdog.trouble)

    def start(self) -> None:
        """Raises what keeps the runner from opening."""
        threading.Thread(target=self._run, name="tasks", daemon=True).start()
        self._started.result()

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    def stop_taking_tasks(self) -> None:
        """It works while a tool or a debugger blocks the loop."""
        self.runner.draining = True
        self.runner.heartbeat.offer(0)

    def hold(self, is_held: bool) -> None:
        """While it is held, tasks that arrive wait. Those that are running go on."""
        gate = self.runner.may_claim
        self.loop.call_soon_threadsafe(gate.clear if is_held else gate.set)

    def hand_over(self) -> Future[None]:
        """Hand every task back when its running step ends, however long that takes."""

        async def hand_over() -> None:
            await asyncio.gather(self.runner.drain(_UNHURRIED_S), asyncio.sleep(_LAST_READ_S))

        self.stop_taking_tasks()
        return self.submit(hand_over())

    def recover(self, worker_ids: Collection[str]) -> None:
        """Take up the tasks and messages of workers that are known to have ended.

        Should this fail, the sweeper does the same after a lease.
        """

        async def recover() -> None:
            store = self.runner.service.store
            for worker_id in worker_ids:
                await fleet.leave(store.db, replace(self.runner.worker, id=worker_id))
            await sweep(store, lease_s=0, recover=True)

        self.submit(recover())

    def begin_stopping(self) -> None:
        """Safe in a signal handler."""
        if not self._stopped.is_set():
            self.loop.call_soon_threadsafe(self._stopping.set)

    def stop(self) -> None:
        self.begin_stopping()
        self._stopped.wait(self._drain_s + MARGIN_S)

    def _run(self) -> None:
        """End the process if the loop ends, or Celery would take tasks that nothing runs."""
        try:
            run_until_done(self.loop, main := self.loop.create_task(self._main()))
            main.result()
        except BaseException:
            log.exception("worker.crashed")
        os._exit(1)

    async def _main(self) -> None:
        try:
            async with self._open_runner() as self.runner:
                lease_s = self.runner.service.settings.lease_s
                self.watchdog = Watchdog(lease_s, self.runner.heartbeat)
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
