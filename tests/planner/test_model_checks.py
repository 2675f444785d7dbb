import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import BaseModel

from taskloom import LLM, Agent, App, BackgroundTasks, Prices, Tool, ToolSource, tool
from taskloom.testing import ScriptedModel, call, raw, say, use
from taskloom_planner.model_checks import check_models
from tests.harness.agents import lookup
from tests.task_service.batches.tiers import QUEUED


class Invoice(BaseModel):
    total: int


class Plugins(ToolSource):
    def __init__(self, *tools: Tool, fault=None):
        self.offered, self.fault, self.closed = tools, fault, False

    async def tools(self):
        if self.fault:
            raise self.fault
        return self.offered

    async def aclose(self):
        self.closed = True


@pytest.fixture
def provider():
    with ScriptedModel() as provider:
        yield provider


def served(provider, model="any", **fields):
    defaults = {"base_url": provider.url, "api_key": "none", "prices": Prices(input=1, output=1)}
    return LLM(model, **defaults | fields)


async def checked(*agents):
    return await check_models(App(agents=agents).catalog)


async def test_a_check_sends_what_the_first_turn_sends_and_runs_no_tool(provider, loom):
    ran = []

    @tool(side_effects="read")
    def plugin() -> None:
        ran.append(True)

    @tool(side_effects="write")
    def unlisted() -> None: ...

    source = Plugins(plugin)
    agent = Agent(
        "a",
        llm=served(provider),
        instructions="Be exact.",
        tools=[lookup, unlisted, source],
        output=Invoice,
        tool_use="always",
        background_tasks=BackgroundTasks(),
    )
    script = provider.default(call(use("plugin")))
    [check] = await checked(agent)
    assert (check.diagnosis.fault, check.warnings, ran, source.closed) == (None, [], [], True)

    run = loom(App(agents=[agent]))
    real = run.model.default(call(use("lookup", key="k")), say('{"total": 1}'))
    run.client.submit("a", "q").result()
    [tested], first = script.requests, real.requests[0]
    for part in ("tools", "tool_choice", "response_format"):
        assert tested.get(part) == first.get(part)
    assert tested["messages"][0] == first["messages"][0]
    assert {"plugin", "tasks_spawn"} < {each["function"]["name"] for each in tested["tools"]}


async def test_only_the_agent_whose_tools_are_refused_fails(provider):
    refusal = raw(json.dumps({"error": {"message": "Invalid schema for function"}}), 400)
    script = provider.default(lambda request: refusal if request.get("tools") else say("OK"))
    llm = served(provider)
    checks = await checked(
        Agent("a", llm=llm), Agent("b", llm=llm, tools=[lookup]), Agent("c", llm=llm)
    )
    found = [
        (check.agents, check.diagnosis.fault and check.diagnosis.fault.code) for check in checks
    ]
    assert found == [(["a", "c"], None), (["b"], "refused_request")]
    assert len(script.requests) == 2


@pytest.mark.parametrize(
    ("params", "limit"), [({"seed": 1}, 16), ({"thinking": {"budget_tokens": 2000}}, None)]
)
async def test_the_reply_is_short_unless_a_thinking_budget_forbids_it(provider, params, limit):
    script = provider.default(say("OK"))
    await checked(Agent("a", llm=served(provider, params=params)))
    [request] = script.requests
    assert request.get("max_tokens", request.get("max_completion_tokens")) == limit


async def test_an_unknown_price_and_a_source_that_is_away_are_warned_of(provider):
    provider.default(say("OK"))
    away = Plugins(fault=OSError("no route"))
    [check] = await checked(Agent("a", llm=served(provider, prices=None), tools=[away]))
    source, price = check.warnings
    assert check.diagnosis.fault is None and "no route" in source and "price is unknown" in price


@pytest.mark.parametrize(
    ("fields", "api"),
    [
        ({}, "chat"),
        ({"api": "messages", "tier": "batch"}, "messages"),
        ({"tier": "background"}, "responses"),
    ],
)
async def test_the_agents_api_is_asked_and_named_and_nothing_is_queued(provider, fields, api):
    script = provider.default(say('{"total": 1}'))
    agent = Agent("a", llm=served(provider, **fields), tools=[lookup], output=Invoice)
    [check] = await checked(agent)
    assert check.diagnosis.success == f"It answers through the {api} API"
    assert [request.get("via", "direct") for request in script.requests] == ["direct"]


async def test_a_reply_that_the_limit_cuts_off_passes(provider):
    cut = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    provider.default(raw(json.dumps({"object": "response", "output": [], **cut})))
    [check] = await checked(Agent("a", llm=served(provider, api="responses", prices=None)))
    assert (check.diagnosis.fault, check.diagnosis.api) == (None, "responses")
    assert "price is unknown" in check.warnings[0]


async def test_provider_tools_are_sent(provider):
    script = provider.default(say("OK"))
    await checked(Agent("a", llm=served(provider, api="responses", provider_tools=["web_search"])))
    assert script.requests[0]["native"]["tools"] == [{"type": "web_search"}]


async def test_a_tier_that_the_endpoint_lacks_fails_with_no_request(provider):
    [check] = await checked(Agent("a", llm=served(provider, "ollama:any", tier="batch")))
    assert (check.diagnosis.fault.code, provider.calls) == ("unsupported_tier", 0)


@pytest.mark.parametrize(("tier", "api"), QUEUED)
async def test_a_tier_needs_its_route_and_checking_it_queues_nothing(provider, tier, api):
    provider.default(say("OK"))
    [check] = await checked(Agent("a", llm=served(provider, tier=tier, api=api)))
    assert check.diagnosis.fault is None
    assert (provider.calls, provider.batches, set(provider.stored)) == (1, [], set())
    async with TestServer(web.Application()) as server:
        elsewhere = served(provider, tier=tier, api=api, base_url=str(server.make_url("/v1")))
        [check] = await checked(Agent("a", llm=elsewhere))
    assert check.diagnosis.fault.kind == "unsupported_tier"
