"""A thread that notices when a worker cannot run tasks, and keeps new ones away meanwhile."""

import asyncio
import sys
import threading
import time
import traceback
from collections.abc import Callable

import structlog

from taskloom_planner.thread_pool import MAX_ABANDONED, abandoned_threads
from taskloom_planner.tool_calls import tool_clock
from taskloom_workers.runtime.culprits import blame
from taskloom_workers.runtime.heartbeat import Heartbeat
from taskloom_workers.runtime.sidecar.terms import PULSE_S

log = structlog.get_logger()

LOOP_IS_BLOCKED = "The event loop is blocked. `worker.blocked` in the log names the cause."

# In looks, and not by the clock, so that a process that was frozen does not blame its loop.
_ONE_TASK_LOOKS = round(1 / PULSE_S)
# A loop that is merely busy also answers late, but is found in another task at each look.
_MANY_TASKS_LOOKS = round(3 / PULSE_S)


class Watchdog:
    """Make it on the loop's own thread."""

    def __init__(self, lease_s: float, heartbeat: Heartbeat) -> None:
        self._loop = asyncio.get_running_loop()
        self._loop_thread = threading.get_ident()
        self._lease_s = lease_s
        self._heartbeat = heartbeat
        self._asked_at: float | None = None
        self._looks = self._looks_at_task = self._looks_without_threads = 0
        self._task: asyncio.Task[object] | None = None
        self.loop_is_blocked = False
        self.has_given_up = False
        """The abandoned threads have stayed at their bound for a lease."""

    @property
    def blocked_s(self) -> float:
        asked_at = self._asked_at
        return time.monotonic() - asked_at if self.loop_is_blocked and asked_at else 0

    @property
    def trouble(self) -> str | None:
        """Why the worker takes no new tasks."""
        if self.loop_is_blocked:
            return LOOP_IS_BLOCKED
        if self._looks_without_threads:
            return "Too many threads are abandoned. `thread.abandoned` in the log names the cause."
        return None

    def start(self, pulse: Callable[[], None], give_up: Callable[[], None]) -> None:
        def watch() -> None:
            looked_at = time.monotonic()
            while True:
                before, looked_at = looked_at, time.monotonic()
                try:
                    self._look(give_up)
                    # Between calls that each hold the GIL, this thread gets its turn, late. A beat
                    # needs many turns, so the sidecar must stand in all the same.
                    if looked_at - before < 2 * PULSE_S or not self._heartbeat.is_overdue:
                        pulse()
                except Exception:
                    log.exception("watchdog.failed")
                time.sleep(PULSE_S)

        threading.Thread(target=watch, name="watchdog", daemon=True).start()

    def _look(self, give_up: Callable[[], None]) -> None:
        self._look_at_loop()
        is_full = abandoned_threads() >= MAX_ABANDONED
        self._looks_without_threads = self._looks_without_threads + 1 if is_full else 0
        self._heartbeat.hold(self.trouble is not None)
        if self._looks_without_threads * PULSE_S > self._lease_s and not self.has_given_up:
            self.has_given_up = True
            remedy = "It drains and exits, to be restarted. Give the tool `isolated=True`."
            log.error("worker.out_of_threads", abandoned=abandoned_threads(), message=remedy)
            give_up()

    def _look_at_loop(self) -> None:
        if self._asked_at is None:
            if self.loop_is_blocked:
                self.loop_is_blocked = False
                log.info("worker.unblocked")
            self._looks, self._looks_at_task, self._task = 0, 0, None
            self._asked_at = time.monotonic()
            self._loop.call_soon_threadsafe(self._answer)
            return
        before, self._task = self._task, asyncio.current_task(self._loop)
        self._looks += 1
        self._looks_at_task = self._looks_at_task + 1 if self._task is before else 1
        is_late = self._looks_at_task >= _ONE_TASK_LOOKS or self._looks >= _MANY_TASKS_LOOKS
        if is_late and not self.loop_is_blocked:
            self.loop_is_blocked = True
            if not tool_clock.is_stopped():  # A developer who is at a breakpoint knows why.
                self._report()

    def _answer(self) -> None:
        self._asked_at = None

    def _report(self) -> None:
        frame = sys._current_frames().get(self._loop_thread)  # noqa: SLF001
        name, _, task_id = (self._task.get_name() if self._task else "").partition(" of ")
        log.warning(
            "worker.blocked",
            **blame(traceback.extract_stack(frame), name if name.startswith("tool ") else None),
            task_id=task_id or None,
            message="Async code blocks the event loop. Make it a plain `def`, or await its I/O.",
        )
