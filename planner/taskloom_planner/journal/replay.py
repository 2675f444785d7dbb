"""Running a planner on its journal: a recorded step is replayed, and a new one run and committed.

A step that cannot go on (it waits for a person, the worker is stopping, the budget is spent)
raises `Halted` inside itself. The planner never sees that. Its call simply does not return, the
steps beside it finish and commit, and then `Journal.drive` cancels the planner. So no
`gather`, `TaskGroup` or `except` in a planner can lose a step or swallow a halt.
"""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, NoReturn, TypeAlias, TypeVar

from taskloom_planner.journal import parts
from taskloom_planner.journal.branches import Branches
from taskloom_planner.journal.calls import RecordedStep, StepCall, Wanted, recorded_steps
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import (
    Failed,
    Halt,
    Halted,
    Interrupted,
    LeaseLost,
    diverged,
    unreadable,
)
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.inbox_reads import EmptyReads
from taskloom_planner.journal.keys import StepKey, StepKind
from taskloom_planner.journal.matching import Matcher, current_name
from taskloom_planner.journal.ordering import ResultOrder
from taskloom_planner.journal.records import InboxRead, Record, StepPlaced
from taskloom_planner.journal.step import Step

T = TypeVar("T")
R = TypeVar("R", bound=Record)

GRACE_S = 1.0
"""How long a task that has to wait stays on its worker for its other branches."""

Work: TypeAlias = Callable[[Step], Awaitable[Record | Entry]]
"""Does a step. It returns a record to commit, or the entry that the host committed for it."""


