"""Which recorded step a call gets, and which key a new one gets."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import partial

from taskloom_planner.journal.branches import MAIN, Branches, is_stray
from taskloom_planner.journal.by_name import StepsByName
from taskloom_planner.journal.by_number import StepsByNumber
from taskloom_planner.journal.by_place import StepsByPlace
from taskloom_planner.journal.calls import INPUTLESS, Place, RecordedStep, StepCall, Wanted
from taskloom_planner.journal.captures import CapturedObjects, plain_inputs
from taskloom_planner.journal.keys import StepKey, StepKind
from taskloom_planner.journal.ordering import ResultOrder

current_name: ContextVar[str | None] = ContextVar("current_name", default=None)


class Matcher:
    def __init__(
        self,
        steps: Sequence[RecordedStep],
        branches: Branches,
        order: ResultOrder,
        is_busy: Callable[[], bool],
        *,
        by_name: bool,
        any_may_differ: bool = False,
    ) -> None:
        self._branches = branches
        self._order = order
        self._by_number = StepsByNumber(step for step in steps if not step.placings)
        finder = partial(StepsByName, any_may_differ=any_may_differ) if by_name else StepsByPlace
        self._by_place = finder((s for s in steps if s.placings), branches, order, is_busy)
        self._has_recorded_steps = bool(steps)
        self._finished_left = sum(step.record is not None for step in steps)
        self._arrivals: Counter[str] = Counter()
        self._keys = {step.key for step in steps}
        self._beyond: Counter[str] = Counter()
        """By kind, a number above all that are in use."""
        for kind, number, _ in self._keys:
            self._beyond[kind] = max(self._beyond[kind], (number or 0) + 1)
        self._objects = CapturedObjects(steps)
        self._has_names = False
        self._was_slow = False
        """A branch has taken so long to react that the first release would have gone on."""

    def meet(self, wanted: Wanted) -> StepCall:
        """Count a call, as soon as it is made."""
        self._was_slow = self._was_slow or (self._order.reacting and self._order.reacting_slowly)
        branch, name, kind = self._branches.caller(), current_name.get(), wanted.kind
        arrival = self._arrivals[kind]
        if name is not None and self._by_number.shows_next(wanted, arrival):
            name = None  # A release has put a name on a call that this task has already made.
        if name is None:
            self._arrivals[kind] += 1
        else:
            self._has_names = True
        # Nothing but its name tells which read or note this is, so the branch must not count.
        counted_in = self._branches.main if name is not None and kind in INPUTLESS else branch
        place = Place(kind, counted_in.path, name, counted_in.calls[kind, name])
        counted_in.calls[kind, name] += 1
        call = StepCall(wanted, branch, place, arrival, self._arrivals["inbox"])
        if self.uses_places:
            self._add_digests(call)
        return call

    async def claim(self, call: StepCall) -> RecordedStep | None:
        """The call's step, or `None` if it is new. Raises `Halted` where that is unclear."""
        if not (self._has_recorded_steps or call.objects):
            return None
        step = self._by_place.claim_exact(call) if self._by_place else None
        if step is None and call.place.name is None:
            step = self._claim_by_number(call)
        if step is None and self._by_place:
            step = await self._by_place.claim_closest(call)
        if call.objects and call.place.name is None:
            self._objects.check(call, step)
        if step and step.record:
            self._finished_left -= 1
        return step

    @property
    def uses_places(self) -> bool:
        """Whether numbers are no longer enough to find this task's steps."""
        return self._branches.concurrent or self._has_names or bool(self._by_place)

    def new_key(self, call: StepCall) -> StepKey:
        kind = call.wanted.kind
        key = StepKey(kind, call.arrival)
        if key in self._keys or call.place.name is not None:
            key = StepKey(kind, self._beyond[kind])
        self._keys.add(key)
        self._beyond[kind] = max(self._beyond[kind], (key.number or 0) + 1)
        return key

    def upcoming(self, kind: StepKind, count: int) -> list[str | None]:
        """The identities of this branch's next steps of a kind, or `None` for those not begun."""
        branch, name = self._branches.current(), current_name.get()
        steps = (
            self._by_place.at(Place(kind, branch.path, name, branch.calls[kind, name] + ahead))
            or (self._by_number.at(kind, self._arrivals[kind] + ahead) if name is None else None)
            for ahead in range(count)
        )
        return [step.identity if step else None for step in steps]

    def unclaimed(self) -> list[RecordedStep]:
        return [*self._by_number.unclaimed(), *self._by_place.unclaimed()]

    def skipped(self) -> StepKey | None:
        """The first finished step that the main line has gone past without it being asked for."""
        if not self._finished_left:
            return None
        due = (step for step in self.unclaimed() if step.record and self._is_due(step))
        first = min(due, key=lambda step: step.seq, default=None)
        return first.key if first else None

    def _add_digests(self, call: StepCall) -> None:
        """Now, since a variable that the call has captured may change before its step starts."""
        wanted = call.wanted
        if wanted.captured:
            values = wanted.captured()
            call.inputs = _digest(plain_inputs(values))
            call.objects = self._objects.digests(wanted.identity, values)
        elif wanted.inputs:
            call.inputs = _digest(wanted.inputs())
        elif given := wanted.given:
            call.objects = (given.data, *given.digests) if given.objects else ()
            call.inputs = _digest("".join(call.objects).encode()) if call.objects else given.data

    def _claim_by_number(self, call: StepCall) -> RecordedStep | None:
        if not self._branches.have_called:
            return self._by_number.claim_in_line(call)
        in_order = not (self._branches.timed or self._was_slow)
        return self._by_number.claim_among_branches(call, in_order=in_order)

    def _is_due(self, step: RecordedStep) -> bool:
        placed, branches = next(iter(step.placings), None), self._branches
        if placed and (placed.name is not None or is_stray(placed.branch)):
            return False
        if placed and step.key.kind == "progress":
            return False
        # A branch may yet ask for it, or was cancelled before it could.
        in_flux = bool(branches.alive) or branches.any_cut_short
        return not in_flux or (placed.branch == MAIN if placed else not branches.have_called)


def _digest(inputs: bytes) -> str:
    return hashlib.sha256(inputs).hexdigest()[:16]
