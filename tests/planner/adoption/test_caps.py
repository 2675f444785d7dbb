"""A tenant's cap holds for an adopted agent's own model."""

import pytest
from langchain.agents import middleware

from taskloom import App, Prices, Tenant, adopt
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
