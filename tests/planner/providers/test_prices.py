import genai_prices
import pytest

from taskloom_planner.providers.endpoints import PROVIDERS, Endpoint
from taskloom_planner.providers.exchange import Counts
from taskloom_planner.providers.llm import Prices
from taskloom_planner.providers.prices import PriceList
from tests.planner.providers.provider import delta, event, stream, whole

USED = {"prompt_tokens": 1000, "completion_tokens": 100}
CACHED = {**USED, "prompt_tokens_details": {"cached_tokens": 400}}


def price_list(provider, model):
    return PriceList(Endpoint(PROVIDERS[provider][0], model, provider))


@pytest.mark.parametrize("tokens", [1000, 200_000, 300_000])
@pytest.mark.parametrize("tier", ["", "batch"])
@pytest.mark.parametrize(
    ("provider", "model"),
    [("openai", "gpt-6-luna"), ("anthropic", "claude-haiku-5-5"), ("gemini", "gemini-2.5-pro")],
)
def test_published_prices_agree_with_the_librarys_own_calculation(provider, model, tier, tokens):
    written = 0 if provider == "gemini" else 300
    usage = price_list(provider, model).charge(None, Counts(tokens, 100, 400, written), tier)
    used = genai_prices.Usage(
        input_tokens=tokens, output_tokens=100, cache_read_tokens=400, cache_write_tokens=written
    )
    expected = genai_prices.calc_price(used, model, price_context={"processing": tier})
    if provider != "gemini" or not tier:
        assert usage.cost_usd == pytest.approx(float(expected.total_price))
    plain = genai_prices.calc_price(
        genai_prices.Usage(input_tokens=tokens, output_tokens=100), model
    )
    saved = usage.cache_saved_usd + usage.tier_saved_usd
    assert usage.cost_usd + saved == pytest.approx(float(plain.total_price))


@pytest.mark.parametrize(
    ("used", "queued_as", "given", "usd"),
    [
        (Counts(10, 1), "", {}, 20),
        (Counts(10, 1, cache_write=8), "", {}, 22),
        (Counts(10, 1, cache_write=8), "", {"cache_write": 5}, 52),
        (Counts(10, 1, cache_write=8, long_cache_write=8), "", {}, 28),
        (Counts(10, 1, cache_read=99, cache_write=99), "", {"cached_input": 0}, 10),
        (Counts(10, 1, service_tier="flex"), "", {}, 10),
        (Counts(10, 1, service_tier="default"), "", {}, 20),
        (Counts(10, 1), "soonest", {}, 20),
        (Counts(10, 1), "2h", {}, 14),
        (Counts(10, 1), "8h", {}, 12),
        (Counts(10, 1, searches=3), "batch", {}, 10.03),
    ],
)
def test_reads_writes_tiers_and_searches_have_their_prices(used, queued_as, given, usd):
    prices = Prices(input=1e6, output=1e7, **{name: 1e6 * n for name, n in given.items()})
    usage = price_list("openai", "own").charge(prices, used, queued_as)
    assert usage.cost_usd == pytest.approx(usd)


@pytest.mark.parametrize("queued_as", ["", "soonest"])
def test_a_dearer_tier_that_params_chose_costs_its_published_price(queued_as):
    prices = price_list("openai", "gpt-6-luna")
    usual, fast = (
        prices.charge(None, Counts(1000, 10, service_tier=tier), queued_as)
        for tier in ("", "priority")
    )
    assert (fast.cost_usd, fast.tier_saved_usd) == (pytest.approx(2 * usual.cost_usd), 0)


async def test_given_prices_come_before_the_providers_bill_and_that_before_the_table(ask):
    async def cost(usage, **settings):
        done = await ask(whole("a", usage=usage), model="openai/gpt-4o", **settings)
        return done.usage.cost_usd

    prices = {"input": 10, "output": 100, "cached_input": 1}
    assert await cost({**CACHED, "cost": 7}, prices=prices) == pytest.approx(0.0164)
    assert await cost({**CACHED, "cost": 7}) == 7
    assert 0 < await cost(CACHED) < 0.01


async def test_an_unknown_price_is_told_from_a_free_model(ask):
    unknown, local = await ask(), await ask(model="ollama:gpt-4o")
    assert [(done.usage.cost_usd, done.priced) for done in (unknown, local)] == [
        (0, False),
        (0, True),
    ]


async def test_a_streams_usage_counts_reasoning_that_only_the_total_shows(ask):
    reply = stream(delta(content="a"), event({"usage": {**USED, "total_tokens": 1500}}))
    usage = (await ask(reply)).usage
    assert (usage.model_calls, usage.input_tokens, usage.output_tokens) == (1, 1000, 500)


@pytest.mark.parametrize("usage", [None, {"prompt_tokens": -1, "completion_tokens": "many"}])
async def test_missing_usage_is_estimated(ask, usage):
    done = await ask(whole("x" * 300, usage=usage))
    assert done.usage.input_tokens > 0 and done.usage.output_tokens == 100
