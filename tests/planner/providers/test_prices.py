import genai_prices
import pytest

from taskloom_planner.providers.endpoints import PROVIDERS, Endpoint
from taskloom_planner.providers.prices import PriceList
from tests.planner.providers.provider import delta, event, stream, whole

USED = {"prompt_tokens": 1000, "completion_tokens": 100}
CACHED = {**USED, "prompt_tokens_details": {"cached_tokens": 400}}


@pytest.mark.parametrize("tokens", [1000, 200_000, 300_000])
@pytest.mark.parametrize(
    ("provider", "model"),
    [("openai", "gpt-4o-mini"), ("anthropic", "claude-sonnet-4-5"), ("gemini", "gemini-2.5-pro")],
)
def test_published_prices_agree_with_the_librarys_own_calculation(provider, model, tokens):
    tariff = PriceList(Endpoint(PROVIDERS[provider][0], model, provider))
    usage, priced = tariff.charge(None, {**CACHED, "prompt_tokens": tokens}, lambda: (0, 0))
    used = genai_prices.Usage(input_tokens=tokens, output_tokens=100, cache_read_tokens=400)
    expected = float(genai_prices.calc_price(used, model).total_price)
    assert priced and usage.cost_usd == pytest.approx(expected)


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
