"""Threads for blocking calls, where a call that never returns takes no other call's place.

Python cannot stop a thread. When a timeout or a cancel gives a call up, its thread is *abandoned*:
it runs on, and no longer counts towards the pool's size.
"""

import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, TypeVar
from weakref import WeakSet

import structlog

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()

MAX_ABANDONED = 1000
"""A pool replaces no more threads than this, and a worker that stays there ends itself."""
_IDLE_S = 60
_FRAMES_SHOWN = 15

_CULPRIT: ContextVar[str | None] = ContextVar("culprit", default=None)
current_task_id: ContextVar[str | None] = ContextVar("task_id", default=None)
# One for the process, like the threads themselves.
_ABANDONED: set["_Call"] = set()
_POOLS: WeakSet["ThreadPool"] = WeakSet()


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Say whose code runs in here, such as `tool search`, in case its thread is abandoned."""
    outer = _CULPRIT.get()
    _CULPRIT.set(culprit)
    try:
        yield
    finally:
        _CULPRIT.set(outer)  # `reset` raises if a discarded coroutine is closed in another context.


def abandoned_threads() -> int:
    return len(_ABANDONED)


def wait_for_thread_s() -> float:
    """Of the call that has waited longest."""
    return max((pool.longest_wait_s for pool in [*_POOLS]), default=0)


class _Call(Future[Any]):
    def __init__(self, function: Callable[[], object], give_up: Callable[["_Call"], None]) -> None:
        super().__init__()
        self.function = function
        self.culprit, self.task_id = _CULPRIT.get(), current_task_id.get()
        self._thread = 0
        self.made_at = time.monotonic()
        self.has_returned = self.is_withdrawn = False
        self._give_up = give_up

    def cancel(self) -> bool:
        """asyncio calls it when the caller stops waiting."""
        self.is_withdrawn = super().cancel()
        if not self.is_withdrawn:
            self._give_up(self)
        return self.is_withdrawn

    def run(self) -> Callable[[], None]:
        """Returns what tells the caller, who may then ask for the thread again at once."""
        self._thread = threading.get_ident()
        if not self.set_running_or_notify_cancel():
            return lambda: None
        try:
            return partial(self.set_result, self.function())
        except BaseException as error:
            return partial(self.set_exception, error)

    def trace(self) -> str | None:
        frame = sys._current_frames().get(self._thread)  # noqa: SLF001
        return "".join(traceback.format_stack(frame, _FRAMES_SHOWN)) if frame else None


class ThreadPool(ThreadPoolExecutor):
    """Threads are made as they are needed, and end when idle. None delays the process's exit.

    It uses nothing of its base class, which asyncio demands of a loop's default executor.
    """

    def __init__(self, size: int, name: str) -> None:
        self._size = size
        self._name = name
        self._lock = threading.Lock()
        self._waiting: deque[_Call] = deque()
        # A thread is on its way for each item in here, and that one does not count as idle.
        self._due: SimpleQueue[_Call | None] = SimpleQueue()
        self._idle = self._busy = self._abandoned = 0
        _POOLS.add(self)

    @property
    def longest_wait_s(self) -> float:
        with self._lock:
            first = next((call for call in self._waiting if not call.is_withdrawn), None)
        return time.monotonic() - first.made_at if first else 0

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        call = _Call(partial(fn, *args, **kwargs), self._abandon)
        with self._lock:
            self._waiting.append(call)
            refused = self._start_next()
        _fail(refused)
        return call

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the idle threads. It never waits, since a call may never return."""
        with self._lock:
            for _ in range(self._idle):
                self._due.put(None)
            self._idle = 0

    def _start_next(self) -> _Call | None:
        """Under the lock. Returns a call for which the system has refused a thread."""
        while self._waiting and self._waiting[0].is_withdrawn:
            self._waiting.popleft()
        if not self._waiting or self._busy >= self._size + min(self._abandoned, MAX_ABANDONED):
            return None
        call = self._waiting.popleft()
        if self._idle:
            self._idle -= 1
        else:
            try:
                threading.Thread(target=self._serve, name=self._name, daemon=True).start()
            except RuntimeError:
                return call
        self._busy += 1
        self._due.put(call)
        return None

    def _abandon(self, call: _Call) -> None:
        with self._lock:
            if call.has_returned or call in _ABANDONED:
                return
            _ABANDONED.add(call)
            self._abandoned += 1
            refused = self._start_next()
        log.warning(
            "thread.abandoned",
            culprit=call.culprit or self._name,
            task_id=call.task_id,
            total=len(_ABANDONED),
            trace=call.trace(),
        )
        _fail(refused)

    def _serve(self) -> None:
        while self._serve_one():
            pass

    def _serve_one(self) -> bool:
        """A function of its own, so that an idle thread keeps no result alive."""
        try:
            call = self._due.get(timeout=_IDLE_S)
        except Empty:
            with self._lock:
                if not self._idle:
                    return True
                self._idle -= 1
                return False
        if call is None:
            return False
        tell_caller = call.run()
        with self._lock:
            call.has_returned = True
            self._busy -= 1
            self._idle += 1
            if call in _ABANDONED:
                _ABANDONED.remove(call)
                self._abandoned -= 1
            self._start_next()
        tell_caller()
        return True


def _fail(refused: _Call | None) -> None:
    if refused and refused.set_running_or_notify_cancel():
        refused.has_returned = True
        refused.set_exception(RuntimeError("the system allows this worker no more threads"))
