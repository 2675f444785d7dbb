"""Running a planner on its journal: a recorded step is replayed, and a new one run and committed.

A step that cannot go on (it waits for a person, the worker is stopping, the budget is spent)
raises `Halted` inside itself. The planner never sees that. Its call simply does not return, the
steps beside it finish and commit, and then `Journal.drive` cancels the planner. So no
`gather`, `TaskGroup` or `except` in a planner can lose a step or swallow a halt.
"""

import asyncio
import hashlib
import math
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, NoReturn, TypeAlias, TypeVar

from taskloom_planner.journal import parts
from taskloom_planner.journal.awaiting import Awaiting
from taskloom_planner.journal.branches import Branches
from taskloom_planner.journal.by_path import PathMatcher
from taskloom_planner.journal.by_place import POLL_S
from taskloom_planner.journal.calls import RecordedStep, StepCall, Wanted, recorded_steps
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import (
    TIMEOUT_AROUND_A_WAIT,
    Halt,
    Halted,
    LeaseLost,
    diverged,
    unreadable,
)
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.inbox_reads import EmptyReads
from taskloom_planner.journal.keys import StepKey, StepKind
from taskloom_planner.journal.matching import Matcher, current_name
from taskloom_planner.journal.nesting import Nesting
from taskloom_planner.journal.ordering import ResultOrder
from taskloom_planner.journal.records import InboxRead, Record, StepPlaced
from taskloom_planner.journal.standstill import Standstill
from taskloom_planner.journal.step import Step
from taskloom_planner.journal.timeouts import Timeouts

T = TypeVar("T")
R = TypeVar("R", bound=Record)

GRACE_S = 1.0
"""How long a planner that has to wait stays on its worker for its other branches."""
_LONGEST_PAUSE_S = 0.25

Work: TypeAlias = Callable[[Step], Awaitable[Record | Entry]]
"""Does a step. It returns a record to commit, or the entry that the host committed for it."""


