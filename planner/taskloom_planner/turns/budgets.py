"""The budgets that a call to a model spends."""

import math

from taskloom_planner.journal.halts import Failed, ForBudget, Halted
from taskloom_planner.journal.host import Allowance, Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.step import Step
from taskloom_planner.providers.llm import LLM


class TurnBudget:
    """Counts the turns in flight too, so that a planner's branches cannot overshoot together."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._in_flight: set[StepKey] = set()

    def take(self, step: Step) -> None:
        """Reserve a turn for this step, or end the task."""
        self._in_flight = {key for key in self._in_flight if key not in self._host.entries}
        if (allowance := self._host.allowance).turns_left <= len(self._in_flight):
            raise _exhausted(f"used all {allowance.max_iters} of its model turns", "max_iters")
        self._in_flight.add(step.key)


def check_spending(allowance: Allowance) -> None:
    if allowance.tokens_left <= 0:
        raise _exhausted("spent the tokens of its budget, or of an ancestor's", "token_budget")
    if allowance.cost_left <= 0:
        raise _exhausted("spent the money of its budget, or of an ancestor's", "cost_usd")


def wait_if_reserved(allowance: Allowance) -> None:
    """Reservations err high, so the task waits to see what is really left."""
    if allowance.all_reserved:
        raise Halted(ForBudget())


def check_unpriced(allowance: Allowance, llm: LLM) -> None:
    """A cost budget would never run out on a model whose calls count as free."""
    if math.isfinite(allowance.cost_left):
        message = (
            f"The task has a `cost_usd` budget, but the prices of {llm.model!r} are unknown. Give "
            "them as `prices=Prices(input=..., output=...)` of its `LLM` or of `adopt`, or use "
            "`token_budget`."
        )
        raise Halted(Failed("unpriced_model", message))


def _exhausted(what: str, name: str) -> Halted:
    message = (
        f"The task has {what}. Raise `{name}` in the agent's or the job's budget, or retry the "
        f"task with a larger `{name}` to go on from here."
    )
    return Halted(Failed("budget_exhausted", message, "budget_exhausted"))
