"""Finding a step by its place and its inputs.

Nearly always both agree. If they do not, either a release has changed the inputs, or timing has
changed which branch makes which call, as when branches take their work from one queue. A call
then gets the step that had its inputs or its name, once the branch that made that step is not
going to ask for it. What stays unclear fails as `replay_diverged`.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from taskloom_planner.journal.branches import Branches, lineage
from taskloom_planner.journal.calls import INPUTLESS, Place, RecordedStep, StepCall
from taskloom_planner.journal.halts import Halted, diverged
from taskloom_planner.journal.ordering import ResultOrder

PATIENCE_S = 30.0
"""How long a call waits, while no step runs, for another branch to ask for a step."""
NAMED_PATIENCE_S = 1.0
"""The same for a step that has the call's name. After that the call takes it."""
POLL_S = 0.02


class Content(NamedTuple):
    """All that is known of a call besides its branch and number."""

    kind: str
    name: str | None
    identity: str
    inputs: str


@dataclass(eq=False)
class Placed:
    step: RecordedStep
    places: list[Place]
    """Where it was first asked for, and where it has moved since."""
    content: Content
    timed: bool


_Unclaimed = dict[Placed, None]
"""A set that keeps its order."""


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
        self._at: defaultdict[Place, _Unclaimed] = defaultdict(dict)
        self._with_content: defaultdict[Content, _Unclaimed] = defaultdict(dict)
        self._with_name: defaultdict[tuple[str, str | None], _Unclaimed] = defaultdict(dict)
        self._times_recorded: Counter[Content] = Counter()
        self._times_unordered: Counter[Content] = Counter()
        self._users_of_name: defaultdict[str | None, set[str]] = defaultdict(set)
        self._passed_over: set[Place] = set()
        """Places whose call was not the recorded one."""
        self._calls_have_moved = False
        # A later call that shows one of these proves that a step went to the wrong call.
        self._taken_as_reworded: dict[Content, Placed] = {}
        self._moved_from: dict[Place, Placed] = {}
        for step in steps:
            self._index(step)

    def __bool__(self) -> bool:
        return bool(self._times_recorded)

    def unclaimed(self) -> Iterator[RecordedStep]:
        return (placed.step for steps in self._with_name.values() for placed in steps)

    def at(self, place: Place) -> RecordedStep | None:
        own = first(self._at.get(place))
        return own.step if own else None

    def claim_exact(self, call: StepCall) -> RecordedStep | None:
        content = content_of(call)
        if call.branch.unordered and content.kind not in INPUTLESS and content.name is None:
            self._times_unordered[content] += 1
            recorded = self._times_recorded[content]
            if recorded > 1 or (recorded and self._times_unordered[content] > 1):
                raise _ambiguous(content)
        for placed in self._at.get(call.place, ()):
            if placed.content == content:
                return self._claim(placed, call)
        self._passed_over.add(call.place)
        return None

    async def claim_closest(self, call: StepCall) -> RecordedStep | None:
        """For a call that has no exact step. `None` if it is new."""
        if call.wanted.kind in INPUTLESS:
            return None
        if self._elsewhere(call) or self._at.get(call.place):
            await self._order.reacted()
        idle_s = 0.0
        while True:
            self._refuse_if_given_away(call)
            if other := self._elsewhere(call):
                if self._may_move(other, call, idle_s):
                    return self._move(other, call)
            elif (own := first(self._at.get(call.place))) is None:
                return None
            elif self._is_reworded(own, call):
                self._taken_as_reworded[own.content] = own
                return self._claim(own, call)
            elif own.step.only_placed:
                return None
            elif idle_s >= PATIENCE_S or not self._branches.others_may_call(call.branch):
                raise _mismatch(own, call)
            # Another branch may yet claim that step, which leaves this call as a new one.
            with self._branches.waiting(call.branch):
                await asyncio.sleep(POLL_S)
            idle_s += 0 if self._is_busy() else POLL_S

    def _index(self, step: RecordedStep) -> None:
        kind, origin = step.key.kind, step.placings[0]
        places = [Place(kind, each.branch, each.name, each.number) for each in step.placings]
        content = Content(kind, origin.name, step.identity, origin.inputs)
        placed = Placed(step, places, content, origin.timed)
        for unclaimed in self._sets_of(placed):
            unclaimed[placed] = None
        self._times_recorded[content] += 1
        self._users_of_name[origin.name].add(origin.branch)

    def _sets_of(self, placed: Placed) -> Iterator[_Unclaimed]:
        yield from (self._at[place] for place in set(placed.places))
        yield self._with_content[placed.content]
        yield self._with_name[placed.content.kind, placed.content.name]

    def _elsewhere(self, call: StepCall) -> Placed | None:
        """A step in another place that may be this call's."""
        content = content_of(call)
        found = first(self._with_content.get(content))
        if found is None and content.name is not None and not self._at.get(call.place):
            return first(self._with_name.get((content.kind, content.name)))
        return found

    def _may_move(self, other: Placed, call: StepCall, idle_s: float) -> bool:
        """Whether the branch that made the step is not going to ask for it."""
        branches, place, name = self._branches, other.places[-1], call.place.name
        owner = branches.nearest(place.branch)
        if place in self._passed_over or place.branch == call.branch.path:
            return True
        if name is None and any(b.cut_short for b in branches.known(lineage(place.branch))):
            raise _unclear(other)  # It may be the step of a branch that has lost a race.
        if not owner.alive or branches.all_others_wait:
            return True
        is_same = other.content == content_of(call)
        if name is not None and len(self._users_of_name[name]) == 1:
            if is_same or not branches.others_may_call(call.branch):
                moving = self._calls_have_moved or call.branch.unordered
                return moving or idle_s >= NAMED_PATIENCE_S
            return call.branch.unordered or idle_s >= PATIENCE_S
        is_unique = is_same and self._times_recorded[other.content] == 1
        has_moved = self._calls_have_moved or call.branch.unordered or self._at.get(call.place)
        if is_unique and has_moved and (call.branch.unordered or not call.wanted.is_opaque):
            return True
        if idle_s >= PATIENCE_S:
            raise _unclear(other)
        return False

    def _move(self, other: Placed, call: StepCall) -> RecordedStep:
        content = other.content
        if content.identity != call.wanted.identity:
            raise _mismatch(other, call)
        if call.wanted.is_opaque and content.name is None and self._times_recorded[content] > 1:
            raise _ambiguous(content)
        self._calls_have_moved = True
        owner = self._branches.nearest(other.places[-1].branch)
        # The owner may still ask, and not until a later attempt. That one must know of this move.
        other.step.has_moved = (
            owner.alive and owner is not call.branch and not call.branch.unordered
        )
        return self._claim(other, call)

    def _is_reworded(self, own: Placed, call: StepCall) -> bool:
        if own.content.identity != call.wanted.identity:
            return False
        # With a name, the caller has said that it is the same call whatever its inputs.
        return call.place.name is not None or not (own.timed or self._branches.timed)

    def _refuse_if_given_away(self, call: StepCall) -> None:
        content, moved = content_of(call), self._moved_from.get(call.place)
        may_be_reworded = content.name is not None and not self._with_content.get(content)
        if moved and (may_be_reworded or moved.content == content):
            raise _unclear(moved)
        if reworded := self._taken_as_reworded.get(content):
            raise _unclear(reworded)

    def _claim(self, placed: Placed, call: StepCall) -> RecordedStep:
        for unclaimed in self._sets_of(placed):
            del unclaimed[placed]
        for place in placed.places:
            if place != call.place and place not in self._passed_over:
                self._moved_from[place] = placed
        return placed.step


def first(steps: _Unclaimed | None) -> Placed | None:
    return next(iter(steps), None) if steps else None


def content_of(call: StepCall) -> Content:
    return Content(call.wanted.kind, call.place.name, call.wanted.identity, call.inputs)


def _unclear(placed: Placed) -> Halted:
    return Halted(diverged(f"{placed.step.key} could belong to either of two calls"))


def _ambiguous(content: Content) -> Halted:
    return Halted(diverged(f"several {content.kind} calls look the same, and come in any order"))


def _mismatch(placed: Placed, call: StepCall) -> Halted:
    key, was, now = placed.step.key, placed.content.identity, call.wanted.identity
    if was != now:
        return Halted(diverged(f"{key} was {was!r} and is now {now!r}"))
    return Halted(diverged(f"{key} had other inputs, and timing may be why they have changed"))
