"""The budgets that a call to a model spends."""

import math

from taskloom_planner.journal.halts import Failed, Halted
from taskloom_planner.journal.host import Allowance
from taskloom_planner.providers.llm import LLM


def check_turns(allowance: Allowance, under_way: int) -> None:
    if allowance.turns_left <= under_way:
        raise _exhausted(f"used all {allowance.max_iters} of its model turns", "max_iters")


def check_spending(allowance: Allowance) -> None:
    if allowance.tokens_left <= 0:
        raise _exhausted("spent the tokens of its budget, or of an ancestor's", "token_budget")
    if allowance.cost_left <= 0:
        raise _exhausted("spent the money of its budget, or of an ancestor's", "cost_usd")


def check_unpriced(allowance: Allowance, llm: LLM) -> None:
    """A cost budget would never run out on a model whose calls count as free."""
    if math.isfinite(allowance.cost_left):
        message = (
            f"The task has a `cost_usd` budget, but the prices of {llm.model!r} are unknown. Give "
            "them as `LLM(..., prices=Prices(input=..., output=...))`, or use `token_budget`."
        )
        raise Halted(Failed("unpriced_model", message))


def _exhausted(what: str, name: str) -> Halted:
    message = (
        f"The task has {what}. Raise `{name}` in the agent's or the job's budget, or retry the "
        f"task with a larger `{name}` to go on from here."
    )
    return Halted(Failed("budget_exhausted", message, "budget_exhausted"))
