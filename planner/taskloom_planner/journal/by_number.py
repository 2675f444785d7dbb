"""Finding the steps that were recorded with no place, by the order of the calls.

A planner with a single line of calls needs nothing else. Journals of format 0001 have no places
even where there were branches; there a step is given out only if its order or content is certain.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from taskloom_planner.journal.branches import Branch, lineage
from taskloom_planner.journal.calls import INPUTLESS, RecordedStep, StepCall, Wanted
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

    def shows_next(self, wanted: Wanted, number: int) -> bool:
        """Whether that step is plainly this call's."""
        step = self.at(wanted.kind, number)
        return step is not None and wanted.kind not in INPUTLESS and _shows(step, wanted) is True

    def claim_among_branches(self, call: StepCall, *, in_order: bool) -> RecordedStep | None:
        """`in_order` says that the calls have come as they would have in any attempt."""
        kind = call.wanted.kind
        if kind == "progress" or not (self._left[kind] or self._given):
            return self.claim_in_line(call)
        numbered = self.at(kind, call.arrival)
        # Once the branches have ended all their calls are counted, but a race may shape a prompt.
        is_counted = not call.branch.tree.alive and not (
            numbered and _shows(numbered, call.wanted) is False
        )
        choose = self._in_order if in_order or is_counted else self._out_of_order
        return self._give(choose(call, numbered), call)

    def _in_order(self, call: StepCall, numbered: RecordedStep | None) -> RecordedStep | None:
        if numbered and _shows(numbered, call.wanted) is False and (alike := self._alike(call)):
            if len(alike) > 1:
                raise _unclear(numbered)
            return alike[0]
        return self.claim_in_line(call)  # It is the same, has been reworded, or is new.

    def _out_of_order(self, call: StepCall, numbered: RecordedStep | None) -> RecordedStep | None:
        self._refuse_if_given_away(call)
        if len(alike := self._alike(call)) == 1 and call.wanted.kind != "inbox":
            return alike[0]
        for step in self._left[call.wanted.kind].values():
            if step.identity == call.wanted.identity:
                raise _unclear(step)
        return None

    def _alike(self, call: StepCall) -> list[RecordedStep]:
        return [s for s in self._left[call.wanted.kind].values() if _shows(s, call.wanted)]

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
            if branch.path not in ancestors and _shows(step, call.wanted) is not False:
                raise _unclear(step)


def _unclear(step: RecordedStep) -> Halted:
    return Halted(diverged(f"nothing shows which branch {step.key} belongs to"))


def _shows(step: RecordedStep, wanted: Wanted) -> bool | None:
    """Whether the step itself shows that it was made by such a call. `None` if it shows nothing."""
    if (step.key.kind, step.identity) != (wanted.kind, wanted.identity):
        return False
    if wanted.resembles and step.record:
        return wanted.resembles(step.record)
    return True if wanted.inputs is None else None
