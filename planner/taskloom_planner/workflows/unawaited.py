"""A call whose `await` was forgotten. Python only warns, and `if ctx.approval(...)` is true."""

import inspect
import weakref
from collections import deque
from collections.abc import Coroutine
from typing import Any

_LOOKED_AT = 4
"""Before each call. A `gather` may have thousands waiting to start."""


class Unawaited:
    def __init__(self) -> None:
        self._made: deque[tuple[object, Coroutine[Any, Any, Any]]] = deque()

    def watch(self, name: object, call: Coroutine[Any, Any, Any]) -> None:
        self._made.append((name, call))

    def first(self, *, of_all: bool = False) -> str | None:
        """The name of one that has not started, and that nothing else refers to."""
        held: list[tuple[object, Coroutine[Any, Any, Any]]] = []
        try:
            while self._made and (of_all or len(held) < _LOOKED_AT):
                name, call = self._made.pop()
                if inspect.getcoroutinestate(call) == inspect.CORO_CREATED:
                    alive = weakref.ref(call)
                    del call
                    if (kept := alive()) is None:
                        return str(name)
                    held.append((name, kept))
        finally:
            self._made.extend(reversed(held))
        return None
