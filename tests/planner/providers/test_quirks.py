"""What particular servers of chat completions send, and what they need back."""

import pytest

from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers.client import ModelRequest
from tests.planner.providers.provider import delta, error, stream, tool_call, whole

TOOLS = [ToolSpec("find", "Find.", {})]


def after(message):
    result = Message("tool", "found", tool_call_id=message.tool_calls[0].id)
    return ModelRequest([Message("user", "Hi"), message, result], TOOLS)


@pytest.mark.parametrize(
    ("reason", "kind"),
    [
        ("content_filter: RECITATION", "refused_request"),
        ("PROHIBITED_CONTENT", "refused_request"),
        ("function_call_filter: MALFORMED_FUNCTION_CALL", "bad_reply"),
        ("MAX_TOKENS", "truncated"),
        ("something_new", "bad_reply"),
    ],
)
async def test_only_a_known_good_ending_is_an_answer(failure_of, reason, kind):
    assert (await failure_of(whole("Half", finish=reason))).kind == kind


async def test_a_call_that_the_server_could_not_parse_is_tried_again_but_not_waited_out(failure_of):
    failed = await failure_of(error(400, "Failed to call a function.", code="tool_use_failed"))
    assert (failed.transient, failed.is_outage) == (True, False)


async def test_empty_reasoning_goes_back_with_its_call(ask, provider):
    asked = await ask(stream(delta(reasoning_content="", tool_calls=[tool_call("find", id="c")])))
    await ask(request=after(asked.message))
    assert provider.bodies[1]["messages"][1]["reasoning_content"] == ""


@pytest.mark.parametrize(("model", "signed"), [("gemini-3.1-pro", True), ("small", False)])
async def test_another_models_call_gets_the_signature_that_gemini_asks_for(
    ask, provider, model, signed
):
    await ask(request=after(Message("assistant", "", (ToolCall("c", "find", "{}"),))), model=model)
    assert ("extra_content" in provider.bodies[0]["messages"][1]["tool_calls"][0]) == signed


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ('Maybe {"total": 1}? No.\n</think>\n\n{"total": 2}', '{"total": 2}'),
        ("Hm.</think>Yes.", "Yes."),
        ("Hm.</think> Yes.", "Yes."),
        ("Close it with `</think>`.", None),
        ("The tag </think> ends it.", None),
        ("Write <think>this</think>\nlike so.", None),
        ('{"tag": "a</think>b"}', None),
    ],
)
async def test_what_comes_before_a_lone_closing_tag_is_reasoning(ask, text, answer):
    shown = []

    def watch(channel, piece):
        shown.clear() if channel == "reset" else shown.append(piece * (channel == "answer"))

    done = await ask(stream(*(delta(content=letter) for letter in text)), on_chunk=watch)
    assert done.message.content == "".join(shown) == (answer or text)
    assert bool(done.reasoning) == bool(answer)


@pytest.mark.parametrize(
    ("model", "settings", "sent"),
    [
        ("small", {}, 0),
        ("gemini-3.1-pro", {}, None),
        ("Qwen/Qwen3-32B", {}, None),
        ("Qwen/Qwen3-32B", {"temperature": 0}, 0),
    ],
)
async def test_a_model_that_loops_at_zero_gets_only_a_temperature_that_was_set(
    ask, provider, model, settings, sent
):
    await ask(model=model, **settings)
    assert provider.bodies[0].get("temperature") == sent


async def test_a_prompt_that_ollama_has_cut_is_an_overflow(ask, failure_of):
    request = ModelRequest([Message("user", "word " * 20_000)])
    read = lambda tokens: whole("ok", usage={"prompt_tokens": tokens})  # noqa: E731
    failed = await failure_of(read(4096), request=request, model="ollama:any")
    assert (failed.kind, failed.context_limit) == ("context_overflow", 4096)
    assert (await ask(read(20_000), request=request, model="ollama:any")).message.content == "ok"


async def test_a_server_that_takes_only_strict_schemas_gets_the_schema_in_the_prompt(ask, provider):
    request = ModelRequest([Message("user", "Hi")], output_schema={"type": "object"})
    await ask(error(400, "response_format.json_schema.strict: Field required"), request=request)
    assert ["response_format" in body for body in provider.bodies] == [True, False]
    assert "conforming to this schema" in provider.bodies[1]["messages"][0]["content"]
