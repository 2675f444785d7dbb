"""The provider's bill in dollars, worked out without Taskloom's own pricing."""

from collections.abc import Mapping
from datetime import UTC, datetime

from genai_prices.data_snapshot import get_snapshot

Tokens = Mapping[str, int]
Bill = Mapping[str, Tokens]
"""By tier or completion window, as the scripted model serves it at `/bill`."""

_VARIANTS = {"flex": {"service_tier": "flex"}, "batch": {"processing": "batch"}}
# The table lists neither OpenAI's completion windows nor its cache writes for 12 hours.
_WINDOW_SHARES = {"2h": 0.7, "8h": 0.6}
_WRITE_FOR_12H = 2.5


def billed_usd(model: str, bill: Bill) -> float:
    dollars = 0.0
    for tier, tokens in bill.items():
        cached = sum(count for kind, count in tokens.items() if kind.startswith("cache_"))
        counts = {**tokens, "input_tokens": tokens["input_tokens"] - cached}
        rates = _rates(model, tier)
        dollars += sum(count * rates[kind] for kind, count in counts.items() if kind != "calls")
    return dollars


def uncached_usd(model: str, bill: Bill) -> float:
    """What the same tokens cost on the standard tier with no cache."""
    rates = _rates(model, "standard")
    kinds = ("input_tokens", "output_tokens")
    return sum(tokens[kind] * rates[kind] for tokens in bill.values() for kind in kinds)


def _rates(model: str, tier: str) -> dict[str, float]:
    """Dollars for one token of each kind, in a prompt below the long-context limit."""
    listing = get_snapshot().find_provider_model(model, None, None, None)[1]
    share = _WINDOW_SHARES.get(tier, 1)
    rates = {
        name.replace("_mtok", "_tokens"): share * float(getattr(price, "base", price)) / 1e6
        for name, price in vars(listing.get_prices(datetime.now(UTC), _VARIANTS.get(tier))).items()
        if name.endswith("_mtok") and price is not None
    }
    short = dict.fromkeys(
        ("cache_write_5m_tokens", "cache_write_30m_tokens"), rates["cache_write_tokens"]
    )
    return {**short, "cache_write_12h_tokens": _WRITE_FOR_12H * rates["input_tokens"], **rates}
