"""What a call used and what it cost."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import TYPE_CHECKING

from taskloom_contract.resources import Usage
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.llm import Prices

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, TieredPrices

_MAX_COUNT = 10**9
_FREE = Prices(input=0, output=0)


class PriceList:
    """One model's published prices, looked up once in the table that genai-prices ships."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._is_free = endpoint.provider == "ollama"
        self._listing = None if self._is_free else _look_up(endpoint)

    def charge(
        self,
        given: Prices | None,
        reported: Mapping[str, object],
        estimate: Callable[[], tuple[int, int]],
    ) -> tuple[Usage, bool]:
        """The usage, and whether its cost is known. `estimate` gives input and output tokens."""
        tokens = int(_number(reported.get("prompt_tokens")))
        # Gemini counts reasoning tokens in `total_tokens`, but not in `completion_tokens`.
        rest = _number(reported.get("total_tokens")) - tokens if tokens else 0
        output = int(max(_number(reported.get("completion_tokens")), rest))
        if not (tokens and output):
            sent, received = estimate()
            tokens, output = tokens or sent, output or received
        details = reported.get("prompt_tokens_details")
        hits = details.get("cached_tokens") if isinstance(details, dict) else None
        cached = min(tokens, _number(hits or reported.get("prompt_cache_hit_tokens")))

        billed = 0 if given or reported.get("is_byok") else _number(reported.get("cost"))
        cost = billed
        prices = given or self._published(tokens)
        if prices and not billed:
            cached_price = prices.input if prices.cached_input is None else prices.cached_input
            cost = (tokens - cached) * prices.input + cached * cached_price + output * prices.output
            cost /= 1e6
        usage = Usage(model_calls=1, input_tokens=tokens, output_tokens=output, cost_usd=cost)
        return usage, bool(billed or prices)

    def _published(self, input_tokens: int) -> Prices | None:
        """Read the listed rates directly: genai-prices' calculation takes a fifth of a step."""
        if self._listing is None:
            return _FREE if self._is_free else None
        listed = vars(self._listing.get_prices(datetime.now(UTC)))
        return Prices(
            input=_rate(listed.get("input_mtok"), input_tokens) or 0,
            output=_rate(listed.get("output_mtok"), input_tokens) or 0,
            cached_input=_rate(listed.get("cache_read_mtok"), input_tokens),
        )


def _look_up(endpoint: Endpoint) -> "ModelInfo | None":
    from genai_prices.data_snapshot import get_snapshot

    # Behind a gateway, the price is taken to be that of the model's maker.
    bare_name = endpoint.model.rpartition("/")[2]
    for name, url in ((endpoint.model, endpoint.url), (bare_name, None)):
        with suppress(LookupError):
            return get_snapshot().find_provider_model(name, None, None, url)[1]
    return None


def _rate(price: "Decimal | TieredPrices | None", input_tokens: int) -> float | None:
    if price is None:
        return None
    if isinstance(price, Decimal):
        return float(price)
    reached = [tier.price for tier in price.tiers if input_tokens > tier.start]
    return float(reached[-1] if reached else price.base)


def _number(value: object) -> float:
    return value if isinstance(value, int | float) and 0 < value < _MAX_COUNT else 0
