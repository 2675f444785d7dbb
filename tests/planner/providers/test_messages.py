"""What is particular to the Messages API."""

import base64
import json
import struct
import zlib

import anthropic
import pytest

from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers.asking import MAX_PAUSES
from taskloom_planner.providers.client import ModelRequest
from tests.planner.providers.provider import Raw, document, error, event

TOOLS = [ToolSpec("find", "Find.", {})]
HI = Message("user", "Hi")
THOUGHT = {"type": "thinking", "thinking": "Hm.", "signature": "s"}
CALL = {"type": "tool_use", "id": "c1", "name": "find", "input": {}}
SEARCH = {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {"query": "q"}}


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def message(*content, stop="end_turn", **usage):
    counts = {"input_tokens": 10, "output_tokens": 2, **usage}
    return document({"type": "message", "content": content, "stop_reason": stop, "usage": counts})


def events(*blocks, stop="end_turn"):
    found = [{"type": "message_start", "message": {"content": [], "usage": {"input_tokens": 10}}}]
    for index, (start, *deltas) in enumerate(blocks):
        found.append({"type": "content_block_start", "index": index, "content_block": start})
        found += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
    if stop:
        ending = {
            "delta": {"stop_reason": stop},
            "usage": {"output_tokens": 2, "input_tokens": None},
        }
        found += [{"type": "message_delta", **ending}, {"type": "message_stop"}]
    return found


def streamed(found):
    return Raw([f"event: {each['type']}\n".encode() + event(each) for each in found])


def after(reply):
    return ModelRequest([HI, reply.message, Message("tool", "", tool_call_id="c1")], TOOLS)


async def test_a_streams_blocks_go_back_whole_and_in_order(ask, provider):
    source = {"type": "web_search_result_location", "encrypted_index": "e"}
    blocks = [
        (
            {"type": "thinking", "thinking": ""},
            {"type": "thinking_delta", "thinking": "Hm."},
            {"type": "signature_delta", "signature": "s"},
        ),
        (SEARCH | {"input": {}}, {"type": "input_json_delta", "partial_json": '{"query": "q"}'}),
        (
            text(""),
            {"type": "citations_delta", "citation": source},
            {"type": "text_delta", "text": "So."},
        ),
        ({"type": "redacted_thinking", "data": "d"},),
        (CALL, {"type": "input_json_delta", "partial_json": ""}),
    ]
    reply = await ask(streamed(events(*blocks, stop="tool_use")), api="messages")
    assert (reply.reasoning, reply.usage.input_tokens, reply.usage.output_tokens) == ("Hm.", 10, 2)
    await ask(message(text("ok")), request=after(reply), api="messages", api_key="secret")
    assert provider.bodies[1]["messages"][1]["content"] == [
        THOUGHT, SEARCH, text("So.", citations=[source]), blocks[3][0], CALL,
    ]  # fmt: skip
    headers = provider.requests[1].headers
    assert (headers["x-api-key"], headers["anthropic-version"]) == ("secret", "2023-06-01")


async def test_a_paused_reply_is_continued_and_all_its_parts_are_paid_for(
    ask, failure_of, provider
):
    paused = message(
        text("One. "), SEARCH, stop="pause_turn", server_tool_use={"web_search_requests": 1}
    )
    done = await ask(
        paused, message(text("Two.")), api="messages", prices={"input": 0, "output": 0}
    )
    assert done.message.content == "One. Two."
    assert (done.usage.input_tokens, done.usage.cost_usd) == (20, 0.01)
    assert provider.bodies[1]["messages"][-1]["content"] == [text("One. "), SEARCH]
    endless = await failure_of(*[paused] * (MAX_PAUSES + 1), api="messages")
    assert (endless.kind, endless.usage.model_calls) == ("truncated", MAX_PAUSES + 1)


@pytest.mark.parametrize(
    ("stop", "kind"),
    [
        ("max_tokens", "truncated"),
        ("model_context_window_exceeded", "truncated"),
        ("refusal", "refused_request"),
        ("schema_enforcement_failed", "bad_reply"),
        ("novel", "bad_reply"),
        (None, "network"),
    ],
)
async def test_only_a_known_good_ending_is_an_answer(failure_of, stop, kind):
    failed = await failure_of(streamed(events((text("Half"),), stop=stop)), api="messages")
    assert (failed.kind, failed.usage.input_tokens) == (kind, 10)


@pytest.mark.parametrize(
    ("status", "name", "words", "kind", "transient"),
    [
        (529, "overloaded_error", "Overloaded", "provider", True),
        (429, "rate_limit_error", "Slow down", "rate_limited", True),
        (401, "authentication_error", "invalid x-api-key", "refused_key", False),
        (404, "not_found_error", "model: claude-0", "unknown_model", False),
        (
            400,
            "invalid_request_error",
            "prompt is too long: 9 tokens > 8",
            "context_overflow",
            False,
        ),
        (400, "invalid_request_error", "Your credit balance is too low", "provider", False),
    ],
)
async def test_its_errors_have_their_kinds_in_a_stream_too(
    failure_of, status, name, words, kind, transient
):
    body = {"type": "error", "error": {"type": name, "message": words}}
    for reply in (document(body, status), streamed([*events(stop=None), body])):
        failed = await failure_of(reply, api="messages", api_key="k")
        assert (failed.kind, failed.transient) == (kind, transient)


