"""What a model call may use, and how much of that its task's budgets grant."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from taskloom_planner.journal.keys import StepKey

BudgetName = Literal["token_budget", "cost_usd"]


class Amount(NamedTuple):
    tokens: int
    cost_usd: float


class Need(NamedTuple):
    """One request, before it is sent."""

    usual_input: int
    most_input: int
    """No tokenizer makes more of its text."""
    measure_input: Callable[[], int]
    """Closer than `most_input`, and slower."""
    output: int
    least_output: int | None
    """How far `output` may be lowered. `None` if there is no limit, and `output` is a guess."""
    price: Callable[[int, int], float]
    """The most that so much input and output can cost."""
    is_queued: bool = False
    is_hurried: bool = False

    def amount(self, input_tokens: int, output_tokens: int) -> Amount:
        return Amount(input_tokens + output_tokens, self.price(input_tokens, output_tokens))


class Grant(NamedTuple):
    reserved: Amount
    """From the budgets."""
    most_usd: float
    """From the tenant's cap, which trusts no estimate of the input."""
    output: int
    lowered_by: BudgetName | None = None
    """The budget that has made `output` less than the call asked for."""


class Spending(Protocol):
    """A reservation lasts until its step commits what the call has used, or the attempt ends."""

    @property
    def is_capped(self) -> bool:
        """As of the latest `is_limited`."""

    async def is_limited(self) -> bool:
        """Whether a budget of tokens or money, or the tenant's cap, binds the task."""

    async def reserve(self, step: StepKey, need: Need) -> Grant:
        """Raises `Halted` if the call must wait, or a budget cannot pay for it."""

    def give_up(self, step: StepKey, spent_usd: float | None) -> None:
        """The call has ended, and no commit of `step` will say so. Note its cost first."""
