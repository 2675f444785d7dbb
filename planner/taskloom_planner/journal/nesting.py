"""Steps inside a step, as when an adopted agent's tool runs another agent."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_around: ContextVar[tuple[asyncio.Future[Any], ...]] = ContextVar("steps_around", default=())


class Nesting:
    """A step does not count as working while a call inside it has halted, or it never would end."""

    def __init__(self, working: set[asyncio.Future[Any]]) -> None:
        self._working = working
        self.held_up: Counter[asyncio.Future[Any]] = Counter()

    def enter(self) -> None:
        """In a step's own asyncio task."""
        task = asyncio.current_task()
        assert task
        _around.set((*_around.get(), task))

    @contextmanager
    def holding_up(self) -> Iterator[None]:
        around = _around.get()
        self.held_up.update(around)
        self._working.difference_update(around)
        try:
            yield
        finally:
            self.held_up -= Counter(around)
            self._working.update(t for t in around if t not in self.held_up and not t.done())