class Journal:
    """One attempt's steps. Raises `Halted` if the journal cannot be replayed at all."""

    def __init__(self, host: Host, *, by_path: bool = False) -> None:
        self._host = host
        self._is_workflow = host.job.is_workflow
        self._working: set[asyncio.Future[Any]] = set()
        self._undoing: list[asyncio.Task[None]] = []
        self._standstill = Standstill()
        self._lost = self._is_over = self._is_parked = False
        self._grace_ends = math.inf if self._is_workflow else 0.0
        self._stirred = asyncio.Event()
        self._planner: asyncio.Task[Any] | None = None
        self._order = ResultOrder()
        self._branches = Branches(self._order)
        steps = recorded_steps(host.entries)
        is_busy = partial(bool, self._working)
        by_name, any_may_differ = self._is_workflow, host.job.all_failures
        self._matcher = (
            PathMatcher(steps, self._branches.main)
            if by_path
            else Matcher(
                steps,
                self._branches,
                self._order,
                is_busy,
                by_name=by_name,
                any_may_differ=any_may_differ,
            )
        )
        self._nesting = Nesting(self._working) if by_path else None
        self.expects_calls: Callable[[], bool] | None = None
        """For a planner whose tasks are not followed: whether one may yet ask for a step."""
        self._empty_reads = EmptyReads(steps)
        self._timeouts = Timeouts(steps) if self._is_workflow else None
        self._claiming = 0
        self._acted_through = max(
            (e.seq for e in host.entries.values() if isinstance(e.record, StepPlaced)), default=0
        )

    async def step(self, wanted: Wanted, work: Work, gives: type[R]) -> R:
        """Do a step, or replay it."""
        return await self.expect(await self.entry(wanted, work), gives)

    async def entry(self, wanted: Wanted, work: Work) -> Entry:
        call = self._matcher.meet(wanted)
        [entry] = await self._finish([call], [await self._claim(call)], [work])
        return entry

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

    @contextmanager
    def at(self, path: str) -> Iterator[None]:
        """For an adopted agent: the steps in here are found by this path."""
        token = current_name.set(path)
        try:
            yield
        finally:
            current_name.reset(token)

    def following_tasks(self, followed: bool) -> AbstractContextManager[None]:
        """Whether the asyncio tasks that are started in here are the planner's branches."""
        return self._branches.following(followed)

    def in_order(self) -> AbstractContextManager[None]:
        """For Taskloom's own awaits beside a step, which must not decide a race of branches."""
        return self._order.held()

    @property
    def has_branches(self) -> bool:
        return bool(self._branches.alive)

    @property
    def would_read_again(self) -> bool:
        """Whether no step has begun since an empty inbox read, so a replay makes it anew."""
        return self._empty_reads.any_since_last_step

    def upcoming(self, kind: StepKind, count: int) -> list[str | None]:
        return self._matcher.upcoming(kind, count)

    async def halt(self, halt: Halt) -> NoReturn:
        """End this attempt from outside a step."""
        self._refuse_if_over()
        self._standstill.add(halt)
        await self._rest()
        raise AssertionError("only `drive` ends this wait, by cancelling it")

    def skipped(self) -> StepKey | None:
        return self._matcher.skipped()

    def unmet(self) -> list[RecordedStep]:
        """The recorded steps that no call has come for."""
        return self._matcher.unclaimed()

    async def expect_replayed(self) -> None:
        """Halt if the planner has come to its end without replaying its whole journal."""
        await self._expect_none_skipped("it has ended")

    async def drive(self, planner: Coroutine[Any, Any, T]) -> T | list[Halt]:
        """Run the planner until it returns, or until all that it still does has halted."""
        task: asyncio.Task[T] = self._branches.start_main(_contained(planner))
        self._planner = task
        task.add_done_callback(lambda _: self._stirred.set())
        try:
            await self._until_rest(task)
            if self._lost:
                raise LeaseLost
            has_ended = task.done() and not self._standstill.has_failed
            return task.result() if has_ended else self._standstill.halts
        finally:
            self._is_over, self._is_parked = True, not task.done()
            around = self._nesting.held_up if self._nesting else ()
            running = (task, *self._working, *around, *self._branches.alive.values())
            if leftovers := [each for each in running if not each.done()]:
                for leftover in leftovers:
                    leftover.cancel()
                await asyncio.wait(leftovers, timeout=1)
            if self._undoing:
                await asyncio.wait(self._undoing)

    def _refuse_if_over(self) -> None:
        """A `finally` block runs when the attempt is cut short, and must not act on that."""
        if self._is_over:
            raise asyncio.CancelledError

    async def _claim(self, call: StepCall) -> RecordedStep | None:
        self._refuse_if_over()
        self._claiming += 1
        try:
            try:
                step = await self._matcher.claim(call)
            finally:
                self._claiming -= 1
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
        running: list[asyncio.Task[None]] = []
        try:
            if self._timeouts and (seconds := self._timeouts.to_wait(keys[0])):
                await asyncio.sleep(seconds)
            if new := [at for at, key in enumerate(keys) if key not in entries]:
                if calls[0].branch is self._branches.main and calls[0].place.name is None:
                    await self._expect_none_skipped(f"it asks for the new step {keys[new[0]]}")
                elif self._is_workflow:
                    await self._catch_up(calls[0])
                running += (self._start(calls[n], keys[n], works[n], bool(found[n])) for n in new)
                # Steps are tasks of their own, so a planner that cancels a call loses no paid work.
                for task in running:
                    await asyncio.shield(task)
                while any(key not in entries for key in keys):
                    await self._rest(keys[0] if calls[0].wanted.is_wait else None)
                    running = [self._start(calls[0], keys[0], works[0], begun=True)]
                    await asyncio.shield(running[0])
            done = [entries[key] for key in keys]
            latest = max((entry.seq for entry in done), default=0)
            if done and self._branches.alive:
                await self._order.wait_turn(latest)
        except asyncio.CancelledError:
            if not self._is_parked:
                self._give_up(calls, keys, running)
            raise
        self._order.latest = max(self._order.latest, latest)
        if self._standstill.has_failed:
            await self._rest()  # The result may be one that has just been shown to be in doubt.
        return done

    async def _catch_up(self, call: StepCall) -> None:
        """A recorded result that is still to be given may cancel this call, as it has before."""
        while self._branches.alive:
            await self._order.drained()
            if not (self._claiming and call.wanted.is_wait):
                break
            with self._branches.waiting(call.branch):
                await asyncio.sleep(POLL_S)
        if self._undoing:
            await asyncio.wait(self._undoing)
            self._undoing = [task for task in self._undoing if not task.done()]

    def _give_up(
        self, calls: list[StepCall], keys: list[StepKey], running: list[asyncio.Task[None]]
    ) -> None:
        if running:
            self._branches.note_timing()  # As by a timeout, which a replay may not meet.
        if self._timeouts and calls:
            # A timer may also run out while the code reacts to a result, so each step is noted.
            is_step = not calls[0].wanted.is_wait and (running or keys[0] in self._host.entries)
            if is_step or not self._order.follows_a_result:
                self._timeouts.note(keys[0])
        self._standstill.give_up(keys)

        async def undo(action: Callable[[Entry], Awaitable[None]]) -> None:
            if running:
                await asyncio.wait(running)
            # An earlier attempt may have got an older result, and gone on with it.
            if (entry := self._host.entries.get(keys[0])) and entry.seq > self._acted_through:
                with suppress(LeaseLost):
                    await action(entry)

        if calls and (action := calls[0].wanted.undo):
            self._undoing.append(asyncio.Task(undo(action)))

    def _start(self, call: StepCall, key: StepKey, work: Work, begun: bool) -> asyncio.Task[None]:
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
            if self._standstill.has_failed:
                return
            await step.proceed()
            if self._nesting:
                self._nesting.enter()
            if to_place:
                await step.record(parts.place(0), self._placing(to_place))
            outcome = await work(step)
            if not isinstance(outcome, Entry):
                await self._host.commit(step.header, outcome)
        except Halted as halted:
            self._standstill.add(halted.halt, step.key)
        except LeaseLost:
            self._lost = True

    def _placing(self, call: StepCall) -> StepPlaced:
        placed = StepPlaced(
            branch=call.place.branch,
            name=call.place.name,
            number=call.place.number,
            inputs=call.inputs,
            objects=call.objects,
            timed=self._branches.timed,
            reads=self._empty_reads.take_unsaved(),
        )
        if self._timeouts is None:
            return placed
        more = {"branched_after": call.branch.after, "timed_out": self._timeouts.take_unsaved()}
        return placed.changed(**{name: value for name, value in more.items() if value})

    def _finished(self, task: asyncio.Future[None]) -> None:
        self._working.discard(task)
        if self._standstill or self._lost or (self._planner and self._planner.done()):
            self._stirred.set()

    async def _until_rest(self, planner: asyncio.Task[Any]) -> None:
        pause_s = 0.0
        while not (self._lost or (planner.done() and not self._working)):
            has_halted = self._standstill and not self._working
            if has_halted and (self._stirred.is_set() or not self._may_move(planner)):
                self._stirred.clear()
                await self._order.drained()
                if self._standstill and not (self._working or self._may_move(planner)):
                    self._refuse_to_lose_a_timeout(planner)
                    return
                pause_s = 0
                if self._stirred.is_set():
                    continue
            self._stirred.clear()
            if not self._standstill:
                await self._stirred.wait()
                continue
            self._standstill.look_again_if_due()
            pause_s = min(2 * pause_s + 0.005, _LONGEST_PAUSE_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause_s):
                    await self._stirred.wait()

    def _may_move(self, planner: asyncio.Task[Any]) -> bool:
        """A branch that sleeps, or uses a thread, may be about to ask for a step."""
        self._grace_ends = self._grace_ends or time.monotonic() + GRACE_S
        if self._standstill.must_leave or planner.done() or time.monotonic() > self._grace_ends:
            return False
        if self.expects_calls:
            return self.expects_calls()
        return self._awaiting(planner).any_may_move()

    def _refuse_to_lose_a_timeout(self, planner: asyncio.Task[Any]) -> None:
        is_parking = self._standstill.has_waits and not self._standstill.must_leave
        if is_parking and self._awaiting(planner).any_has_a_timeout():
            self._standstill.add(TIMEOUT_AROUND_A_WAIT)

    def _awaiting(self, planner: asyncio.Task[Any]) -> Awaiting:
        return self._standstill.awaiting({planner, *self._branches.alive.values()})

    async def _rest(self, wait: StepKey | None = None) -> None:
        self._stirred.set()
        around = self._nesting.holding_up() if self._nesting else nullcontext()
        with self._branches.waiting(self._branches.current()), around:
            await self._standstill.rest(wait)

    async def _expect_none_skipped(self, but: str) -> None:
        if self._matcher.skipped():
            await self._order.drained()
            if skipped := self._matcher.skipped():
                await self.halt(diverged(f"{but} without asking for the recorded {skipped}"))


async def _contained(planner: Awaitable[T]) -> T:
    current_name.set(None)  # Another task's step may have led to this attempt, in this process.
    try:
        return await planner
    except SystemExit as leaving:  # It would end the event loop, and every task on it.
        raise RuntimeError("it called sys.exit()") from leaving
    except KeyboardInterrupt as leaving:
        raise RuntimeError("it was left by a KeyboardInterrupt") from leaving
