"""Threads for blocking calls, where a call that never returns takes no other call's place.

Python cannot stop a thread. When a timeout or a cancel gives a call up, its thread is *abandoned*:
it runs on, and no longer counts towards the pool's size.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, TypeVar

import structlog

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()

MAX_ABANDONED = 1000
"""A pool replaces no more threads than this, and a worker that stays there ends itself."""
_IDLE_S = 60

_CULPRIT: ContextVar[str | None] = ContextVar("culprit", default=None)
# One for the process, like the threads themselves.
_ABANDONED: set["_Call"] = set()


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


class _Call(Future[Any]):
    def __init__(self, function: Callable[[], object], give_up: Callable[["_Call"], None]) -> None:
        super().__init__()
        self.function = function
        self.culprit = _CULPRIT.get()
        self.has_returned = False
        self._give_up = give_up

    def cancel(self) -> bool:
        """asyncio calls it when the caller stops waiting."""
        if not (cancelled := super().cancel()):
            self._give_up(self)
        return cancelled

    def run(self) -> Callable[[], None]:
        """Returns what tells the caller, who may then ask for the thread again at once."""
        if not self.set_running_or_notify_cancel():
            return lambda: None
        try:
            return partial(self.set_result, self.function())
        except BaseException as error:
            return partial(self.set_exception, error)


class ThreadPool(ThreadPoolExecutor):
    """Threads are made as they are needed, and end when idle. None delays the process's exit.

    It uses nothing of its base class, which asyncio demands of a loop's default executor.
    """

    def __init__(self, size: int, name: str) -> None:
        self._size = size
        self._name = name
        self._lock = threading.Lock()
        self._waiting: deque[_Call] = deque()
        self._idle: list[SimpleQueue[_Call | None]] = []
        self._busy = 0
        self._abandoned = 0

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        call = _Call(partial(fn, *args, **kwargs), self._abandon)
        with self._lock:
            self._waiting.append(call)
        self._start_next()
        return call

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the idle threads. It never waits, since a call may never return."""
        with self._lock:
            while self._idle:
                self._idle.pop().put(None)

    def _start_next(self) -> None:
        with self._lock:
            if (call := self._take_next()) is None:
                return None
            if self._idle:
                return self._idle.pop().put(call)
        inbox: SimpleQueue[_Call | None] = SimpleQueue()
        inbox.put(call)
        try:
            threading.Thread(target=self._serve, args=[inbox], name=self._name, daemon=True).start()
        except RuntimeError as error:  # The system allows no more threads.
            with self._lock:
                self._busy -= 1
            if call.set_running_or_notify_cancel():
                call.set_exception(error)

    def _take_next(self) -> _Call | None:
        while self._waiting and self._waiting[0].cancelled():
            self._waiting.popleft()
        if not self._waiting or self._busy >= self._size + min(self._abandoned, MAX_ABANDONED):
            return None
        self._busy += 1
        return self._waiting.popleft()

    def _abandon(self, call: _Call) -> None:
        with self._lock:
            if call.has_returned or call in _ABANDONED:
                return
            _ABANDONED.add(call)
            self._abandoned += 1
        log.warning("thread.abandoned", culprit=call.culprit or self._name, total=len(_ABANDONED))
        self._start_next()

    def _serve(self, inbox: SimpleQueue[_Call | None]) -> None:
        while self._serve_one(inbox):
            pass

    def _serve_one(self, inbox: SimpleQueue[_Call | None]) -> bool:
        """A function of its own, so that an idle thread keeps no result alive."""
        try:
            call = inbox.get(timeout=_IDLE_S)
        except Empty:
            with self._lock:
                if inbox in self._idle:
                    self._idle.remove(inbox)
                return not inbox.empty()
        if call is None:
            return False
        tell_caller = call.run()
        with self._lock:
            call.has_returned = True
            self._busy -= 1
            if call in _ABANDONED:
                _ABANDONED.remove(call)
                self._abandoned -= 1
            if following := self._take_next():
                inbox.put(following)
            else:
                self._idle.append(inbox)
        tell_caller()
        return True
