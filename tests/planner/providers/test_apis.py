"""Responses and Messages beside chat completions, on the testing kit's model."""

import json

import anthropic
import openai
import pytest
from anthropic.types.message_create_params import MessageCreateParamsStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming
from pydantic import BaseModel, RootModel

from taskloom import LLM, Agent, App, Budget, ToolResult, tool
from taskloom.testing import ScriptedModel, call, raw, say, stall, use
from taskloom_planner.messages import Message, ToolSpec
from taskloom_planner.providers.apis import first_api
from taskloom_planner.providers.client import ModelRequest
from taskloom_planner.providers.endpoints import locate
from tests.planner.providers.provider import error, whole
from tests.planner.providers.sdk_types import check_type

APIS = ["chat", "responses", "messages"]
PNG = b"\x89PNG\r\n\x1a\n" + b"0" * 20
LOOK = call(use("lookup", key="a"), use("shop.photo"), text="Looking.", think="Look both up.")
SDK_TYPES = {"responses": ResponseCreateParamsStreaming, "messages": MessageCreateParamsStreaming}


@tool(side_effects="read")
def lookup(key: str, corner: tuple[int, int] = (0, 0)) -> str:
    """Find a value."""
    return f"value of {key}"


@tool(name="shop.photo", side_effects="read")
def photo() -> ToolResult:
    """A picture."""
    return ToolResult(data="taken", images=[PNG])


class Invoice(BaseModel):
    total: int


def agent_on(api, model="any", llm=None, **fields):
    settings = {"api": api, **(llm or {})}
    budget = Budget(max_iters=40)
    return App(
        agents=[
            Agent("a", llm=LLM(model, **settings), tools=[lookup, photo], budget=budget, **fields)
        ]
    )


@pytest.mark.parametrize(
    ("api", "model"), [("responses", "gpt-6-luna"), ("responses", "any"), ("messages", "any")]
)
def test_a_job_with_tools_images_reasoning_and_a_typed_answer_is_true_to_the_sdks_types(
    loom, api, model
):
    llm = {"provider_tools": ["web_search"], "params": {"reasoning_effort": "low"}}
    run = loom(agent_on(api, model, llm, output=Invoice, instructions="Be exact."))
    script = run.model.script("job", LOOK, say('{"total": 12}'))
    task = run.client.submit("a", "job", llm_context={"plan": "gold"})
    assert task.result().output == {"total": 12} and not (run.model.refusals or run.model.stored)
    for request in script.requests:
        check_type(request["native"], SDK_TYPES[api])
    sent = json.dumps(script.requests[-1]["native"])
    assert all(part in sent for part in ("iVBOR", "Looking.", "web_search", "json_schema", "gold"))


@pytest.mark.parametrize("api", APIS)
def test_a_list_is_a_typed_answer_too(loom, api):
    run = loom(agent_on(api, output=RootModel[list[Invoice]]))
    run.model.default(say('[{"total": 1}]'))
    assert run.client.submit("a", "job").result().output == [{"total": 1}]


@pytest.mark.parametrize("api", APIS)
def test_text_streams_before_the_reply_has_ended(loom, api):
    run = loom(agent_on(api))
    run.model.default(stall("Half of it"))
    task = run.client.submit("a", "job")
    run.until(lambda: run.model.in_flight, "the reply stalls")
    task.cancel()
    run.until(
        lambda: (task.get().result or None) and task.get().result.answer == "Half of it",
        "the text is kept",
    )


@pytest.mark.parametrize("first", APIS)
@pytest.mark.parametrize("second", APIS)
def test_a_fallback_on_another_api_goes_on_with_the_conversation(loom, first, second):
    run = loom(agent_on(first, llm={"max_retries": 0, "fallbacks": [LLM("other", api=second)]}))
    retired = raw('{"error": {"code": "model_not_found", "message": "No such model."}}', 404)
    script = run.model.script(
        "job",
        call(use("lookup", key="a"), call_id="functions.lookup:0"),
        lambda request: say("done") if request["model"] == "other" else retired,
    )
    assert run.client.submit("a", "job").result().answer == "done"
    assert "value of a" in script.seen() and not run.model.refusals


@pytest.mark.parametrize(
    ("api", "model"), [("responses", "gpt-6-luna"), ("messages", "claude-haiku-5-5")]
)
@pytest.mark.slow
def test_thirty_turns_read_nine_tenths_of_their_input_from_the_cache(loom, api, model):
    run = loom(agent_on(api, model, instructions="Follow the handbook. " * 500))
    run.model.default(
        call(*[use("lookup", key="a")] * 12), call(use("lookup", key="a"), times=28), say("done")
    )
    usage = run.client.submit("a", "job").wait().usage
    assert usage.turns == 30 and usage.cache_read_tokens > 0.9 * usage.input_tokens
    assert usage.cache_saved_usd > 2 * usage.cost_usd > 0


