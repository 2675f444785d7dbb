import anthropic
import pytest
from anthropic.types.message_create_params import MessageCreateParamsStreaming

from taskloom.demo.offline import offline_model
from taskloom.testing import call, say, stall, until, use
from taskloom.testing.messages.requests import FIELDS

BASICS = {"model": "claude-sonnet-5", "max_tokens": 2000}
LOOKUP = {"name": "lookup", "input_schema": {"type": "object"}}
USE = {"type": "tool_use", "id": "c", "name": "lookup", "input": {}}
RESULT = {"type": "tool_result", "tool_use_id": "c", "content": "found"}


def text(words, **mark):
    return {"type": "text", "text": words, **mark}


def user(*blocks):
    return {"role": "user", "content": list(blocks)}


def assistant(*blocks):
    return {"role": "assistant", "content": list(blocks)}


def marked(ttl="5m"):
    return text("q", cache_control={"type": "ephemeral", "ttl": ttl})


QUERY = user(text("q"))


def ask(claude, *messages, streamed=False, **options):
    if not streamed:
        return claude.messages.create(**BASICS, messages=messages, **options)
    with claude.messages.stream(**BASICS, messages=messages, **options) as stream:
        return stream.get_final_message()


def exchange(reply, result="found"):
    answer = {**RESULT, "tool_use_id": reply.content[-1].id, "content": result}
    return assistant(*(block.to_dict() for block in reply.content)), user(answer)


@pytest.mark.parametrize("streamed", [False, True])
def test_a_script_sees_the_conversation_in_chat_form(model, claude, streamed):
    steps = call(use("lookup", key="a"), text="Looking.", think="Hm."), say("It is here.")
    script = model.script("q", *steps)
    options = {"tools": [LOOKUP], "system": "Be brief.", "streamed": streamed}
    query = user(text("A briefing."), text("q"))
    first = ask(claude, query, **options)
    assert (first.stop_reason, first.content[2].input) == ("tool_use", {"key": "a"})
    assert ask(claude, query, *exchange(first), **options).content[0].text == "It is here."
    request = script.requests[1]
    assert [(message["role"], message["content"]) for message in request["messages"]] == [
        ("system", "Be brief."),
        ("user", "A briefing."),
        ("user", "q"),
        ("assistant", "Looking."),
        ("tool", "found"),
    ]
    assert request["tools"][0]["function"]["name"] == "lookup"
    assert (request["via"], request["native"]["tools"]) == ("direct", [LOOKUP])


def test_an_image_stays_with_its_text(model, claude):
    script = model.script("q", say("A dot."))
    source = {"type": "base64", "media_type": "image/png", "data": "AAAA"}
    ask(claude, user(text("q"), {"type": "image", "source": source}))
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    assert script.requests[0]["messages"] == [user(text("q"), image)]


def test_thinking_must_come_back_unchanged(model, claude):
    model.script("q", call(use("lookup"), think="Hm."), say("done"))
    reply, result = exchange(ask(claude, QUERY))
    thinking, tool_use = reply["content"]
    with pytest.raises(anthropic.BadRequestError, match="without the reasoning"):
        ask(claude, QUERY, assistant(tool_use), result)
    with pytest.raises(anthropic.BadRequestError, match="Invalid `signature`"):
        ask(claude, QUERY, assistant({**thinking, "thinking": "Other."}, tool_use), result)


def test_a_later_turn_of_a_session_gets_other_call_ids(model, claude):
    model.script("q", call(use("lookup")), say("done"))
    history = [QUERY, *exchange(ask(claude, QUERY)), assistant(text("done")), QUERY]
    assert ask(claude, *history, *exchange(ask(claude, *history))).content[0].text == "done"


def test_a_stream_stalls(model, claude):
    model.script("q", stall("Half", " and the rest", gate="go"))
    with claude.messages.stream(**BASICS, messages=[QUERY]) as stream:
        assert next(stream.text_stream) == "Half"
        until(lambda: model.in_flight == 1)
        model.open("go")
        assert stream.get_final_text() == "Half and the rest"


def test_errors_have_anthropics_form(model, claude):
    model.script("q", say("fine", fail=[529, 429]))
    for kind in ("overloaded_error", "rate_limit_error"):
        with pytest.raises(anthropic.APIStatusError) as raised:
            ask(claude, QUERY)
        assert anthropic.types.ErrorResponse.model_validate(raised.value.body).error.type == kind
    model.context_chars = 10
    with pytest.raises(anthropic.BadRequestError, match="prompt is too long"):
        ask(claude, QUERY)


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"max_tokens": None}, "max_tokens: Field required"),
        ({"response_format": {}}, "response_format: Extra"),
        ({"temperature": 0}, "deprecated"),
        ({"service_tier": "flex"}, "service_tier"),
        ({"messages": [user(text(" "))]}, "non-whitespace"),
        ({"messages": [user()]}, "non-empty content"),
        ({"messages": [assistant(text("a")), QUERY]}, "the first must"),
        ({"messages": [QUERY, assistant(text("a"))]}, "prefill"),
        ({"messages": [QUERY, assistant(USE), user(text("a"), RESULT)]}, "no tool message"),
        ({"messages": [user(RESULT)]}, "answers no preceding"),
        ({"messages": [QUERY, assistant({**USE, "id": "a:0"}), QUERY]}, "id must match"),
        ({"messages": [QUERY, *[assistant(USE), user(RESULT)] * 2]}, "must be unique"),
        ({"messages": [user({"type": "image_url"})]}, "not a content block"),
        ({"messages": [user(*[marked()] * 5)]}, "maximum of 4"),
        ({"messages": [user(marked(), marked("1h"))]}, "must not come after"),
        ({"tools": [{"name": "lookup"}]}, "input_schema: Field required"),
        ({"tool_choice": {"type": "any"}}, "providing tools"),
        ({"thinking": {"type": "enabled", "budget_tokens": 2000}}, "less than max_tokens"),
    ],
)
def test_it_refuses_what_the_api_refuses(model, claude, body, refusal):
    model.default(say("fine"))
    with pytest.raises(anthropic.BadRequestError):
        ask(claude, QUERY, extra_body=body)
    assert refusal in model.refusals[0]


def test_it_takes_every_field_that_the_sdk_sends():
    headers = {"user_profile_id", "workspace_id"}
    assert set(MessageCreateParamsStreaming.__annotations__) - headers <= FIELDS


def test_the_offline_model_serves_it():
    tools, query = [{**LOOKUP, "name": "read_note"}], user(text("Summarise a.md"))
    with (
        offline_model() as model,
        anthropic.Anthropic(base_url=model.url.removesuffix("/v1"), api_key="any") as claude,
    ):
        first = ask(claude, query, tools=tools)
        last = ask(claude, query, *exchange(first, '"One. Two."'), tools=tools)
    assert last.content[0].text == "a.md: One."
