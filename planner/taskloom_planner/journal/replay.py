"""Steps: work whose outcome is committed once, and replayed from then on.

A step that cannot go on (it waits for a person, the worker is stopping, the budget is spent)
raises `Halted` inside itself. The planner never sees that. Its call simply does not return, the
steps beside it finish and commit, and then `Journal.drive` cancels the planner. So no
`gather`, `TaskGroup` or `except` in a planner can lose a step or swallow a halt.
"""

import asyncio
import heapq
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, NoReturn, TypeAlias, TypeVar

from taskloom_contract.values import JsonObject
from taskloom_planner.journal.halts import Failed, ForAnswer, Halt, Halted, Interrupted, LeaseLost
from taskloom_planner.journal.host import Entry, Host, Question, Record, Stamp

T = TypeVar("T")

Work: TypeAlias = Callable[["Step"], Awaitable[Record | Entry]]
"""Does a step. It returns a record to commit, or the entry that the host committed for it."""

# A planner's concurrent branch is taken to be at rest after this many turns of the event loop.
_SETTLING_TURNS = 10


class Step:
    """A step in progress. Its parts are journalled under its key, and outlive a crash in it."""

    def __init__(self, host: Host, stamp: Stamp) -> None:
        self._host = host
        self.stamp = stamp
        self.key = stamp.key

    async def proceed(self) -> None:
        """The step boundary: halt if the task is to pause, stop or leave this worker."""
        await self._host.confirm()
        if control := self._host.allowance.control:
            raise Halted(Interrupted(control))

    def recorded(self, part: str) -> JsonObject | None:
        entry = self._host.entries.get(f"{self.key}/{part}")
        return entry.data if entry else None

    async def record(self, part: str, record: Record) -> JsonObject:
        return (await self._host.commit(self._part(part), record)).data

    async def once(self, part: str, work: Callable[[], Awaitable[Record]]) -> JsonObject:
        """The part's recorded data, doing the work first if there is none."""
        found = self.recorded(part)
        return found if found is not None else await self.record(part, await work())

    async def ask(self, part: str, question: Question) -> JsonObject:
        """The answer, if it has come. Otherwise ask, and halt until it does."""
        if (answer := self.recorded(part)) is not None:
            return answer
        stamp = self._part(part)
        await self._host.ask(stamp, question)
        raise Halted(ForAnswer(stamp.key))

    def _part(self, name: str) -> Stamp:
        return Stamp(f"{self.key}/{name}", self.stamp.identity, self.stamp.reads)


