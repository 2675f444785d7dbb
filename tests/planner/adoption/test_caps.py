"""A tenant's cap and a budget's limit hold for an adopted agent's own model."""

import pytest
from agents import ModelSettings
from langchain.agents import middleware

from taskloom import App, Budget, Prices, Tenant, adopt
from taskloom.testing import ScriptedModel, say
from taskloom_planner.providers.client import ModelClient
from tests.harness.frameworks import LangChain, PydanticAI

CAP = 3


def limited(framework):
    return framework.model().model_copy(update={"max_tokens": 100})


def pydantic_ai(url):
    return PydanticAI(url).agent(model_settings={"max_tokens": 100})


def langchain_with_a_model_in_a_hook(url):
    @middleware.before_agent
    def classify(state, runtime):
        limited(LangChain(url)).invoke("Classify")

    return LangChain(url).agent(middleware=[classify], model=limited(LangChain(url)))


def langchain_with_a_bound_limit(url):
    @middleware.wrap_model_call
    async def more(request, handler):
        return await handler(request.override(model_settings={"max_tokens": 2000}))

    return LangChain(url).agent(middleware=[more], model=limited(LangChain(url)))


@pytest.mark.parametrize(
    ("build", "tokens"),
    [
        (pydantic_ai, 90),
        (langchain_with_a_model_in_a_hook, 90),
        (langchain_with_a_bound_limit, 900),
    ],
)
def test_the_cap_is_not_passed(loom, monkeypatch, build, tokens):
    monkeypatch.setattr(ModelClient, "is_scripted", False)
    with ScriptedModel() as model:
        model.default(say("word" * tokens))
        agent = adopt(build(model.url), name="a", prices=Prices(input=1000, output=1000))
        run = loom(App(agents=[agent], tenants={"*": Tenant(daily_usd=CAP)}), worker=False)
        for _ in range(35):
            run.client.submit("a", "q")
        run.start_worker()

        def none_fits():
            now = run.client.caps()
            is_still = all(task.ended or task.waiting_for for task in run.client.tasks().items)
            return is_still and not now.reserved_usd and now.spent_today_usd + now.wanted_usd > CAP

        run.until(none_fits)
        assert 0 < run.client.caps().spent_today_usd <= CAP


def with_output_limit(theirs, tokens):
    if isinstance(theirs, LangChain):
        return theirs.agent(model=theirs.model().model_copy(update={"max_tokens": tokens}))
    settings = {"max_tokens": tokens}
    return theirs.agent(
        model_settings=settings if isinstance(theirs, PydanticAI) else ModelSettings(**settings)
    )


@pytest.mark.parametrize(
    ("budget", "name"),
    [
        (Budget(token_budget=300, cost_usd=1), "token_budget"),
        (Budget(token_budget=1000, cost_usd=0.3), "cost_usd"),
    ],
)
def test_a_budget_lowers_the_output_limit_and_is_named_if_that_cuts_the_reply(
    theirs, model, start, budget, name
):
    run = start(with_output_limit(theirs, 5000), prices=Prices(input=1000, output=1000))
    script = model.default(say("word" * 2000))
    told = run.client.submit("a", "q", budget=budget).wait().error.message

    [sent] = script.requests
    [limit] = [value for key, value in sent.get("native", sent).items() if key.startswith("max_")]
    assert 200 < limit < 300
    assert "cut off" in told and f"Raise `{name}`" in told