@pytest.mark.parametrize(
    ("refusal", "is_in"),
    [
        (
            "messages.1.content.0: Invalid `signature` in `thinking` block",
            lambda b: "Hm." in str(b),
        ),
        ('tool_choice: type "any" is not supported for this model.', lambda b: "tool_choice" in b),
        ("`temperature` is deprecated for this model.", lambda b: "temperature" in b),
        ("output_config.format: Extra inputs are not permitted", lambda b: "output_config" in b),
        ("max_tokens: 32000 > 8192, which is the maximum", lambda b: b["max_tokens"] > 8192),
    ],
)
async def test_what_a_model_refuses_is_left_out(ask, provider, refusal, is_in):
    request = after(await ask(message(THOUGHT, CALL, stop="tool_use"), api="messages"))
    request.tool_choice = "required"
    request.output_schema = {"type": "object", "properties": {"a": {"type": "string"}}}
    await ask(
        error(400, refusal), message(text("ok")), request=request, api="messages", temperature=1
    )
    assert [is_in(body) for body in provider.bodies[1:]] == [True, False]


async def test_any_history_becomes_one_that_the_api_takes(ask, provider):
    calls = ToolCall("a:1", "find", "not json"), ToolCall("b", "find", "")
    history = [
        Message("assistant", " ", calls),
        Message("tool", '{"error": "no"}', tool_call_id="a:1"),
        Message("tool", "yes", tool_call_id="b"),
        Message("system", "A late rule."),
        Message("user", "\n"),
        Message("assistant", "So."),
    ]
    await ask(message(text("ok")), request=ModelRequest(history), api="messages")
    turns = provider.bodies[0]["messages"]
    assert [turn["role"] for turn in turns] == ["user", "assistant"] * 2 + ["user"]
    assert [b["type"] for b in turns[2]["content"]] == ["tool_result", "tool_result", "text"]
    assert turns[1]["content"][0]["id"] == turns[2]["content"][0]["tool_use_id"] != "a:1"
    assert "temperature" not in provider.bodies[0] and turns[2]["content"][0]["is_error"]


@pytest.mark.parametrize(
    ("tools", "gap_s", "marks"),
    [((), 0, [None]), (TOOLS, 0, [None, None]), (TOOLS, 600, ["1h", "1h"]), (TOOLS, 7200, ["1h"])],
)
async def test_only_what_may_be_read_again_is_written_to_the_cache(
    ask, provider, tools, gap_s, marks
):
    request = ModelRequest([Message("system", "Rules."), HI], tools, gap_s=gap_s)
    await ask(message(text("ok")), request=request, api="messages")
    blocks = [*provider.bodies[0]["system"], *provider.bodies[0]["messages"][0]["content"]]
    assert [b["cache_control"].get("ttl") for b in blocks if "cache_control" in b] == marks


async def test_params_for_chat_completions_are_translated(ask, provider):
    thinking = {"type": "enabled", "budget_tokens": 50_000}
    params = {"stop": "END", "user": "u", "parallel_tool_calls": False, "thinking": thinking}
    await ask(message(text("ok")), request=ModelRequest([HI], TOOLS), api="messages", params=params)
    [body] = provider.bodies
    assert (body["stop_sequences"], body["metadata"]) == (["END"], {"user_id": "u"})
    assert body["tool_choice"] == {"type": "auto", "disable_parallel_tool_use": True}
    assert body["max_tokens"] > 50_000


async def test_params_that_only_openai_knows_are_not_passed_on(ask, provider):
    params = {
        "metadata": {"team": "a"},
        "safety_identifier": "u",
        "service_tier": "default",
        "prompt_cache_key": "k",
        "prompt_cache_retention": "24h",
        "reasoning_effort": "low",
    }
    refusal = error(400, "This model does not support the effort parameter.")
    await ask(refusal, message(text("ok")), api="messages", params=params)
    first, body = provider.bodies
    assert first["output_config"] == {"effort": "low"} and "output_config" not in body
    assert (body["metadata"], body["service_tier"]) == ({"user_id": "u"}, "standard_only")
    assert set(body) & set(params) == {"metadata", "service_tier"}


def aws_event(each):
    """One frame of the binary stream that Bedrock sends."""
    fields = {b":message-type": b"event", b":event-type": b"chunk"}
    headers = b"".join(
        struct.pack(f">B{len(k)}sBH", len(k), k, 7, len(v)) + v for k, v in fields.items()
    )
    payload = json.dumps({"bytes": base64.b64encode(json.dumps(each).encode()).decode()}).encode()
    prelude = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    frame = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + payload
    return frame + struct.pack(">I", zlib.crc32(frame))


@pytest.mark.slow
@pytest.mark.parametrize("cloud", ["bedrock", "vertex"])
async def test_the_clients_for_bedrock_and_vertex_work(ask, failure_of, provider, cloud):
    found = events((text(""), {"type": "text_delta", "text": "ok"}))
    if cloud == "bedrock":
        login = {"aws_access_key": "id", "aws_secret_key": "secret", "aws_region": "eu-west-1"}
        client = anthropic.AsyncAnthropicBedrock(base_url=provider.origin, **login)
        reply, path = Raw(list(map(aws_event, found))), "/model/small/invoke-with-response-stream"
    else:
        login = {"access_token": "token", "project_id": "shop", "region": "global"}
        client = anthropic.AsyncAnthropicVertex(base_url=provider.url, **login)
        reply, path = streamed(found), "/models/small:streamRawPredict"
    async with client:
        assert (await ask(reply, client=client, base_url=None)).message.content == "ok"
        assert provider.requests[0].path.endswith(path)
        assert "anthropic_version" in provider.bodies[0]
        failed = await failure_of(error(429, "Slow down."), client=client, base_url=None)
        assert failed.kind == "rate_limited" and len(provider.requests) == 2
