"""The budget of tool runs."""

import math

from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.step import Step


class HopBudget:
    """Counts the calls in flight too, so the calls of one reply cannot overshoot together."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._taken: set[StepKey] = set()

    def take(self, step: Step) -> None:
        """Reserve a run for this step, or end the task."""
        left = self._host.allowance.hops_left
        if left == math.inf:
            return
        # A call that has been committed is in `hops_left` already.
        self._taken = {key for key in self._taken if key not in self._host.entries}
        if len(self._taken) >= left:
            said = "The `hop_budget` of tool runs is spent. Retry the task with a higher one."
            raise Halted(Failed("budget_exhausted", said, "budget_exhausted"))
        self._taken.add(step.key)