class Journal:
    """One attempt's steps. Raises `Halted` if the journal cannot be replayed at all."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._working: set[asyncio.Future[Any]] = set()
        self._halts: list[Halt] = []
        self._lost = False
        self._grace_ends = 0.0
        self._stirred = asyncio.Event()
        self._planner: asyncio.Task[Any] | None = None
        self._order = ResultOrder()
        self._branches = Branches(self._order)
        steps = recorded_steps(host.entries)
        is_busy = partial(bool, self._working)
        self._matcher = Matcher(steps, self._branches, self._order, is_busy)
        self._empty_reads = EmptyReads(steps)

    async def step(self, wanted: Wanted, work: Work, gives: type[R]) -> R:
        """Do a step, or replay it."""
        call = self._matcher.meet(wanted)
        [entry] = await self._finish([call], [await self._claim(call)], [work])
        return await self.expect(entry, gives)

    async def steps(self, asked: Sequence[tuple[Wanted, Work]]) -> list[Entry]:
        """Do several steps side by side."""
        calls = [self._matcher.meet(wanted) for wanted, _ in asked]
        found = [await self._claim(call) for call in calls]
        return await self._finish(calls, found, [work for _, work in asked])

    async def read_inbox(self, *, settled: bool, worthwhile: bool) -> Entry | None:
        """The read's entry, unless it has found nothing or is not `worthwhile`."""
        call = self._matcher.meet(Wanted("inbox"))
        found = await self._claim(call)
        # Beside other branches, even an empty read must return in its turn in a replay.
        keep_empty = bool(self._branches.alive)

        async def read(step: Step) -> Entry:
            return await self._host.read_inbox(step.header, settled=settled, keep_empty=keep_empty)

        if is_new := not (found and found.record):
            if self._empty_reads.includes(call):
                return None
            if not worthwhile:
                self._empty_reads.add(call)
                return None
        [entry] = await self._finish([call], [found], [read])
        if (await self.expect(entry, InboxRead)).messages:
            return entry
        if is_new and not keep_empty:
            self._empty_reads.add(call)
        return None

    async def expect(self, entry: Entry, kind: type[R]) -> R:
        if not isinstance(entry.record, kind):
            await self.halt(unreadable(entry.header.key))
        return entry.record

    @contextmanager
    def named(self, name: str, *, redact: Callable[[str], str]) -> Iterator[None]:
        """The steps in here are found by this name, wherever and whenever they are asked for."""
        outer = current_name.get()
        if redact(name) != name:  # Names are stored, and masked ones would be equal.
            name = hashlib.sha256(name.encode()).hexdigest()
        escaped = name.replace("%", "%25").replace("/", "%2F")
        token = current_name.set(escaped if outer is None else f"{outer}/{escaped}")
        try:
            yield
        finally:
            current_name.reset(token)

    def following_tasks(self, followed: bool) -> AbstractContextManager[None]:
        """Whether the asyncio tasks that are started in here are the planner's branches."""
        return self._branches.following(followed)

    @property
    def would_read_again(self) -> bool:
        """Whether no step has begun since an empty inbox read, so a replay makes it anew."""
        return self._empty_reads.any_since_last_step

    def upcoming(self, kind: StepKind, count: int) -> list[str | None]:
        return self._matcher.upcoming(kind, count)

    async def halt(self, halt: Halt) -> NoReturn:
        """End this attempt from outside a step."""
        self._halts.append(halt)
        await self._rest()

    async def expect_replayed(self) -> None:
        """Halt if the planner has come to its end without replaying its whole journal."""
        await self._expect_none_skipped("it has ended")

    async def drive(self, planner: Coroutine[Any, Any, T]) -> T | list[Halt]:
        """Run the planner until it returns, or until all that it still does has halted."""
        task: asyncio.Task[T] = self._branches.start_main(_contained(planner))
        self._planner = task
        task.add_done_callback(lambda _: self._stirred.set())
        try:
            while not await self._at_rest(task):
                await self._stirred.wait()
                self._stirred.clear()
            if self._lost:
                raise LeaseLost
            return task.result() if task.done() and not self._has_failed else self._halts
        finally:
            running = (task, *self._working, *self._branches.alive.values())
            if leftovers := [each for each in running if not each.done()]:
                for leftover in leftovers:
                    leftover.cancel()
                await asyncio.wait(leftovers, timeout=1)

    @property
    def _has_failed(self) -> bool:
        return any(isinstance(halt, Failed) for halt in self._halts)

    async def _claim(self, call: StepCall) -> RecordedStep | None:
        try:
            step = await self._matcher.claim(call)
        except Halted as halted:
            await self.halt(halted.halt)
        if step and step.has_moved:
            moved = Step(self._host, Header(step.key, step.identity))
            with self._branches.following(False):  # A commit may start a task of the host's.
                await moved.record(parts.place(len(step.placings)), self._placing(call))
        return step

    async def _finish(
        self, calls: list[StepCall], found: list[RecordedStep | None], works: list[Work]
    ) -> list[Entry]:
        """Run the steps that have no record yet, and return all entries in the calls' order."""
        entries = self._host.entries
        keys = [s.key if s else self._matcher.new_key(c) for c, s in zip(calls, found, strict=True)]
        if new := [at for at, key in enumerate(keys) if key not in entries]:
            if calls[0].branch is self._branches.main and calls[0].place.name is None:
                await self._expect_none_skipped(f"it asks for the new step {keys[new[0]]}")
            running = [self._start(calls[n], keys[n], works[n], begun=bool(found[n])) for n in new]
            try:
                # Steps are tasks of their own, so a planner that cancels a call loses no paid work.
                for task in running:
                    await asyncio.shield(task)
            except asyncio.CancelledError:
                self._branches.note_timing()  # As by a timeout, which a replay may not meet.
                raise
            if any(key not in entries for key in keys):
                await self._rest()
        done = [entries[key] for key in keys]
        if done and self._branches.alive:
            await self._order.wait_turn(max(entry.seq for entry in done))
        if self._halts and self._has_failed:
            await self._rest()  # The result may be one that has just been shown to be in doubt.
        return done

    def _start(
        self, call: StepCall, key: StepKey, work: Work, *, begun: bool
    ) -> asyncio.Task[None]:
        step = Step(self._host, Header(key, call.wanted.identity, call.reads))
        to_place = call if not begun and self._matcher.uses_places else None
        self._empty_reads.any_since_last_step = False
        # Not through the loop's task factory, which would take it for a branch.
        task = asyncio.Task(self._perform(step, work, to_place))
        self._working.add(task)
        task.add_done_callback(self._finished)
        return task

    async def _perform(self, step: Step, work: Work, to_place: StepCall | None) -> None:
        try:
            if self._has_failed:
                return
            await step.proceed()
            if to_place:
                await step.record(parts.place(0), self._placing(to_place))
            outcome = await work(step)
            if not isinstance(outcome, Entry):
                await self._host.commit(step.header, outcome)
        except Halted as halted:
            self._halts.append(halted.halt)
        except LeaseLost:
            self._lost = True

    def _placing(self, call: StepCall) -> StepPlaced:
        return StepPlaced(
            branch=call.place.branch,
            name=call.place.name,
            number=call.place.number,
            inputs=call.inputs,
            objects=call.objects,
            timed=self._branches.timed,
            reads=self._empty_reads.take_unsaved(),
        )

    def _finished(self, task: asyncio.Future[None]) -> None:
        self._working.discard(task)
        if self._halts or self._lost or (self._planner and self._planner.done()):
            self._stirred.set()

    async def _at_rest(self, planner: asyncio.Task[Any]) -> bool:
        if self._lost or (planner.done() and not self._working):
            return True
        if self._halts and not self._working:
            await self._order.drained()
            await self._let_branches_catch_up()
            return not self._working
        return False

    async def _let_branches_catch_up(self) -> None:
        """A branch that sleeps, or uses a thread, may be about to ask for a step."""
        if any(isinstance(halt, Failed | Interrupted) for halt in self._halts):
            return
        self._grace_ends = self._grace_ends or time.monotonic() + GRACE_S
        while (
            self._branches.any_under_way
            and not self._working
            and time.monotonic() < self._grace_ends
        ):
            await asyncio.sleep(GRACE_S / 100)

    async def _rest(self) -> NoReturn:
        self._stirred.set()
        with self._branches.waiting(self._branches.current()):
            await asyncio.Future()
        raise AssertionError("only `drive` ends this wait, by cancelling it")

    async def _expect_none_skipped(self, but: str) -> None:
        if self._matcher.skipped():
            await self._order.drained()
            if skipped := self._matcher.skipped():
                await self.halt(diverged(f"{but} without asking for the recorded {skipped}"))


async def _contained(planner: Awaitable[T]) -> T:
    try:
        return await planner
    except SystemExit as leaving:  # It would end the event loop, and every task on it.
        raise RuntimeError("it called sys.exit()") from leaving
    except KeyboardInterrupt as leaving:
        raise RuntimeError("it was left by a KeyboardInterrupt") from leaving