class Journal:
    """Numbers a run's steps by kind, replays the recorded ones, and commits the rest."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._ordinals: Counter[str] = Counter()
        self._reads_made = max((entry.reads for entry in host.entries.values()), default=0)
        # A part pins its step's identity too: an approval must never serve another call.
        self._identities = {key.partition("/")[0]: e.identity for key, e in host.entries.items()}
        self._unreplayed = {key for key in host.entries if "/" not in key}
        self._working: set[asyncio.Future[Any]] = set()
        self._halts: list[Halt] = []
        self._lost = False
        self._stirred = asyncio.Event()
        self._planner: asyncio.Task[Any] | None = None
        self._arrivals: list[tuple[int, asyncio.Future[None]]] = []
        self._usher: asyncio.Task[None] | None = None

    async def step(self, kind: str, work: Work, *, identity: str = "") -> Entry:
        """Do the next step of this kind, or replay it.

        `identity` says what is asked for, and must be the same on every replay.
        """
        [entry] = await self.steps(kind, [(work, identity)])
        return entry

    async def steps(self, kind: str, works: Sequence[tuple[Work, str]]) -> list[Entry]:
        """Do several steps side by side."""
        stamps = [self._stamp(kind, identity) for _, identity in works]
        for stamp in stamps:
            if self._identities.get(stamp.key, stamp.identity) != stamp.identity:
                was = self._identities[stamp.key]
                await self.halt(_diverged(f"{stamp.key} was {was!r} and is now {stamp.identity!r}"))
            self._unreplayed.discard(stamp.key)
        entries = self._host.entries
        new = [(w, s) for (w, _), s in zip(works, stamps, strict=True) if s.key not in entries]
        if new:
            await self._expect_nothing_to_replay(f"it asks for the new step {new[0][1].key}")
            # Steps are tasks of their own, so a planner that cancels its call loses no paid work.
            for running in [self._start(work, stamp) for work, stamp in new]:
                await asyncio.shield(running)
            if any(stamp.key not in entries for _, stamp in new):
                await self._rest()
        done = [entries[stamp.key] for stamp in stamps]
        if done and asyncio.current_task() is not self._planner:
            await self._await_turn(max(entry.seq for entry in done))
        return done

    async def read(self, work: Work, *, worthwhile: bool) -> Entry | None:
        """Read the inbox as a step. A read that finds nothing costs no commit."""
        ordinal = self._ordinals["inbox"]
        replaying = ordinal < self._reads_made
        if f"inbox:{ordinal}" in self._host.entries or (worthwhile and not replaying):
            return await self.step("inbox", work)
        self._ordinals["inbox"] += 1
        return None

    @property
    def would_read_again(self) -> bool:
        """Whether nothing is committed since the last inbox read, so a replay makes it anew."""
        return self._ordinals["inbox"] > max(
            (e.reads for e in self._host.entries.values()), default=0
        )

    def upcoming(self, kind: str, count: int) -> list[str | None]:
        """The identities of the next steps of this kind, or `None` where no run has begun one."""
        first = self._ordinals[kind]
        return [self._identities.get(f"{kind}:{n}") for n in range(first, first + count)]

    async def halt(self, halt: Halt) -> NoReturn:
        """End this run from outside a step."""
        self._halts.append(halt)
        await self._rest()

    async def expect_replayed(self) -> None:
        """Halt if the planner has come to its end without replaying its whole journal."""
        await self._expect_nothing_to_replay("it has ended")

    async def drive(self, planner: Coroutine[Any, Any, T]) -> T | list[Halt]:
        """Run the planner until it returns, or until all that it still does has halted."""
        task = self._planner = asyncio.create_task(_contained(planner))
        task.add_done_callback(lambda _: self._stirred.set())
        try:
            while not await self._at_rest(task):
                await self._stirred.wait()
                self._stirred.clear()
            if self._lost:
                raise LeaseLost
            failed = any(isinstance(halt, Failed) for halt in self._halts)
            return task.result() if task.done() and not failed else self._halts
        finally:
            leftovers = [t for t in (task, self._usher, *self._working) if t and not t.done()]
            for leftover in leftovers:
                leftover.cancel()
            if leftovers:
                await asyncio.wait(leftovers, timeout=1)

    async def _at_rest(self, planner: asyncio.Task[Any]) -> bool:
        if self._lost or (planner.done() and not self._working):
            return True
        if self._halts and not self._working:
            await self._settle()
            return not self._working
        return False

    def _stamp(self, kind: str, identity: str) -> Stamp:
        ordinal = self._ordinals[kind]
        self._ordinals[kind] += 1
        return Stamp(f"{kind}:{ordinal}", identity, self._ordinals["inbox"])

    def _start(self, work: Work, stamp: Stamp) -> asyncio.Task[None]:
        task = asyncio.create_task(self._perform(work, Step(self._host, stamp)))
        self._working.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Future[None]) -> None:
        self._working.discard(task)
        if self._halts or self._lost or (self._planner and self._planner.done()):
            self._stirred.set()

    async def _perform(self, work: Work, step: Step) -> None:
        try:
            if any(isinstance(halt, Failed) for halt in self._halts):
                return
            await step.proceed()
            outcome = await work(step)
            if isinstance(outcome, Record):
                await self._host.commit(step.stamp, outcome)
        except Halted as halted:
            self._halts.append(halted.halt)
        except LeaseLost:
            self._lost = True

    async def _rest(self) -> NoReturn:
        self._stirred.set()
        await asyncio.Future()
        raise AssertionError("only `drive` ends this wait, by cancelling it")

    async def _expect_nothing_to_replay(self, but: str) -> None:
        # Only the planner's main line is checked: a side branch may rightly be ahead of another.
        if self._unreplayed and asyncio.current_task() is self._planner:
            await self._settle()
            if self._unreplayed:
                skipped = min(self._unreplayed, key=lambda key: self._host.entries[key].seq)
                await self.halt(_diverged(f"{but} without asking for the recorded {skipped}"))

    async def _await_turn(self, seq: int) -> None:
        """Let concurrent branches go on in the journal's order, the first time and every time.

        Otherwise their next steps would be numbered differently on replay.
        """
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._arrivals, (seq, turn))
        if self._usher is None:
            self._usher = asyncio.create_task(self._admit_in_order())
        await turn

    async def _admit_in_order(self) -> None:
        await _spin()
        while self._arrivals:
            _, turn = heapq.heappop(self._arrivals)
            if not turn.done():
                turn.set_result(None)
            await _spin()
        self._usher = None

    async def _settle(self) -> None:
        await _spin()
        while self._usher:
            await asyncio.wait([self._usher])


async def _contained(planner: Awaitable[T]) -> T:
    try:
        return await planner
    except SystemExit as leaving:  # It would end the event loop, and every task on it.
        raise RuntimeError("it called sys.exit()") from leaving


async def _spin() -> None:
    for _ in range(_SETTLING_TURNS):
        await asyncio.sleep(0)


def _diverged(how: str) -> Failed:
    return Failed(
        "replay_diverged",
        f"The planner did not repeat its earlier steps when it was resumed: {how}. A planner must "
        "ask for the same steps in the same order each time. Put clocks, random numbers and calls "
        "to other services inside `interaction.step`.",
    )
