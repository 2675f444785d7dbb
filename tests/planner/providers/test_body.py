import json
import re

import pytest

from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.chat.body import write_body
from taskloom_planner.providers.client import ModelRequest
from taskloom_planner.providers.dialect import Dialect
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.llm import LLM
from tests.planner.providers.provider import document, error, tool_call, whole

USER = Message("user", "Hi")
LOOKUP = ToolSpec("kb.lookup", "Looks up.", {"type": "object"})
SCHEMA = {"type": "object", "properties": {"total": {"type": "integer"}}}


def body(request=None, model="small", provider=None, **settings):
    dialect = Dialect.of(Endpoint("", model, provider))
    request = request or ModelRequest([USER])
    written = write_body(Call(LLM(model, **settings), dialect, request))
    return json.loads(written.content)


def turn(call_id="c1", arguments="{}", images=()):
    call = Message("assistant", tool_calls=(ToolCall(call_id, "kb.lookup", arguments),))
    return [call, Message("tool", "found", tool_call_id=call_id, images=images)]


def test_settings_reach_the_body():
    sent = body(temperature=0.5, max_output_tokens=9, params={"seed": 1}, stream=False)
    messages = [{"role": "user", "content": "Hi"}]
    assert sent == {
        "model": "small",
        "temperature": 0.5,
        "max_tokens": 9,
        "seed": 1,
        "messages": messages,
    }
    assert "temperature" not in body(temperature=None)


def test_fields_about_tools_are_sent_only_with_tools():
    params = {"parallel_tool_calls": False}
    sent = body(ModelRequest([USER], [LOOKUP], "required"), params=params)
    assert (sent["tool_choice"], sent["parallel_tool_calls"]) == ("required", False)
    without = body(ModelRequest([USER], [], "none"), params=params)
    assert not {"tools", "tool_choice", "parallel_tool_calls"} & set(without)


async def test_every_tool_has_a_valid_name_of_its_own_that_maps_back(ask, provider):
    names = ["tasks.spawn", "a.b", "a_b", "é" * 80, "è" * 80]
    request = ModelRequest([USER], [ToolSpec(name, "", {}) for name in names])
    await ask(request=request)
    wire = [tool["function"]["name"] for tool in provider.bodies[0]["tools"]]
    assert wire[0] == "tasks_spawn" and all(re.fullmatch(r"[\w-]{1,64}", n, re.A) for n in wire)

    done = await ask(whole(tool_calls=[tool_call(name) for name in wire]), request=request)
    assert [call.name for call in done.message.tool_calls] == names
    [sent] = body(ModelRequest([done.message], request.tools))["messages"]
    assert [call["function"]["name"] for call in sent["tool_calls"]] == wire


@pytest.mark.parametrize("arguments", ["{oops", "[1]", '{"a": NaN}', '{"a": "\\ud800"}', "\ud800"])
def test_arguments_that_are_no_json_object_are_sent_back_inside_one(arguments):
    [call] = body(ModelRequest(turn(arguments=arguments)))["messages"][0]["tool_calls"]
    assert list(json.loads(call["function"]["arguments"])) == ["invalid_arguments"]


def test_any_text_can_be_sent():
    [sent] = body(ModelRequest([Message("user", "\x00\ud800")]))["messages"]
    assert sent["content"] == "\x00\ufffd"


def test_images_from_tools_follow_all_the_results_of_their_reply():
    history = [*turn(images=(b"\x89PNG", b"\xff\xd8\xff")), turn("c2")[1], *turn("c3")]
    sent = body(ModelRequest(history))["messages"]
    assert [m["role"] for m in sent] == ["assistant", "tool", "tool", "user", "assistant", "tool"]
    urls = [part["image_url"]["url"] for part in sent[3]["content"][1:]]
    assert urls == ["data:image/png;base64,iVBORw==", "data:image/jpeg;base64,/9j/"]


def test_one_history_suits_each_provider_in_turn():
    request = ModelRequest([*turn("x" * 50), USER])
    assert body(request)["messages"][1]["tool_call_id"] == "x" * 50
    call, result, between, _ = body(request, provider="mistral")["messages"]
    assert call["tool_calls"][0]["id"] == result["tool_call_id"]
    assert len(result["tool_call_id"]) == 9 and between["role"] == "assistant"


def test_an_output_schema_is_told_and_is_enforced_where_that_leaves_tools_usable():
    messages = [Message("system", "Be brief."), USER]
    alone = body(ModelRequest(messages, output_schema=SCHEMA))
    assert alone["response_format"]["json_schema"]["schema"] == SCHEMA
    with_tools = ModelRequest(messages, [LOOKUP], output_schema=SCHEMA)
    assert "response_format" in body(with_tools, provider="openai")
    assert "response_format" not in body(with_tools)
    system, _ = body(with_tools)["messages"]
    assert system["content"].startswith("Be brief.") and '"total"' in system["content"]


@pytest.mark.parametrize("model", ["o1", "o4-mini", "gpt-5.2", "openai/gpt-5-mini"])
def test_a_reasoning_model_gets_no_temperature(model):
    sent = body(model=model, max_output_tokens=9)
    assert not {"temperature", "max_tokens"} & set(sent) and sent["max_completion_tokens"] == 9


@pytest.mark.parametrize("model", ["gpt-4o", "gpt-35-turbo", "gpt-5-chat", "gpt-oss-20b", "olmo2"])
def test_other_models_get_their_temperature(model):
    assert body(model=model)["temperature"] == 0


FORBIDDEN = {"loc": ["body", "stream_options"], "msg": "Extra inputs are not permitted"}


@pytest.mark.parametrize(
    ("refusal", "field"),
    [
        (error(400, "Unsupported value: 0", param="temperature"), "temperature"),
        (error(400, "`temperature` is deprecated for this model."), "temperature"),
        (error(400, "'max_tokens' is not supported. Use 'max_completion_tokens'."), "max_tokens"),
        (error(400, "This response_format type is unavailable now"), "response_format"),
        (document({"message": {"detail": [FORBIDDEN]}}, 422), "stream_options"),
        (error(400, "'messages.0': property 'reasoning_content' is unsupported"), "reasoning_"),
    ],
)
async def test_a_refused_field_is_left_out_from_then_on(ask, provider, refusal, field):
    earlier = Message("assistant", "Hm", extra={"reasoning_content": "So"})
    settings = {"request": ModelRequest([earlier], output_schema=SCHEMA), "max_output_tokens": 9}
    await ask(refusal, **settings)
    await ask(**settings)
    await ask(model="another", **settings)
    assert [field in json.dumps(sent) for sent in provider.bodies] == [True, False, False, True]
    assert all(sent["stream"] and 9 in sent.values() for sent in provider.bodies)


async def test_nothing_is_learnt_where_leaving_the_field_out_did_not_help(
    ask, failure_of, provider
):
    refusal = error(400, "temperature is not supported")
    assert (await failure_of(refusal, refusal)).kind == "refused_request"
    await ask()
    assert ["temperature" in sent for sent in provider.bodies] == [True, False, True]


async def test_a_misspelt_parameter_is_an_error(failure_of):
    refusal = error(400, "Unrecognized request argument supplied: topp")
    assert "topp" in (await failure_of(refusal, params={"topp": 1})).message


async def test_calls_stay_forbidden_where_tool_choice_is_refused(ask, provider):
    await ask(
        error(400, "tool_choice is not supported"), request=ModelRequest([USER], [LOOKUP], "none")
    )
    assert ["tools" in sent for sent in provider.bodies] == [True, False]
