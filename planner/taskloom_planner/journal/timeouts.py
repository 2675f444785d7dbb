"""A workflow's calls that a timer may have cancelled, as `asyncio.timeout` does.

Such a step may finish all the same. If a replay got its result at once, the code would go the way
that it did not go. So the replay lets the timer run out again. Where it was a result that
cancelled the call, the replay of that result cancels it again, and nothing is delayed.
"""

import time
from collections.abc import Iterable

from taskloom_planner.journal.calls import RecordedStep
from taskloom_planner.journal.keys import StepKey

_SLACK_S = 2


class Timeouts:
    def __init__(self, steps: Iterable[RecordedStep]) -> None:
        self._began = time.monotonic()
        placings = (placing for step in steps for placing in step.placings)
        self._saved = {key: s for placing in placings for key, s in placing.timed_out.items()}
        self._unsaved: dict[str, float] = {}

    def note(self, key: StepKey) -> None:
        """The timer was set in this attempt, so it was no longer than the attempt is old."""
        if str(key) not in self._saved:
            self._unsaved[str(key)] = round(time.monotonic() - self._began + _SLACK_S, 1)

    def take_unsaved(self) -> dict[str, float]:
        """They are stored with the next call, since only that acts on them."""
        unsaved, self._unsaved = self._unsaved, {}
        return unsaved

    def to_wait(self, key: StepKey) -> float:
        """If the call has not been cancelled by then, a release has removed its timer."""
        return self._saved.get(str(key), 0) if self._saved else 0
