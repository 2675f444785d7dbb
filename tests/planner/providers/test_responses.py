"""What is particular to the Responses API."""

import pytest

from taskloom_planner.messages import Message, ToolSpec
from taskloom_planner.providers.client import ModelRequest
from tests.planner.providers.provider import HANG, Raw, document, error, event, whole

TOOLS = [ToolSpec("find", "Find.", {})]
THOUGHT = {
    "type": "reasoning",
    "id": "rs_1",
    "summary": [{"text": "Hm."}],
    "encrypted_content": "x",
}
CALL = {"type": "function_call", "id": "fc_1", "call_id": "c1", "name": "find", "arguments": "{}"}


def said(text, **fields):
    return {"type": "message", "id": "msg_1", "content": [{"text": text}], **fields}


def response(*output, status="completed", **fields):
    return {"status": status, "output": list(output), "error": None, **fields}


def after(reply):
    result = Message("tool", "found", tool_call_id="c1")
    return ModelRequest([Message("user", "Hi"), reply.message, result], TOOLS)


async def test_reasoning_and_phases_go_back_in_order_and_only_to_their_model(ask, provider):
    items = THOUGHT, said("Looking.", phase="commentary"), CALL
    reply = await ask(document(response(*items)), api="responses")
    assert (reply.reasoning, reply.message.content) == ("Hm.", "Looking.")
    for model in ("small", "other"):
        await ask(
            document(response(said("ok"))), request=after(reply), api="responses", model=model
        )
    own, other = (body["input"][1:-1] for body in provider.bodies[1:])
    assert [item["id"] for item in own] == ["rs_1", "msg_1", "fc_1"]
    assert own[0] == THOUGHT and own[1]["phase"] == "commentary"
    assert [item.get("id") for item in other] == [None, None]


async def test_reasoning_that_was_not_stored_or_is_refused_is_left_out(ask, provider):
    bare = await ask(
        document(response(THOUGHT | {"encrypted_content": None}, CALL)), api="responses"
    )
    assert bare.message.native is None
    reply = await ask(document(response(THOUGHT, CALL)), api="responses")
    stale = error(
        400, "The encrypted content could not be verified.", code="invalid_encrypted_content"
    )
    for replies in ([stale], []):
        await ask(*replies, document(response(said("ok"))), request=after(reply), api="responses")
    assert [THOUGHT in body["input"] for body in provider.bodies[2:]] == [True, False, True]


async def test_remarks_on_the_way_are_no_part_of_the_answer_and_searches_are_paid_for(ask):
    search = {"type": "web_search_call", "id": "ws_1", "action": {"type": "search"}}
    items = said("A draft: 1.", phase="commentary"), search, said("2", phase="final_answer")
    done = await ask(document(response(*items)), api="responses", prices={"input": 0, "output": 0})
    assert (done.message.content, done.usage.cost_usd) == ("2", 0.01)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (
            response(
                said("Half"),
                status="incomplete",
                incomplete_details={"reason": "max_output_tokens"},
            ),
            "truncated",
        ),
        (
            response(
                said("Half"), status="incomplete", incomplete_details={"reason": "content_filter"}
            ),
            "refused_request",
        ),
        (
            response(said("Half"), status="incomplete", incomplete_details={"reason": "novel"}),
            "bad_reply",
        ),
        (response(said("Half"), status="cancelled"), "provider"),
        (response(said("Half"), status="in_progress"), "provider"),
        (response({"type": "message", "content": [{"refusal": "No."}]}), "refused_request"),
        (response(said("I will click."), {"type": "computer_call"}), "bad_reply"),
        (response(THOUGHT), "empty"),
        (response(status="failed", error={"code": "server_error", "message": "x"}), "provider"),
        (
            response(status="failed", error={"code": "invalid_image", "message": "x"}),
            "refused_request",
        ),
        (
            response(status="failed", error={"code": "rate_limit_exceeded", "message": "x"}),
            "rate_limited",
        ),
    ],
)
@pytest.mark.parametrize("streamed", [False, True])
async def test_only_a_completed_response_is_an_answer(failure_of, reply, kind, streamed):
    sent = (
        Raw([event({"type": "response.completed", "response": reply})])
        if streamed
        else document(reply)
    )
    assert (await failure_of(sent, api="responses")).kind == kind


async def test_a_stream_must_reach_its_last_event_and_need_not_close_after_it(ask, failure_of):
    text = event({"type": "response.output_text.delta", "delta": "Hal"})
    item = event({"type": "response.output_item.done", "item": said("Half")})
    cut = await failure_of(Raw([text, item, b"data: [DONE]\n\n"]), api="responses")
    assert cut.kind == "network" and cut.usage.output_tokens
    full = event({"type": "error", "code": "context_length_exceeded", "message": "Too long."})
    assert (await failure_of(Raw([text, full]), api="responses")).kind == "context_overflow"
    last = event({"type": "response.completed", "response": response()})
    assert (await ask(Raw([text, item, last, HANG]), api="responses")).message.content == "Half"


@pytest.mark.parametrize("limit", [{"max_output_tokens": 5}, {"params": {"max_tokens": 5}}])
async def test_an_output_limit_is_raised_to_the_least_that_the_api_takes(ask, provider, limit):
    await ask(document(response(said("ok"))), api="responses", **limit)
    assert provider.bodies[0]["max_output_tokens"] == 16


async def test_params_for_chat_completions_are_translated(ask, provider):
    params = {
        "reasoning_effort": "low",
        "reasoning": {"summary": "auto"},
        "verbosity": "high",
        "max_completion_tokens": 99,
        "response_format": {"type": "json_object"},
        "tool_choice": {"type": "function", "function": {"name": "find"}},
        "include": ["web_search_call.action.sources"],
    }
    request = ModelRequest([Message("user", "Hi")], TOOLS)
    await ask(document(response(said("ok"))), request=request, api="responses", params=params)
    [body] = provider.bodies
    assert body["reasoning"] == {"summary": "auto", "effort": "low"}
    assert body["max_output_tokens"] == 99
    assert body["text"] == {"verbosity": "high", "format": {"type": "json_object"}}
    assert body["tool_choice"] == {"type": "function", "name": "find"} and len(body["include"]) == 2
    assert params["reasoning"] == {"summary": "auto"} and "verbosity" not in body


@pytest.mark.parametrize(("gap_s", "options"), [(60, None), (3600, {"ttl": "12h"})])
async def test_the_cache_lasts_longer_where_calls_are_far_apart(ask, provider, gap_s, options):
    request = ModelRequest([Message("user", "Hi")], gap_s=gap_s)
    await ask(document(response(said("ok"))), request=request, api="responses", model="gpt-6-luna")
    assert provider.bodies[0].get("prompt_cache_options") == options


async def test_two_apis_that_send_a_request_to_each_other_end_in_an_error(failure_of, provider):
    to_responses = error(400, "Use /v1/responses.")
    failed = await failure_of(to_responses, error(404, "Not found."), whole("never"))
    assert failed.kind == "missing_configuration" and len(provider.bodies) == 2
