"""Replaying the inbox reads that found nothing. They are not stored, so they cost no commit."""

from collections.abc import Sequence

from taskloom_planner.journal.calls import RecordedStep, StepCall
from taskloom_planner.journal.records import ReadsMade


class EmptyReads:
    """A later step's header or place counts the reads before it. Those with no step were empty."""

    def __init__(self, steps: Sequence[RecordedStep]) -> None:
        self._in_line = max((step.reads for step in steps if not step.placings), default=0)
        self._in_branch: dict[tuple[str, str | None], int] = {}
        for made in (m for step in steps for placing in step.placings for m in placing.reads):
            reader = made.branch, made.name
            self._in_branch[reader] = max(made.count, self._in_branch.get(reader, 0))
        self._unsaved: dict[tuple[str, str | None], int] = {}
        self.any_since_last_step = False
        """If so, another attempt would make that read anew."""

    def includes(self, call: StepCall) -> bool:
        _, branch, name, number = call.place
        if name is None and call.arrival < self._in_line:
            return True
        return number < self._in_branch.get((branch, name), 0)

    def add(self, call: StepCall) -> None:
        self._unsaved[call.place.branch, call.place.name] = call.place.number + 1
        self.any_since_last_step = True

    def take_unsaved(self) -> tuple[ReadsMade, ...]:
        unsaved, self._unsaved = self._unsaved, {}
        return tuple(ReadsMade(branch=b, name=name, count=n) for (b, name), n in unsaved.items())
