"""Each API's reader gives a call the arguments that the model has written."""

import json

import pytest

from taskloom_planner.messages import Message, ToolSpec
from taskloom_planner.providers.client import ModelRequest
from tests.planner.providers.provider import Raw, delta, event, stream, tool_call, whole
from tests.planner.providers.test_messages import CALL as BLOCK
from tests.planner.providers.test_messages import events, streamed
from tests.planner.providers.test_responses import CALL as ITEM
from tests.planner.providers.test_responses import response

REQUEST = ModelRequest([Message("user", "Hi")], [ToolSpec("find", "Find.", {})])
DIGITS = '{"n":12.345678901234567891}'


def chat(pieces):
    first, *rest = pieces
    calls = [tool_call("find", first, id="c"), *(tool_call(None, piece) for piece in rest)]
    return stream(*(delta(tool_calls=[call]) for call in calls))


def chat_that_repeats_the_name(pieces):
    return stream(*(delta(tool_calls=[tool_call("find", piece, id="c")]) for piece in pieces))


def messages(pieces):
    deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
    return streamed(events((BLOCK, *deltas), stop="tool_use"))


def responses(pieces, finished=None):
    kind = "response.function_call_arguments.delta"
    deltas = [event({"type": kind, "item_id": ITEM["id"], "delta": piece}) for piece in pieces]
    item = ITEM | {"arguments": "".join(pieces) if finished is None else finished}
    return Raw([*deltas, event({"type": "response.completed", "response": response(item)})])


def responses_with_an_empty_item(pieces):
    return responses(pieces, finished="{}")


@pytest.mark.parametrize(
    "reply", [chat, chat_that_repeats_the_name, messages, responses, responses_with_an_empty_item]
)
@pytest.mark.parametrize(
    ("pieces", "args"),
    [
        (["null"], {}),
        (["{}", '{"n"', ": 1}"], {"n": 1}),
        (['{"n": 1}', "{}"], {"n": 1}),
        (['{"n": 1}', ""], {"n": 1}),
        ([json.dumps('{"n": 1}')], {"n": 1}),
    ],
)
async def test_a_streamed_call_is_one_call_with_its_real_arguments(ask, reply, pieces, args):
    asked = await ask(reply(pieces), request=REQUEST, api=reply.__name__.partition("_")[0])
    assert [json.loads(call.arguments) for call in asked.message.tool_calls] == [args]


async def test_a_call_without_arguments_stays_beside_one_with_another_id(ask):
    calls = tool_call("find", "{}", id="a"), tool_call("find", '{"n":1}', id="b")
    asked = await ask(stream(*(delta(tool_calls=[call]) for call in calls)), request=REQUEST)
    assert [call.arguments for call in asked.message.tool_calls] == ["{}", '{"n":1}']


@pytest.mark.parametrize(
    ("api", "body"),
    [
        ("chat", {"choices": [{"message": {"tool_calls": [tool_call("find", "@", id="c")]}}]}),
        ("responses", response(ITEM | {"arguments": "@"})),
        (
            "messages",
            {"type": "message", "content": [BLOCK | {"input": "@"}], "stop_reason": "tool_use"},
        ),
    ],
)
async def test_arguments_that_come_as_an_object_keep_their_digits(ask, api, body):
    reply = Raw([json.dumps(body).replace('"@"', DIGITS).encode()])
    [call] = (await ask(reply, request=REQUEST, api=api)).message.tool_calls
    assert call.arguments == DIGITS


async def test_an_emulated_call_keeps_its_digits(ask):
    reply = whole(f'{{"action": {{"tool": "find", "arguments": {DIGITS}}}}}')
    [call] = (await ask(reply, request=REQUEST, tool_mode="json_schema")).message.tool_calls
    assert call.arguments == DIGITS