@pytest.mark.parametrize("api", APIS)
def test_jobs_with_contexts_of_their_own_share_their_instructions(loom, api):
    llm = LLM("any" if api == "messages" else "gpt-6-luna", api=api)
    run = loom(App(agents=[Agent("a", llm=llm, instructions="Follow the handbook. " * 500)]))
    script = run.model.default(say("done"))
    first, second = (run.client.submit("a", n, llm_context={"user": n}).wait().usage for n in "ab")
    assert first.cache_read_tokens == 0 and second.cache_read_tokens > 0.9 * second.input_tokens
    assert script.requests[0]["messages"][0]["content"].startswith("Follow the handbook.")


async def test_a_gateway_that_refuses_cache_marks_on_chat_gets_plain_instructions(ask, provider):
    request = ModelRequest([Message("system", "Rules."), Message("user", "Hi")])
    refusal = error(400, "Unknown parameter: 'messages[0].content[0].prompt_cache_breakpoint'.")
    await ask(refusal, whole("ok"), request=request, model="gpt-6-luna", api="chat")
    marked, plain = (body["messages"][0]["content"] for body in provider.bodies)
    assert marked[0]["prompt_cache_breakpoint"] and plain == "Rules."


@pytest.mark.parametrize(
    ("settings", "api"),
    [
        ({"model": "gpt-6-luna"}, "responses"),
        ({"model": "gpt-6-luna", "params": {"reasoning_effort": "low"}}, "responses"),
        ({"model": "gpt-5.4", "params": {"seed": 1}}, "chat"),
        ({"model": "gpt-audio"}, "chat"),
        ({"model": "claude-haiku-5-5"}, "messages"),
        ({"model": "anthropic/claude-haiku-5-5", "params": {"seed": 1}}, "chat"),
        ({"model": "anthropic/claude-haiku-5-5", "api": "chat"}, "chat"),
        ({"model": "mine", "base_url": "https://shop.openai.azure.com/openai/v1"}, "responses"),
        ({"model": "gpt-6-luna", "base_url": "http://localhost:1/v1"}, "chat"),
        ({"model": "groq/any"}, "chat"),
    ],
)
def test_the_api_suits_the_address_and_the_params(settings, api):
    llm = LLM(**settings, api_key="unused")
    assert first_api(llm, locate(llm), "standard") == api


def test_a_server_that_asks_for_responses_gets_them_from_then_on(loom):
    run = loom(agent_on(None, "gpt-5.4", {"params": {"reasoning_effort": "high"}}))
    words = "Function tools with reasoning_effort are not supported. Please use /v1/responses."
    no = raw(json.dumps({"error": {"message": words, "param": "reasoning_effort"}}), 400)
    script = run.model.default(lambda request: say("done") if "native" in request else no)
    for _ in range(2):
        assert run.client.submit("a", "job").result().answer == "done"
    assert [r.get("native", {}).get("reasoning") for r in script.requests] == [
        None,
        *[{"effort": "high"}] * 2,
    ]


def sdk_client(kind, url):
    origin = url.removesuffix("/v1")
    return {
        "openai": lambda: openai.AsyncOpenAI(base_url=url, api_key="k"),
        "azure": lambda: openai.AsyncAzureOpenAI(base_url=url, api_key="k", api_version="1"),
        "anthropic": lambda: anthropic.AsyncAnthropic(base_url=origin, api_key="k"),
        "foundry": lambda: anthropic.AsyncAnthropicFoundry(base_url=origin, api_key="k"),
    }[kind]


@pytest.mark.slow
@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize(
    ("kind", "api", "used"),
    [
        ("openai", None, "chat"),
        ("openai", "responses", "responses"),
        ("azure", "responses", "responses"),
        ("anthropic", None, "messages"),
        ("foundry", None, "messages"),
    ],
)
async def test_the_sdks_own_clients_carry_a_conversation(client, kind, api, used, stream):
    with ScriptedModel() as model:
        model.script("job", call(use("lookup", key="a"), think="Hm."), say("done"))
        llm = LLM("any", api=api, client=sdk_client(kind, model.url), stream=stream)
        messages, tools = [Message("user", "job")], [ToolSpec("lookup", "Find.", {})]
        asked = (await client.complete(llm, ModelRequest(messages, tools))).message
        messages += [asked, Message("tool", "found", tool_call_id=asked.tool_calls[0].id)]
        done = await client.complete(llm, ModelRequest(messages, tools))
        assert (done.message.content, done.api) == ("done", used) and done.usage.input_tokens
