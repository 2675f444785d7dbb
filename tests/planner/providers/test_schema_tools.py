import json

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel

from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers.client import ModelRequest
from taskloom_planner.providers.schema_tools import rewrite
from tests.planner.providers.provider import whole


class Node(BaseModel):
    key: str
    children: list["Node"] = []


USER = Message("user", "Hi")
TOOLS = [ToolSpec("kb.lookup", "Looks up.", Node.model_json_schema())]
CALL = {"tool": "kb.lookup", "arguments": {"key": "a"}}


@pytest.fixture
def reply_to(ask):
    async def reply_to(text, on_chunk=None, **fields):
        request = ModelRequest([USER], TOOLS, **fields)
        done = await ask(whole(text), request=request, tool_mode="json_schema", on_chunk=on_chunk)
        return done.message

    return reply_to


async def test_nothing_in_the_request_needs_native_calls(ask, provider):
    call = Message("assistant", tool_calls=(ToolCall("1", "kb.lookup", '{"key": "a"}'),))
    history = [USER, call, Message("tool", "found", tool_call_id="1"), Message("user", "Go on")]
    await ask(request=ModelRequest(history, TOOLS), tool_mode="json_schema")
    [sent] = provider.bodies
    system, _, action, result = sent["messages"]
    assert "tools" not in sent and "response_format" in sent and "Looks up." in system["content"]
    assert json.loads(action["content"]) == {"action": CALL}
    assert result["role"] == "user" and result["content"].endswith("found\n\nGo on")


def test_the_schema_keeps_each_tools_references_and_the_tool_choice():
    def allows(action, **fields):
        schema = rewrite(ModelRequest([USER], TOOLS, **fields)).output_schema
        return Draft202012Validator(schema).is_valid({"action": action})

    assert allows({**CALL, "arguments": {"key": "a", "children": [{"key": "b"}]}})
    assert not allows({**CALL, "arguments": {"key": "a", "children": [{"key": 1}]}})
    assert allows({"answer": "a"}) and not allows({"answer": "a"}, tool_choice="required")
    assert allows({"answer": "a"}, tool_choice="none") and not allows(CALL, tool_choice="none")
    assert not allows({"answer": "a"}, output_schema=Node.model_json_schema())


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"action": CALL}),
        json.dumps([CALL]),
        f"Let me look.\n```json\n{json.dumps(CALL)}\n```",
        "{'action': {'name': 'kb.lookup', args: {'key': 'a',}}",
    ],
)
async def test_a_call_is_read_even_if_loosely_written(reply_to, text):
    expected = Message("assistant", tool_calls=(ToolCall("", "kb.lookup", '{"key":"a"}'),))
    assert await reply_to(text) == expected


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ('{"action": {"answer": "42"}}', "42"),
        ('{"answer": "42"}', "42"),
        ("It is 42 [1].", "It is 42 [1]."),
        ('{"name": "Rex"}', '{"name": "Rex"}'),
    ],
)
async def test_only_the_answer_is_passed_on(reply_to, text, answer):
    chunks = []
    message = await reply_to(text, on_chunk=lambda _, text: chunks.append(text))
    assert [message.content] == chunks == [answer]


async def test_a_typed_answer_is_its_json(reply_to):
    for text in ('{"action": {"answer": {"answer": 1}}}', '{"answer": 1}'):
        message = await reply_to(text, output_schema={"type": "object"})
        assert json.loads(message.content) == {"answer": 1}


async def test_an_action_that_is_neither_never_passes_for_an_answer(failure_of):
    reply, request = whole('{"action": {}}'), ModelRequest([USER], TOOLS)
    assert (await failure_of(reply, request=request, tool_mode="json_schema")).kind == "empty"
