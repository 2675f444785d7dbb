"""What a call cost, from what it used."""

from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from taskloom_contract.resources import Usage
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.exchange import Counts
from taskloom_planner.providers.llm import Prices

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, TieredPrices

SHARES = {"flex": 0.5, "batch": 0.5, "2h": 0.7, "8h": 0.6}
"""By tier or completion window, the share of the standard price that OpenAI and Anthropic ask."""

_CACHE_WRITE = 1.25
_LONG_CACHE_WRITE = 2
_SEARCH_USD = 0.01
_SERVED_AS = ("flex", "priority", "fast", "ultrafast")


class _Rates(NamedTuple):
    """US dollars per million tokens, and for one search."""

    input: float
    output: float
    cache_read: float
    cache_write: float
    long_cache_write: float
    search: float = _SEARCH_USD

    def of_tokens(self, used: Counts) -> float:
        return (
            (used.input - used.cache_read - used.cache_write) * self.input
            + used.cache_read * self.cache_read
            + (used.cache_write - used.long_cache_write) * self.cache_write
            + used.long_cache_write * self.long_cache_write
            + used.output * self.output
        ) / 1e6


class PriceList:
    """One model's published prices, looked up once in the table that genai-prices ships."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._is_free = endpoint.provider == "ollama"
        self._listing = None if self._is_free else _look_up(endpoint)

    def knows(self, given: Prices | None) -> bool:
        return bool(given or self._listing or self._is_free)

    def charge(self, given: Prices | None, used: Counts, queued_as: str = "") -> Usage:
        """`queued_as` is `batch` or a completion window. Other tiers count as the reply says."""
        used.cache_read = min(used.cache_read, used.input)
        used.cache_write = min(used.cache_write, used.input - used.cache_read)
        used.long_cache_write = min(used.long_cache_write, used.cache_write)
        cost = cache_saved = tier_saved = 0.0
        if rates := _from_given(given) if given else self._published(used.input):
            cost = standard = rates.of_tokens(used)
            if used.cache_read or used.cache_write:
                cache_saved = rates.of_tokens(Counts(used.input, used.output)) - standard
            if tier := _priced_as(queued_as, used.service_tier):
                cost = standard * self._share(tier, used)
                tier_saved = max(standard - cost, 0)
            cost += used.searches * rates.search
        is_billed = bool(used.billed_usd) and not given
        return Usage(
            model_calls=1,
            input_tokens=used.input,
            output_tokens=used.output,
            cache_read_tokens=used.cache_read,
            cache_write_tokens=used.cache_write,
            cost_usd=used.billed_usd if is_billed else cost,
            unpriced_calls=int(not (rates or is_billed)),
            cache_saved_usd=cache_saved,
            tier_saved_usd=tier_saved,
        )

    def at_most(self, given: Prices | None, used: Counts, queued_as: str = "") -> float:
        """The cost with these writes to the cache or with none, whichever is higher."""
        if (rates := _from_given(given) if given else self._published(used.input)) is None:
            return 0
        if not (tier := _priced_as(queued_as, used.service_tier)):
            uncached = (used.input * rates.input + used.output * rates.output) / 1e6
            return max(rates.of_tokens(used), uncached)
        plain = Counts(used.input, used.output)
        return max(rates.of_tokens(case) * self._share(tier, case) for case in (used, plain))

    def _share(self, tier: str, used: Counts) -> float:
        """As the table has it for this model, or else as is usual."""
        context = {"processing": tier, "service_tier": tier, "speed": tier}
        standard, special = self._published(used.input), self._published(used.input, context)
        if standard and special and standard != special and (whole := standard.of_tokens(used)):
            return special.of_tokens(used) / whole
        return SHARES.get(tier, 1)

    def _published(self, tokens: int, context: dict[str, str] | None = None) -> _Rates | None:
        """Read the listed rates directly: genai-prices' calculation takes a fifth of a step."""
        if self._listing is None:
            return _Rates(0, 0, 0, 0, 0, 0) if self._is_free else None
        listed = vars(self._listing.get_prices(datetime.now(UTC), context))
        plain = _rate(listed.get("input_mtok"), tokens, 0)
        return _Rates(
            plain,
            _rate(listed.get("output_mtok"), tokens, 0),
            _rate(listed.get("cache_read_mtok"), tokens, plain),
            _rate(listed.get("cache_write_mtok"), tokens, plain),
            _rate(listed.get("cache_write_1h_mtok"), tokens, plain * _LONG_CACHE_WRITE),
            _rate(listed.get("web_searches_kcount"), tokens, 1000 * _SEARCH_USD) / 1000,
        )


def _priced_as(queued_as: str, served_as: str) -> str:
    return queued_as if queued_as in SHARES else served_as if served_as in _SERVED_AS else ""


def _from_given(given: Prices) -> _Rates:
    plain = given.input
    read = plain if given.cached_input is None else given.cached_input
    write = plain * _CACHE_WRITE if given.cache_write is None else given.cache_write
    return _Rates(plain, given.output, read, write, write * _LONG_CACHE_WRITE / _CACHE_WRITE)


def _look_up(endpoint: Endpoint) -> "ModelInfo | None":
    from genai_prices.data_snapshot import get_snapshot

    # Behind a gateway, the price is taken to be that of the model's maker.
    bare_name = endpoint.model.rpartition("/")[2]
    for name, url in ((endpoint.model, endpoint.url), (bare_name, None)):
        with suppress(LookupError):
            return get_snapshot().find_provider_model(name, None, None, url)[1]
    return None


def _rate(price: "Decimal | TieredPrices | None", input_tokens: int, unlisted: float) -> float:
    if price is None:
        return unlisted
    if isinstance(price, Decimal):
        return float(price)
    reached = [tier.price for tier in price.tiers if input_tokens > tier.start]
    return float(reached[-1] if reached else price.base)
