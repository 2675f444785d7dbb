"""Finding a step by its place and its inputs.

Nearly always both agree. If they do not, either a release has changed the inputs, or timing has
changed which branch makes which call, as when branches take their work from one queue. A call
then gets the step that had its inputs, once it is clear that the step's own branch will not ask
for it. What stays unclear fails as `replay_diverged`.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from taskloom_planner.journal.branches import MAIN, Branches, lineage
from taskloom_planner.journal.calls import INPUTLESS, Place, RecordedStep, StepCall
from taskloom_planner.journal.halts import Halted, diverged
from taskloom_planner.journal.ordering import ResultOrder

PATIENCE_S = 30.0
"""How long a call waits, while no step runs, for another branch to ask for a step."""
NAMED_PATIENCE_S = 1.0
"""The same for a named call, where only the caller's own ancestors could still ask."""


class _Looks(NamedTuple):
    """All that is known of a call besides its place."""

    kind: str
    name: str | None
    identity: str
    inputs: str


class _Placed(NamedTuple):
    step: RecordedStep
    place: Place
    looks: _Looks
    timed: bool


class StepsByPlace:
    def __init__(
        self,
        steps: Iterable[RecordedStep],
        branches: Branches,
        order: ResultOrder,
        is_busy: Callable[[], bool],
    ) -> None:
        self._branches = branches
        self._order = order
        self._is_busy = is_busy
        # These three hold the steps that no call has claimed yet.
        self._at: defaultdict[Place, dict[_Placed, None]] = defaultdict(dict)
        self._alike: defaultdict[_Looks, dict[_Placed, None]] = defaultdict(dict)
        self._named: defaultdict[tuple[object, ...], dict[_Placed, None]] = defaultdict(dict)
        self._recorded: Counter[_Looks] = Counter()
        self._met_unordered: Counter[_Looks] = Counter()
        self._passed_over: set[Place] = set()
        """Places whose call was not the recorded one."""
        self._guessed: dict[_Looks | tuple[_Looks, Place], _Placed] = {}
        """Steps that were given out on a guess, by the call that would prove the guess wrong."""
        self._waiting: Counter[str] = Counter()
        self._changed = asyncio.Event()
        branches.on_end = self._wake
        for step in steps:
            found = step.placed
            assert found is not None
            place = Place(step.key.kind, found.branch, found.name, found.number)
            looks = _Looks(step.key.kind, found.name, step.identity, found.inputs)
            placed = _Placed(step, place, looks, found.timed)
            self._at[place][placed] = self._alike[looks][placed] = None
            self._named[looks[:3]][placed] = None
            self._recorded[looks] += 1

    def __bool__(self) -> bool:
        return bool(self._recorded)

    def unclaimed(self) -> Iterator[RecordedStep]:
        return (placed.step for steps in self._at.values() for placed in steps)

    def at(self, place: Place) -> RecordedStep | None:
        return next((placed.step for placed in self._at.get(place, ())), None)

    def claim_exact(self, call: StepCall) -> RecordedStep | None:
        looks = _looks(call)
        if call.branch.unordered and looks.kind not in INPUTLESS and looks.name is None:
            self._met_unordered[looks] += 1
            recorded = self._recorded[looks]
            if recorded > 1 or (recorded and self._met_unordered[looks] > 1):
                raise _ambiguous(looks)
        for placed in self._at.get(call.place, ()):
            if placed.looks == looks:
                return self._claim(placed)
        self._passed_over.add(call.place)
        self._wake()
        return None

    async def claim_closest(self, call: StepCall) -> RecordedStep | None:
        """For a call that has no exact step. `None` if it is new."""
        looks = _looks(call)
        if looks.kind in INPUTLESS:
            return None
        if self._rivals(call) or self._at.get(call.place):
            await self._order.reacted()
        patient = True
        while True:
            if wrong := self._guessed.get(looks) or self._guessed.get((looks, call.place)):
                raise Halted(diverged(f"two calls could be {wrong.step.key}"))
            if rivals := self._rivals(call):
                free = (rival for rival in rivals if not patient or self._is_abandoned(rival, call))
                if moved := next(free, None):
                    return self._claim_moved(moved)
            elif (own := next(iter(self._at.get(call.place, ())), None)) is None:
                return None
            elif self._is_reworded(own, call):
                self._guessed[own.looks] = own
                return self._claim(own)
            elif own.step.only_placed or call.place.name is not None:
                return None
            elif not (patient and self._others_may_call(call)):
                raise Halted(diverged(_mismatch(own, call)))
            patient = await self._wait(call)

    def _rivals(self, call: StepCall) -> list[_Placed]:
        """Steps in other places that may be this call's."""
        looks = _looks(call)
        found = self._alike.get(looks)
        if not found and looks.name is not None and not self._at.get(call.place):
            found = self._named.get(looks[:3])
        return [r for r in found or () if not self._was_cancelled(r)]

    def _is_abandoned(self, rival: _Placed, call: StepCall) -> bool:
        if rival.place in self._passed_over or rival.place.branch == call.branch.path:
            return True
        known = self._branches.by_path
        owner = next(known[path] for path in lineage(rival.place.branch) if path in known)
        return not owner.alive or self._waiting[owner.path] > 0

    def _was_cancelled(self, rival: _Placed) -> bool:
        """A branch that has lost a race keeps its steps, although it no longer asks for them."""
        known = self._branches.by_path
        return any(known[path].cut_short for path in lineage(rival.place.branch) if path in known)

    def _is_reworded(self, own: _Placed, call: StepCall) -> bool:
        if own.looks.identity != call.wanted.identity:
            return False
        # An opaque call's inputs are a hint, and a name is the caller's word.
        vouched = call.wanted.is_opaque or call.place.name is not None
        return vouched or not (own.timed or self._branches.timed)

    def _others_may_call(self, call: StepCall) -> bool:
        """A branch's ancestors are taken to be waiting for it."""
        stuck = {above for path in (*+self._waiting, call.branch.path) for above in lineage(path)}
        return bool(self._branches.alive.keys() - stuck)

    async def _wait(self, call: StepCall) -> bool:
        """Wait for another branch to claim a step, or to end. False if that is of no more use."""
        path = call.branch.path
        if {*self._branches.alive, MAIN} <= {*+self._waiting, path}:
            return False
        brief = call.place.name is not None and not self._others_may_call(call)
        self._waiting[path] += 1
        try:
            async with asyncio.timeout(NAMED_PATIENCE_S if brief else PATIENCE_S):
                await self._changed.wait()
        except TimeoutError:
            return self._is_busy()
        finally:
            self._waiting[path] -= 1
        return True

    def _claim_moved(self, placed: _Placed) -> RecordedStep:
        looks = placed.looks
        if looks.kind == "step" and looks.name is None and self._recorded[looks] > 1:
            raise _ambiguous(looks)
        self._guessed[looks, placed.place] = placed
        return self._claim(placed)

    def _claim(self, placed: _Placed) -> RecordedStep:
        del self._at[placed.place][placed], self._alike[placed.looks][placed]
        del self._named[placed.looks[:3]][placed]
        self._wake()
        return placed.step

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()


def _looks(call: StepCall) -> _Looks:
    return _Looks(call.wanted.kind, call.place.name, call.wanted.identity, call.inputs)


def _ambiguous(looks: _Looks) -> Halted:
    return Halted(diverged(f"several {looks.kind} calls look the same, and come in any order"))


def _mismatch(own: _Placed, call: StepCall) -> str:
    if own.looks.identity != call.wanted.identity:
        return f"{own.step.key} was {own.looks.identity!r} and is now {call.wanted.identity!r}"
    return f"{own.step.key} had other inputs, and timing may have changed what its branch does"
