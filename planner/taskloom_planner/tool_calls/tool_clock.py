"""The clock of tools' timeouts. It stands still while a debugger is open in this process."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_SHORTEST_WAIT_S = 0.01


class _Clock:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._debuggers = 0
        self._stopped_at = 0.0
        self._skipped_s = 0.0

    @property
    def is_stopped(self) -> bool:
        return self._debuggers > 0

    def now(self) -> float:
        with self._lock:
            return (self._stopped_at if self._debuggers else time.monotonic()) - self._skipped_s

    @contextmanager
    def stopped(self) -> Iterator[None]:
        with self._lock:
            if not self._debuggers:
                self._stopped_at = time.monotonic()
            self._debuggers += 1
        try:
            yield
        finally:
            with self._lock:
                self._debuggers -= 1
                if not self._debuggers:
                    self._skipped_s += time.monotonic() - self._stopped_at


# One for the process, like `breakpoint` itself: in an async tool it stops every other too.
_CLOCK = _Clock()
stopped = _CLOCK.stopped


def is_stopped() -> bool:
    return _CLOCK.is_stopped


class Stopwatch:
    """How long a tool has run. A wait for a thread or a process does not count."""

    _began: float | None = None

    def start(self) -> None:
        """Any thread may call it."""
        self._began = _CLOCK.now()

    @property
    def seconds(self) -> float:
        return 0 if self._began is None else _CLOCK.now() - self._began


async def finishes(task: asyncio.Task[Any], within_s: float | None, watch: Stopwatch) -> bool:
    await asyncio.wait([task], timeout=within_s)
    while within_s and not task.done() and (left_s := within_s - watch.seconds) > 0:
        await asyncio.wait([task], timeout=max(left_s, _SHORTEST_WAIT_S))
    return task.done()
