"""What a suspended asyncio task waits for. asyncio has no public way to learn that."""

import asyncio
import gc
from collections.abc import Collection, Iterator
from functools import cached_property
from types import FrameType
from typing import Any, TypeAlias

Task: TypeAlias = asyncio.Task[Any]

_AMONG_TASKS = ("asyncio.locks", "asyncio.queues", "asyncio.taskgroups", "asyncio.tasks")


class Awaiting:
    """Of some tasks, at one moment. The `resting` ones wait for nothing."""

    def __init__(self, tasks: Collection[Task], resting: Collection[Task | None]) -> None:
        self._tasks = tasks
        self._resting = resting

    def any_may_move(self) -> bool:
        """Whether one waits for something else than another of these."""
        return not all(task.done() or self._is_held_up(task) for task in self._tasks)

    def any_has_a_timeout(self) -> bool:
        """Of `asyncio.timeout`, `asyncio.wait_for` or `asyncio.wait`."""
        return any(_has_a_timeout(task) for task in self._tasks if not task.done())

    def _is_held_up(self, task: Task) -> bool:
        awaited = getattr(task, "_fut_waiter", None)
        if awaited is None or awaited.done():
            return False
        if task in self._resting or self._is_among_them(awaited):
            return True
        if (lock := _wanted_lock(task)) is not None:  # Another job may be the one that has it.
            return id(lock) in self._held
        frame = _asyncios_frame(task)
        return bool(frame and frame.f_code.co_name != "sleep")

    def _is_among_them(self, future: asyncio.Future[Any]) -> bool:
        if future.done() or future in self._tasks:
            return True
        inner = getattr(future, "_children", None) or [*_shielded(future)]
        return bool(inner) and all(map(self._is_among_them, inner))

    @cached_property
    def _held(self) -> set[int]:
        return {
            id(each)
            for task in self._tasks
            for each in _entered(task)
            if each is not _wanted_lock(task)
        }


def _coroutines(task: Task) -> Iterator[Any]:
    """From the outermost."""
    awaited: Any = task.get_coro()
    while getattr(awaited, "cr_frame", None):
        yield awaited
        awaited = awaited.cr_await


def _asyncios_frame(task: Task) -> FrameType | None:
    """The innermost frame, if it is of a function in which tasks wait for one another."""
    frames: list[FrameType] = [each.cr_frame for each in _coroutines(task)]
    return frames[-1] if frames and frames[-1].f_globals.get("__name__") in _AMONG_TASKS else None


def _wanted_lock(task: Task) -> object | None:
    frame = _asyncios_frame(task)
    return frame.f_locals.get("self") if frame and frame.f_code.co_name == "acquire" else None


def _entered(task: Task) -> Iterator[object]:
    """The objects of its open `async with` blocks. A coroutine's stack has their `__aexit__`."""
    for coroutine in _coroutines(task):
        stack = gc.get_referents(coroutine)
        for each, following in zip(stack, [*stack[1:], None], strict=True):
            if type(each).__name__ in ("method", "function") and each.__name__ == "__aexit__":
                yield getattr(each, "__self__", following)  # From Python 3.14 they stand apart.


def _has_a_timeout(task: Task) -> bool:
    if (frame := _asyncios_frame(task)) and frame.f_locals.get("timeout") is not None:
        return True
    return any(isinstance(it, asyncio.Timeout) and it.when() is not None for it in _entered(task))


def _shielded(future: asyncio.Future[Any]) -> Iterator[asyncio.Future[Any]]:
    for callback, _ in getattr(future, "_callbacks", None) or ():
        if getattr(callback, "__qualname__", "").startswith("shield."):
            inner = (cell.cell_contents for cell in callback.__closure__)
            yield from (each for each in inner if asyncio.isfuture(each) and each is not future)
