"""A Celery pool that runs tasks as coroutines. Celery has none of its own."""

import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from billiard.einfo import ExceptionInfo
from celery.concurrency.thread import TaskPool
from celery.worker.request import Request
from kombu.serialization import loads

from taskloom_service.db.rows import SessionKey
from taskloom_workers.celery.broker import RUN
from taskloom_workers.celery.private_api import wake_on_call_soon
from taskloom_workers.runtime.engine import Engine
from taskloom_workers.runtime.runner import Outcome

# Until the slots run short, only Flower waits to hear that a run has ended.
_NEARLY_FULL = 16
_REPORT_DELAY_S = 0.05


class TaskFailed(Exception):
    """Flower shows this class's name and message for a run that failed its task."""


class RunRequest(Request):  # type: ignore[misc]
    def acknowledge(self) -> None:
        """Nothing to do: runs are consumed without acknowledgement, as the row is the truth."""
        self.acknowledged = True


class _Job:
    """What Celery calls to end a revoked run. It does nothing, as `revoking` cancels the task."""

    def terminate(self, signal: int) -> None:
        pass


class LoopPool(TaskPool):  # type: ignore[misc]
    """Runs go to the engine's loop and hold no thread. Other Celery tasks go to threads."""

    engine: Engine

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._runs = 0
        self._finished: deque[Callable[[], None]] = deque()
        self._hub: Any = None
        self._report_due = False

    @property
    def room(self) -> int:
        return int(self.limit) - self._runs if self.engine.takes_tasks else 0

    def register_with_event_loop(self, hub: Any) -> None:
        self._hub = hub
        wake_on_call_soon(hub)
        hub.on_tick.add(self._report)

    def on_apply(self, target: Any, args: Any = None, kwargs: Any = None, **options: Any) -> Any:
        name, _, _, body, content_type, encoding = args
        if name != RUN:
            return super().on_apply(target, args, kwargs, **options)
        started = time.monotonic()
        options["accept_callback"](os.getpid(), started)
        self._runs += 1
        running = self.engine.submit(self._run(partial(loads, body, content_type, encoding)))
        running.add_done_callback(partial(self._finish, options["callback"], started))
        return _Job()

    def terminate_job(self, pid: int, signal: int | None = None) -> None:
        pass

    def on_stop(self) -> None:
        self.engine.stop()
        self._report()
        self.executor.shutdown(wait=False, cancel_futures=True)

    async def _run(self, decode: Callable[[], Any]) -> Outcome:
        ids = decode()[1]
        session = SessionKey(ids["tenant_id"], ids["session_id"])
        return await self.engine.runner.run(ids["task_id"], session)

    def _finish(self, callback: Callable[..., None], started: float, run: Future[Outcome]) -> None:
        """Called on the engine's thread. `callback` must run on Celery's, so queue it for that."""
        self._finished.append(partial(callback, (*_result(run), time.monotonic() - started)))
        if self._hub is None:
            return
        if self.room <= _NEARLY_FULL:
            self._hub.call_soon(self._report)
        elif not self._report_due:
            self._report_due = True
            self.engine.loop.call_later(_REPORT_DELAY_S, self._report_late)

    def _report_late(self) -> None:
        self._report_due = False
        self._hub.call_soon(self._report)

    def _report(self) -> None:
        while self._finished:
            self._runs -= 1
            self._finished.popleft()()


def _result(run: Future[Outcome]) -> tuple[bool, object]:
    """Whether the Celery task has failed, and with what."""
    try:
        outcome = run.result()
        if outcome.status == "failed":
            raise TaskFailed(outcome.error)
    except Exception as error:
        info = ExceptionInfo()
        # Its wrapper for pickling is never unwrapped here, and Flower would show that instead.
        info.exception = error
        return True, info
    return False, outcome.status
