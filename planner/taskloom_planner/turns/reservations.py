"""Reserving what a request can cost, from the task's budgets and its tenant's cap."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.spending import Grant, Need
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


@dataclass(frozen=True)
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
        tier = str(self.llm.params.get("service_tier", ""))
        long = input_tokens if self.queued_as and "claude" in self.llm.model else 0
        used = Counts(input_tokens, output_tokens, 0, input_tokens, long, service_tier=tier)
        return self.price_list.at_most(self.llm.prices, used, self.queued_as)


@asynccontextmanager
async def reserved(host: Host, step: StepKey, need: Need) -> AsyncIterator[Grant]:
    """Around the request. Its reply keeps the reservation until that is committed."""
    grant = await host.spending.reserve(step, need)
    try:
        yield grant
    except ProviderError as error:
        host.spending.give_up(step, error.usage.cost_usd if error.usage else 0)
        raise
    except BaseException:
        host.spending.give_up(step, None)
        raise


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
    if host.spending.is_capped and not price_list.knows(llm.prices):
        budgets.check_unpriced(host, llm)
