"""Finding a workflow's steps, whose names may be used by several branches at once.

Such calls are told apart by their arguments, and equal ones by their branches. A call whose
arguments no step has takes one of its name only when no other call can be the right one.
"""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable, Iterable

from taskloom_planner.journal.branches import Branches, lineage
from taskloom_planner.journal.by_place import (
    PATIENCE_S,
    POLL_S,
    Placed,
    StepsByPlace,
    content_of,
    first,
)
from taskloom_planner.journal.calls import RecordedStep, StepCall
from taskloom_planner.journal.halts import Halted, mistakable, replaced
from taskloom_planner.journal.ordering import ResultOrder


class StepsByName(StepsByPlace):
    def __init__(
        self,
        steps: Iterable[RecordedStep],
        branches: Branches,
        order: ResultOrder,
        is_busy: Callable[[], bool],
        *,
        any_may_differ: bool,
    ) -> None:
        """`any_may_differ` is after a retry that may have changed the arguments of any call."""
        super().__init__(steps, branches, order, is_busy)
        self._callers: defaultdict[tuple[str, str | None], set[str]] = defaultdict(set)
        self._recorded_by = {
            name: {placed.places[0].branch for placed in steps}
            for name, steps in self._with_name.items()
        }
        self._with_data: defaultdict[tuple[object, str], list[Placed]] = defaultdict(list)
        for name, named in self._with_name.items():
            for placed in named:
                self._with_data[name, _data_of(placed)].append(placed)
        self._first_users: dict[int, tuple[object, str]] = {}
        """By an object's id: the object, so that the id stays its own, and a branch."""
        self._shared: set[int] = set()
        self._shifted: set[tuple[str, str | None]] = set()
        """The names of which a step has been found by its arguments, in another place."""
        self._data_met: set[tuple[object, str]] = set()
        self._any_may_differ = any_may_differ
        self._has_new_data: dict[tuple[str, str | None], bool] = {}

    def claim_exact(self, call: StepCall) -> RecordedStep | None:
        self._callers[_name(call)].add(call.branch.path)
        if call.wanted.given and _name(call) in self._recorded_by:
            self._data_met.add((_name(call), call.wanted.given.data))
            for each in call.wanted.given.objects:
                _, user = self._first_users.setdefault(id(each), (each, call.branch.path))
                if user != call.branch.path:
                    self._shared.add(id(each))
        if step := super().claim_exact(call):
            self._expect_all_alike(call, has_new_data=False)
        return step

    async def claim_closest(self, call: StepCall) -> RecordedStep | None:
        idle_s, polls = 0.0, 0
        if self._with_name.get(_name(call)) and self._branches.alive:
            await self._order.reacted()
        if (same := self._same(call)) and self._may_be_ahead_of(same, call):
            await self._order.wait_turn(same.step.seq or math.inf)
        while True:
            self._refuse_if_mistaken(call)
            is_alone = self._branches.alive.keys() <= {*lineage(call.branch.path)}
            is_settled = is_alone or idle_s >= PATIENCE_S or (polls and self._none_may_call(call))
            if same := self._same(call):
                if is_settled or self._is_free(same, call):
                    self._shifted.add(_name(call))
                    return self._move(same, call)
            elif (other := self._reworded(call)) is None:
                return None
            elif is_settled or (polls and self._is_certain(other, call)):
                return self._take_as_reworded(other, call)
            with self._branches.waiting(call.branch):
                # The first pause keeps the call's turn among the results.
                await (asyncio.sleep(POLL_S) if polls else self._order.reacted())
            idle_s, polls = idle_s + (0 if self._is_busy() else POLL_S), polls + 1

    def _may_be_ahead_of(self, step: Placed, call: StepCall) -> bool:
        """The results that came before the step may cancel this call, and lead to its own."""
        place = step.places[-1]
        is_anothers = place.branch != call.branch.path and place not in self._passed_over
        return is_anothers and bool(self._branches.alive)

    def _none_may_call(self, call: StepCall) -> bool:
        return not self._branches.others_may_call(call.branch)

    def _same(self, call: StepCall) -> Placed | None:
        """A step with the call's name and arguments, in another place."""
        same = first(self._with_content.get(content_of(call))) or self._with_its_data(call)
        return None if same is None or self._has_lost_a_race(same) else same

    def _with_its_data(self, call: StepCall) -> Placed | None:
        """The one step with the call's data, if only objects that may change are different."""
        name, given = _name(call), call.wanted.given
        found = self._with_data.get((name, given.data), []) if given else []
        if (
            len(found) != 1
            or found[0] not in self._with_name[name]
            or call.place in found[0].places
        ):
            return None
        is_own = found[0].places[-1].branch == call.branch.path and not self._is_shared(call)
        return found[0] if is_own or self._differs_in_shared_objects(found[0], call) else None

    def _differs_in_shared_objects(self, step: Placed, call: StepCall) -> bool:
        """In nothing else. What several branches have is not what tells their calls apart."""
        then, given = step.step.placings[0].objects, call.wanted.given
        if given is None or len(then) != len(call.objects) or _data_of(step) != given.data:
            return False
        pairs = zip(then[1:], given.digests, given.objects, strict=True)
        return all(old == new or id(each) in self._shared for old, new, each in pairs)

    def _reworded(self, call: StepCall) -> Placed | None:
        """A step that may be the call's, if a release has changed its arguments."""
        if own := first(self._at.get(call.place)):
            return own
        other = first(self._with_name.get(_name(call)))
        if other is None or self._has_lost_a_race(other) or _name(call) in self._shifted:
            return None
        if other.places[0].number != call.place.number:
            return None
        has_other_data = call.wanted.given and call.wanted.given.data != _data_of(other)
        if has_other_data and (_name(call), _data_of(other)) in self._data_met:
            return None  # Its own call has come, and waits to be sure of it.
        is_anothers = self._is_shared(call) and self._owner_may_ask(other, call)
        return None if is_anothers else other

    def _is_free(self, step: Placed, call: StepCall) -> bool:
        is_unique = self._times_recorded[step.content] == 1
        in_any_order = self._calls_have_moved or call.branch.unordered
        return not self._owner_may_ask(step, call) or (is_unique and in_any_order)

    def _owner_may_ask(self, step: Placed, call: StepCall) -> bool:
        place = step.places[-1]
        owner = self._branches.nearest(place.branch)
        is_beside = owner.alive and owner.path not in lineage(call.branch.path)
        return is_beside and place not in self._passed_over

    def _has_lost_a_race(self, step: Placed) -> bool:
        branches = self._branches.known(lineage(step.places[-1].branch))
        return any(branch.cut_short for branch in branches)

    def _is_shared(self, call: StepCall) -> bool:
        return len(self._callers[_name(call)]) > 1 or len(self._recorded_by[_name(call)]) > 1

    def _is_certain(self, step: Placed, call: StepCall) -> bool:
        """Without timing, only a release can have put other arguments in the same place."""
        is_timed = step.timed or self._branches.timed
        is_same = not is_timed or self._differs_in_shared_objects(step, call)
        return call.place in step.places and is_same

    def _take_as_reworded(self, step: Placed, call: StepCall) -> RecordedStep | None:
        if self._is_shared(call) and not self._is_certain(step, call):
            if step.step.only_placed:
                return None
            raise Halted(mistakable(call.place.name))
        if not step.step.only_placed and (given := call.wanted.given):
            self._expect_all_alike(call, has_new_data=given.data != _data_of(step))
        self._taken_as_reworded[step.content] = step
        return self._claim(step, call)

    def _expect_all_alike(self, call: StepCall, *, has_new_data: bool) -> None:
        """A release rewords all the calls of a loop. If only some differ, they are other items."""
        is_alike = self._has_new_data.setdefault(_name(call), has_new_data) == has_new_data
        if not (is_alike or self._any_may_differ):
            raise Halted(replaced(call.place.name))

    def _refuse_if_mistaken(self, call: StepCall) -> None:
        """Another call has been given the step that this one now shows to be its own."""
        content = content_of(call)
        if content in self._taken_as_reworded and not self._with_content.get(content):
            raise Halted(mistakable(call.place.name))


def _name(call: StepCall) -> tuple[str, str | None]:
    return call.wanted.kind, call.place.name


def _data_of(placed: Placed) -> str:
    placing = placed.step.placings[0]
    return placing.objects[0] if placing.objects else placing.inputs
