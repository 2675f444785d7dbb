"""Reserving what a request can cost, from the task's budgets and its tenant's cap."""

from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial

from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.spending import Grant, Need, Spending
from taskloom_planner.providers import asking
from taskloom_planner.providers.errors import ProviderError
from taskloom_planner.providers.exchange import Counts, ModelRequest
from taskloom_planner.providers.llm import LLM
from taskloom_planner.providers.prices import PriceList
from taskloom_planner.turns import budgets, request_size

RESERVED_OUTPUT_TOKENS = 1000
"""For a model with no `max_output_tokens`."""

_LEAST_OUTPUT_TOKENS = 16
_OUTPUT_PARAMS = ("max_tokens", "max_completion_tokens", "max_output_tokens")


@dataclass(slots=True)
class Planned:
    """A request that is about to be sent."""

    llm: LLM
    request: ModelRequest
    usual_tokens: int
    price_list: PriceList
    queued_as: str = ""

    def need(self, *, is_hurried: bool = False) -> Need:
        llm, limit = self.llm, output_limit(self.llm)
        request = asking.as_sent(llm, self.request)
        thinking = llm.params.get("thinking")
        thought = thinking.get("budget_tokens") if isinstance(thinking, dict) else None
        least = _LEAST_OUTPUT_TOKENS + (thought if isinstance(thought, int) else 0)
        return Need(
            usual_input=self.usual_tokens,
            most_input=request_size.most_tokens(request, llm.model),
            measure_input=partial(request_size.measured_tokens, request, llm.model),
            output=limit or RESERVED_OUTPUT_TOKENS,
            least_output=limit and least,
            price=self._price,
            is_queued=bool(self.queued_as),
            is_hurried=is_hurried,
        )

    def _price(self, input_tokens: int, output_tokens: int) -> float:
        """As if all the input were written to the provider's cache, where that costs more."""
        llm = self.llm
        tier = str(llm.params.get("service_tier", ""))
        long = input_tokens if self.queued_as and "claude" in llm.model else 0
        used = Counts(input_tokens, output_tokens, 0, input_tokens, long, service_tier=tier)
        return self.price_list.at_most(llm.prices, used, self.queued_as)


@dataclass(slots=True)
class Reservation:
    """Around the request. Its reply keeps the reservation until that is committed."""

    spending: Spending
    step: StepKey
    need: Need

    def __aenter__(self) -> Awaitable[Grant]:
        return self.spending.reserve(self.step, self.need)

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, ProviderError):
            self.spending.give_up(self.step, error.usage.cost_usd if error.usage else 0)
        elif error is not None:
            self.spending.give_up(self.step, None)


def output_limit(llm: LLM) -> int | None:
    for name in _OUTPUT_PARAMS if llm.params else ():
        if isinstance(limit := llm.params.get(name), int):
            return limit
    return llm.max_output_tokens


def within(llm: LLM, grant: Grant) -> LLM:
    if not grant.lowered_by:
        return llm
    params = llm.params | {name: grant.output for name in _OUTPUT_PARAMS if name in llm.params}
    return llm.model_copy(update={"max_output_tokens": grant.output, "params": params})


def refuse_unpriced(host: Host, llm: LLM, price_list: PriceList) -> None:
    """Under a cap. A price that comes only with the reply cannot be reserved."""
    if not price_list.knows(llm.prices) and host.spending.is_capped:
        budgets.check_unpriced(host, llm)
