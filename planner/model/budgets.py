"""The budgets that a call to a model spends."""

import math

from planner.halts import Failed, Halted
from planner.host import Standing
from planner.models.llm import LLM


def check_turns(standing: Standing, under_way: int) -> None:
    if standing.turns_left <= under_way:
        raise _exhausted(f"used all {standing.max_iters} of its model turns", "max_iters")


def check_spending(standing: Standing) -> None:
    if standing.tokens_left <= 0:
        raise _exhausted("spent the tokens of its budget, or of an ancestor's", "token_budget")
    if standing.cost_left <= 0:
        raise _exhausted("spent the money of its budget, or of an ancestor's", "cost_usd")


def check_unpriced(standing: Standing, llm: LLM) -> None:
    """A cost budget would never run out on a model whose calls count as free."""
    if math.isfinite(standing.cost_left):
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
