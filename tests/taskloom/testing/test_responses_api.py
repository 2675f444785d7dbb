import openai
import pytest
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming

from taskloom.demo.offline import offline_model
from taskloom.testing import call, raw, say, stall, until, use
from taskloom.testing.responses.requests import FIELDS

MODEL = "gpt-5.6-terra"
LOOKUP = {"type": "function", "name": "lookup", "parameters": {"type": "object"}, "strict": False}
QUERY = {"role": "user", "content": "q"}
CALL = {"type": "function_call", "call_id": "c", "name": "lookup", "arguments": "{}"}
RESULT = {"type": "function_call_output", "call_id": "c", "output": "found"}
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "x"}


def ask(gpt, *items, streamed=False, **options):
    options = {"model": MODEL, "input": list(items), "store": False, **options}
    if not streamed:
        return gpt.responses.create(**options)
    return list(gpt.responses.create(stream=True, **options))[-1].response


def exchange(response):
    result = {**RESULT, "call_id": response.output[-1].call_id}
    return [*(item.to_dict() for item in response.output), result]


@pytest.mark.parametrize("streamed", [False, True])
def test_a_script_sees_the_conversation_in_chat_form(model, gpt, streamed):
    steps = call(use("lookup", key="a"), text="Looking.", think="Hm."), say("It is here.")
    script = model.script("q", *steps)
    options = {"tools": [LOOKUP], "instructions": "Be brief.", "streamed": streamed}
    first = ask(gpt, QUERY, **options)
    assert [item.type for item in first.output] == ["reasoning", "message", "function_call"]
    assert ask(gpt, QUERY, *exchange(first), **options).output_text == "It is here."
    request = script.requests[1]
    assert [(message["role"], message["content"]) for message in request["messages"]] == [
        ("system", "Be brief."),
        ("user", "q"),
        ("assistant", "Looking."),
        ("tool", "found"),
    ]
    assert request["messages"][2]["tool_calls"][0]["function"]["arguments"] == '{"key": "a"}'
    assert request["tools"][0]["function"]["name"] == "lookup"
    assert (request["via"], request["native"]["tools"]) == ("direct", [LOOKUP])


def test_reasoning_must_come_back_to_the_model_that_gave_it(model, gpt):
    model.script("q", call(use("lookup"), think="Hm."), say("done"))
    _, *without_reasoning = exchange(ask(gpt, QUERY))
    with pytest.raises(openai.BadRequestError, match="without the reasoning"):
        ask(gpt, QUERY, *without_reasoning)
    assert ask(gpt, QUERY, *without_reasoning, model="gpt-6").output_text == "done"


def test_the_sdk_assembles_a_stream_that_stalls(model, gpt):
    model.script("q", stall("Half", " and the rest", gate="go"))
    with gpt.responses.stream(model=MODEL, input="q") as stream:
        assert next(e for e in stream if e.type == "response.output_text.delta").delta == "Half"
        until(lambda: model.in_flight == 1)
        model.open("go")
        assert stream.get_final_response().output_text == "Half and the rest"


def test_failures_and_raw_replies(model, gpt):
    model.script("q", raw('{"error": {"message": "no"}}', 403, fail=[429, 0]))
    for error in (openai.RateLimitError, openai.APIConnectionError, openai.PermissionDeniedError):
        with pytest.raises(error):
            ask(gpt, QUERY)


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"max_tokens": 100}, "max_tokens: Extra"),
        ({"max_output_tokens": 1}, "at least 16"),
        ({"input": [QUERY, CALL]}, "no tool message"),
        ({"input": [QUERY, RESULT]}, "answers no preceding"),
        ({"input": [QUERY, {**CALL, "id": "call_1"}, RESULT]}, "must begin with 'fc'"),
        ({"input": [QUERY, {**CALL, "call_id": "c" * 65}]}, "1 to 64"),
        ({"input": [QUERY, THOUGHT, QUERY]}, "required following item"),
        ({"input": [QUERY, {**THOUGHT, "encrypted_content": None}, CALL, RESULT]}, "not persisted"),
        ({"input": [QUERY, {**THOUGHT, "encrypted_content": "scripted-0"}]}, "not be verified"),
        ({"input": [{**QUERY, "content": [{"type": "text", "text": "q"}]}]}, "Invalid value"),
        ({"input": [{**QUERY, "tool_calls": []}]}, "tool_calls: Extra"),
        ({"tools": [{"type": "function", "function": LOOKUP}]}, "name: Field required"),
        ({"tools": [{**LOOKUP, "strict": True}]}, "strict object"),
        ({"tools": [{**LOOKUP, "parameters": {"properties": {"a": {"type": "array"}}}}]}, "items"),
        ({"background_options": {"completion_window": "2h"}}, "needs background"),
        ({"model": "gpt-5.4", "prompt_cache_options": {}}, "not supported on gpt-5.4"),
        ({"previous_response_id": "resp_1"}, "keeps no conversations"),
    ],
)
def test_it_refuses_what_the_api_refuses(model, gpt, body, refusal):
    model.default(say("fine"))
    with pytest.raises(openai.APIStatusError):
        ask(gpt, QUERY, extra_body=body)
    assert refusal in model.refusals[0]


def test_it_takes_every_field_that_the_sdk_sends():
    assert set(ResponseCreateParamsStreaming.__annotations__) <= FIELDS


def test_a_response_is_stored_unless_the_request_says_not_to(model, gpt):
    model.default(say("fine"))
    assert ask(gpt, QUERY, service_tier="flex").service_tier == "flex"
    kept = gpt.responses.create(model=MODEL, input="q")
    assert model.stored == [kept.id]
    assert gpt.responses.retrieve(kept.id).output_text == "fine"


def test_current_models_take_tools_on_chat_only_without_reasoning(model, gpt):
    model.default(say("fine"))
    tools = [{"type": "function", "function": {"name": "lookup"}}]
    request = {"model": MODEL, "messages": [QUERY], "tools": tools, "service_tier": "flex"}
    with pytest.raises(openai.BadRequestError, match="use /v1/responses"):
        gpt.chat.completions.create(**request)
    assert gpt.chat.completions.create(**request, reasoning_effort="none").service_tier == "flex"


def test_the_offline_model_serves_it():
    tools = [{**LOOKUP, "name": "read_note"}]
    query = {"role": "user", "content": "Summarise a.md"}
    with offline_model() as model, openai.OpenAI(base_url=model.url, api_key="any") as gpt:
        asked, result = exchange(ask(gpt, query, tools=tools))
        last = ask(gpt, query, asked, {**result, "output": '"One. Two."'}, tools=tools)
    assert last.output_text == "a.md: One."
