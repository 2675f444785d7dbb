"""Finding the steps that were recorded with no place, by the order of the calls.

A planner with a single line of calls needs nothing else. Journals of format 0001 have no places
even where there were branches; there a step is given out only if its order or content is certain.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from taskloom_planner.journal.branches import Branch, lineage
from taskloom_planner.journal.calls import RecordedStep, StepCall
from taskloom_planner.journal.halts import Halted, diverged


class StepsByNumber:
    def __init__(self, steps: Iterable[RecordedStep]) -> None:
        self._left: defaultdict[str, dict[int | None, RecordedStep]] = defaultdict(dict)
        self._given: list[tuple[RecordedStep, Branch]] = []
        self._past_the_end: set[Branch] = set()
        for step in steps:
            self._left[step.key.kind][step.key.number] = step

    def unclaimed(self) -> Iterator[RecordedStep]:
        return (step for steps in self._left.values() for step in steps.values())

    def at(self, kind: str, number: int) -> RecordedStep | None:
        return self._left[kind].get(number)

    def claim_in_line(self, call: StepCall) -> RecordedStep | None:
        step = self._left[call.wanted.kind].pop(call.arrival, None)
        if step and step.identity != call.wanted.identity:
            now = call.wanted.identity
            raise Halted(diverged(f"{step.key} was {step.identity!r} and is now {now!r}"))
        return step

    def claim_among_branches(self, call: StepCall, *, in_order: bool) -> RecordedStep | None:
        """`in_order` says that the calls have come as they would have in any attempt."""
        kind, left = call.wanted.kind, self._left[call.wanted.kind]
        if kind == "progress" or not (left or self._given):
            return self.claim_in_line(call)
        numbered = left.get(call.arrival)
        if not call.branch.tree.alive and not (
            numbered and numbered.record and call.wanted.resembles
        ):
            in_order = True  # The branches have ended, so all their calls have been counted.
        if in_order and numbered and _shows(numbered, call):
            return self._give(numbered, call)
        if not in_order:
            self._refuse_if_given_away(call)
        alike = [step for step in left.values() if _shows(step, call)]
        if in_order and not (alike and numbered):  # It is new, or has been reworded.
            return self._give(self.claim_in_line(call), call)
        if len(alike) == 1 and kind != "inbox":
            return self._give(alike[0], call)
        for step in left.values():
            if step.identity == call.wanted.identity:
                raise _unclear(step)
        return self._give(None, call)

    def _give(self, step: RecordedStep | None, call: StepCall) -> RecordedStep | None:
        if step:
            self._left[step.key.kind].pop(step.key.number, None)
            self._given.append((step, call.branch))
        elif call.wanted.kind != "inbox":
            self._past_the_end.add(call.branch)
        return step

    def _refuse_if_given_away(self, call: StepCall) -> None:
        """A call that comes late may find that another branch has been given its step."""
        if call.branch in self._past_the_end or not call.branch.tree.alive:
            return
        ancestors = set(lineage(call.branch.path))
        for step, branch in self._given:
            if branch.path not in ancestors and _shows(step, call):
                raise _unclear(step)


def _unclear(step: RecordedStep) -> Halted:
    return Halted(diverged(f"nothing shows which branch {step.key} belongs to"))


def _shows(step: RecordedStep, call: StepCall) -> bool:
    """Whether the step itself shows that it was made by such a call."""
    wanted = call.wanted
    if (step.key.kind, step.identity) != (wanted.kind, wanted.identity):
        return False
    if wanted.resembles and step.record:
        return wanted.resembles(step.record)
    return wanted.inputs is None or wanted.is_opaque
