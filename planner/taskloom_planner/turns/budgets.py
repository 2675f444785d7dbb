"""The budgets that a call to a model spends."""

import math

from taskloom_contract.values import dollars
from taskloom_planner.journal.halts import Failed, ForBudget, Halted
from taskloom_planner.journal.host import Allowance, Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.spending import Amount, BudgetName, Grant, Need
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


def grant(need: Need, allowance: Allowance) -> Grant:
    """Reservations err high, so a call that does not fit waits to see what is really left.

    If it then still does not fit, it takes all that is left, and its output is lowered to that.
    """
    check_spending(allowance)
    most = need.amount(need.most_input, need.output)
    if need.least_output is None:
        if allowance.must_wait(None) and not need.is_hurried:
            raise Halted(ForBudget())
        return Grant(need.amount(need.usual_input, need.output), most.cost_usd, need.output)
    if allowance.must_wait(most):
        raise Halted(ForBudget(most))
    if most.tokens <= allowance.tokens_left and most.cost_usd <= allowance.cost_left:
        return Grant(most, most.cost_usd, need.output)
    sent = need.measure_input()
    by_tokens, usd = allowance.tokens_left - sent, allowance.cost_left - need.price(sent, 0)
    each_usd = need.price(sent, 1) - need.price(sent, 0)
    by_cost = usd / each_usd if each_usd else math.copysign(math.inf, usd)
    tighter: BudgetName = "token_budget" if by_tokens <= by_cost else "cost_usd"
    least_output = min(need.least_output, need.output)
    if min(by_tokens, by_cost) < least_output:
        raise _too_little(allowance, need.amount(sent, least_output), tighter)
    output = int(min(need.output, by_tokens, by_cost))
    tokens, cost = min(most.tokens, allowance.tokens_left), min(most.cost_usd, allowance.cost_left)
    return Grant(
        reserved=Amount(int(tokens), cost),
        most_usd=need.price(need.most_input, output),
        output=output,
        lowered_by=tighter if output < need.output else None,
    )


def _too_little(allowance: Allowance, least: Amount, name: BudgetName) -> Halted:
    if name == "token_budget":
        left, needed = f"{allowance.tokens_left:,.0f} tokens", f"{least.tokens:,}"
    else:
        left, needed = dollars(allowance.cost_left), dollars(least.cost_usd)
    what = (
        f"{left} left of its budget, or of an ancestor's, and its next call must reserve {needed}"
    )
    return _exhausted(what, name)


def cut_off(name: BudgetName) -> Halted:
    """For a reply that has reached an output limit which this budget had lowered."""
    what = "had its model's reply cut off at the end of its budget, or of an ancestor's"
    return _exhausted(what, name)


def check_unpriced(host: Host, llm: LLM) -> None:
    """A limit on money would never be reached by a model whose calls count as free."""
    has_budget = math.isfinite(host.allowance.cost_left)
    if has_budget or host.spending.is_capped:
        limit = "a `cost_usd` budget" if has_budget else "its tenant's spending cap to keep"
        message = (
            f"The task has {limit}, but the prices of {llm.model!r} are unknown. Give them as "
            "`prices=Prices(input=..., output=...)` of its `LLM` or of `adopt`"
            f"{', or use `token_budget`' * has_budget}."
        )
        raise Halted(Failed("unpriced_model", message))


def _exhausted(what: str, name: str) -> Halted:
    message = (
        f"The task has {what}. Raise `{name}` in the agent's or the job's budget, or retry the "
        f"task with a larger `{name}` to go on from here."
    )
    return Halted(Failed("budget_exhausted", message, "budget_exhausted"))
