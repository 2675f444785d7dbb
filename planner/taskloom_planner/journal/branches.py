"""A planner's branches: the asyncio tasks that it starts, directly or with `gather` and the like.

A branch is named by its descent. `0.2` is the third task that the planner's first task started.
That name does not depend on timing, as the order of the branches' calls does.
"""

import asyncio
import inspect
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from types import FrameType
from typing import Any

from taskloom_planner.journal.ordering import ResultOrder

MAIN = ""
_STRAY = "?"


@dataclass(eq=False)
class Branch:
    path: str
    tree: "Branches"
    unordered: bool = False
    """Its path may be another's in the next attempt, as under `asyncio.as_completed`."""
    followed: bool = True
    """Whether the tasks that it starts now are branches."""
    started: int = 0
    after: int = 0
    """`ResultOrder.latest` when it was started."""
    calls: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    """By kind and name."""
    alive: bool = True
    cut_short: bool = False


_BY_TASK: dict[asyncio.Task[Any] | None, Branch] = {}


def lineage(path: str) -> Iterator[str]:
    """The path and then its ancestors, ending with `MAIN`."""
    while path:
        yield path
        path = path.rpartition(".")[0]
    yield MAIN


def is_stray(path: str) -> bool:
    """Whether the task was started in a way that cannot be followed, such as from a thread."""
    return path.startswith(_STRAY)


class Branches:
    """The branches of one attempt."""

    def __init__(self, order: ResultOrder) -> None:
        self._order = order
        self._strays = count()
        self.main = Branch(MAIN, self, followed=False)
        self.by_path = {MAIN: self.main}
        self.alive: dict[str, asyncio.Task[Any]] = {}
        """By path, and without the main line."""
        self.have_called = False
        self._timed = False
        self.any_cut_short = False
        self._held_up: Counter[str] = Counter()
        """The branches that wait, and their ancestors, which are taken to be waiting for them."""
        self._waiters = 0
        self._loop: asyncio.AbstractEventLoop | None = None

    @property
    def timed(self) -> bool:
        """Whether timing may have affected which calls the planner makes.

        That is so once anything but a step's result has moved a branch on, such as a sleep.
        """
        return self._timed

    def note_timing(self) -> None:
        self._timed = True

    @property
    def concurrent(self) -> bool:
        """Whether a step's number may no longer be enough to find it."""
        return self.timed or len(self.by_path) > 1

    def start_main(self, planner: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        loop = self._loop = asyncio.get_running_loop()
        if not isinstance(factory := loop.get_task_factory(), _FollowingFactory):
            loop.set_task_factory(_FollowingFactory(factory))
        task = loop.create_task(planner)
        _BY_TASK[task] = self.main
        task.add_done_callback(_BY_TASK.pop)
        return task

    def current(self) -> Branch:
        task = asyncio.current_task(self._loop)  # Finding the loop costs a system call.
        assert task is not None
        if (branch := _BY_TASK.get(task)) is None or branch.tree is not self:
            branch = self._add(task, f"{_STRAY}{next(self._strays)}", unordered=True)
        return branch

    def caller(self) -> Branch:
        """The branch that is making a call."""
        branch = self.current()
        if self.concurrent:
            self.have_called = self.have_called or branch is not self.main
            if branch.unordered:
                self.note_timing()
            self._note_activity(matters=bool(self.alive))
        return branch

    def known(self, paths: Iterable[str]) -> Iterator[Branch]:
        """Those that this attempt has started."""
        return (self.by_path[path] for path in paths if path in self.by_path)

    def nearest(self, path: str) -> Branch:
        """That branch, or else the ancestor that has yet to start it."""
        return next(self.known(lineage(path)))

    @contextmanager
    def waiting(self, branch: Branch) -> Iterator[None]:
        """In here the branch makes no call: it has halted, or waits for another branch."""
        held = [each.path for each in self.known(lineage(branch.path)) if each.path in self.alive]
        self._waiters += 1
        self._held_up.update(held)
        try:
            yield
        finally:
            self._waiters -= 1
            for path in held:
                self._held_up[path] -= 1
                if not self._held_up[path]:
                    del self._held_up[path]

    @property
    def any_under_way(self) -> bool:
        """Whether a branch is neither waiting nor above one that is."""
        return len(self.alive) > len(self._held_up)

    def others_may_call(self, branch: Branch) -> bool:
        with self.waiting(branch):
            return self.any_under_way

    @property
    def all_others_wait(self) -> bool:
        """All but the caller, the main line included, so that certainly no other call will come."""
        return self._waiters >= len(self.alive)

    @contextmanager
    def following(self, followed: bool) -> Iterator[None]:
        """Taskloom's own tasks must not count: one attempt may start them, and the next not."""
        branch = self.current()
        before, branch.followed = branch.followed, followed
        try:
            yield
        finally:
            branch.followed = before

    def add_child(self, parent: Branch, task: asyncio.Task[Any], *, unordered: bool) -> None:
        self._note_activity(matters=bool(self.alive))
        path = f"{parent.path}.{parent.started}".removeprefix(".")
        parent.started += 1
        if task not in _BY_TASK:  # An eager task may have made a call before it was returned.
            self._add(task, path, unordered=unordered or parent.unordered)

    def _add(self, task: asyncio.Task[Any], path: str, *, unordered: bool) -> Branch:
        branch = _BY_TASK[task] = self.by_path[path] = Branch(path, self, unordered)
        branch.after = self._order.latest
        self.alive[path] = task
        task.add_done_callback(lambda _: self._end(branch, task))
        return branch

    def _end(self, branch: Branch, task: asyncio.Task[Any]) -> None:
        _BY_TASK.pop(task, None)
        del self.alive[branch.path]
        self._note_activity(matters=self.have_called or bool(self.alive))
        branch.alive, branch.cut_short = False, task.cancelled()
        self.any_cut_short = self.any_cut_short or branch.cut_short

    def _note_activity(self, *, matters: bool) -> None:
        """`matters` says that there is another branch, so timing could change their order."""
        if matters and not self._order.reacting:
            self.note_timing()
        self._order.stir()


class _FollowingFactory:
    """The event loop's task factory. asyncio has no other way to learn who started a task."""

    def __init__(self, inner: Callable[..., Any] | None) -> None:
        self._inner = inner

    def __call__(self, loop: asyncio.AbstractEventLoop, coro: Any, /, **options: Any) -> Any:
        if self._inner:
            task = self._inner(loop, coro, **options)
        else:
            task = asyncio.Task(coro, loop=loop, **options)
        if (parent := _BY_TASK.get(asyncio.current_task(loop))) and parent.followed:
            parent.tree.add_child(parent, task, unordered=_by_as_completed(inspect.currentframe()))
        return task


def _by_as_completed(frame: FrameType | None) -> bool:
    """`asyncio.as_completed` starts its coroutines in the order of a set, which is arbitrary."""
    while frame and (frame := frame.f_back):
        if not frame.f_globals.get("__name__", "").startswith("asyncio."):
            break
        if frame.f_code.co_qualname.startswith(("as_completed", "_AsCompletedIterator")):
            return True
    return False
