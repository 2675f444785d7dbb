"""Replies in the shapes that providers send."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taskloom_planner.messages import Message
from taskloom_planner.providers.chat.reply import ChatReader
from taskloom_planner.providers.chat.think_tags import ThinkTags
from taskloom_planner.providers.client import ModelRequest
from taskloom_planner.providers.framing import Framing
from tests.planner.providers.provider import (
    DROP,
    END,
    Raw,
    delta,
    document,
    event,
    stream,
    tool_call,
    whole,
)

seeded = settings(derandomize=True, deadline=None, database=None)
HI = delta(content="Hi")
THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}


@pytest.mark.parametrize("streamed", [True, False])
@pytest.mark.parametrize(
    "reply",
    [
        whole("Hi"),
        whole("Hi", finish="", refusal="", function_call={"name": "", "arguments": ""}),
        whole([{"type": "text", "text": "Hi"}], tool_calls=[]),
        stream(b": keep-alive\n\n", event({"choices": []}), HI),
        Raw([HI, delta("stop")]),
        Raw([HI, b"data: [DONE]"]),
        Raw([b"\xef\xbb\xbf", (HI + END).replace(b"\n", b"\r\n")]),
        Raw([(HI + END).replace(b"\n\n", b"\n").replace(b"data: ", b"data:")]),
        stream(b'data: {"choices":\ndata: [{"delta": {"content": "Hi"}}]}\n\n'),
        stream(HI, event({"choices": [{"message": {"content": "Hi"}}]})),
        Raw([b"\n \n", *whole("Hi").parts]),
        Raw([gzip.compress(HI + END)], headers={"Content-Encoding": "gzip"}),
        Raw([HI, END, DROP]),
    ],
)
async def test_an_answer_is_read_however_it_is_framed(ask, reply, streamed):
    assert (await ask(reply, stream=streamed)).message == Message("assistant", "Hi")


@pytest.mark.parametrize(
    "reply",
    [
        whole("Hi", reasoning="Hm"),
        whole("Hi", reasoning="Hm", reasoning_content="Hm"),
        whole("\n<think>Hm</think>\n\nHi"),
        whole([THINKING, {"type": "text", "text": "Hi"}]),
        stream(delta(content=[THINKING]), HI),
        stream(*(delta(content=letter) for letter in "<thought>Hm</thought> Hi")),
    ],
)
async def test_reasoning_is_apart_from_the_answer(ask, reply):
    chunks = {"answer": [], "reasoning": []}
    done = await ask(reply, on_chunk=lambda channel, text: chunks[channel].append(text))
    assert (done.message.content, done.reasoning) == ("Hi", "Hm")
    assert ["".join(pieces) for pieces in chunks.values()] == ["Hi", "Hm"]


@pytest.mark.parametrize("text", ["Use <think> and </think>.", "<b>bold</b>", "<thin"])
async def test_an_answer_may_speak_of_tags(ask, text):
    assert (await ask(whole(text))).message.content == text


def pieces(*calls):
    return stream(*(delta(tool_calls=[call]) for call in calls))


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (whole(tool_calls=[{"function": {"name": "a"}}]), [("", "a", "{}")]),
        (whole(tool_calls=[tool_call("a", {"k": 1}, id="1")]), [("1", "a", '{"k":1}')]),
        (whole(tool_calls=[tool_call("a", "{oops", id="1")] * 2), [("1", "a", "{oops")] * 2),
        (
            pieces(
                tool_call("a", "{", id="1", index=0),
                tool_call("b", "", id="2", index=1),
                tool_call(None, "}", index=0),
                tool_call("", "{}", id="", index=1),
            ),
            [("1", "a", "{}"), ("2", "b", "{}")],
        ),
        (pieces(*[tool_call("a", index=0)] * 2), [("", "a", "{}")] * 2),
        (pieces(tool_call("a", id="1"), tool_call("b")), [("1", "a", "{}"), ("", "b", "{}")]),
        (pieces(tool_call("a", "{", id="1"), tool_call("a", "}", id="1")), [("1", "a", "{}")]),
    ],
)
async def test_tool_calls_are_put_together(ask, reply, expected):
    calls = (await ask(reply)).message.tool_calls
    assert [(call.id, call.name, call.arguments) for call in calls] == expected


async def test_reasoning_and_signatures_are_sent_back(ask, provider):
    block = {"type": "reasoning.text", "index": 0}
    signed = {"google": {"thought_signature": "sig"}}
    reply = stream(
        delta(reasoning="H", reasoning_details=[{**block, "text": "H", "signature": ""}]),
        delta(reasoning="m", reasoning_details=[{**block, "text": "m"}]),
        delta(reasoning_details=[{**block, "signature": "s"}]),
        delta(tool_calls=[tool_call("a", id="1", extra_content=signed)]),
    )
    history = [(await ask(one)).message for one in (reply, whole("Hi", reasoning_content="So"))]
    await ask(request=ModelRequest(history))
    first, second = provider.bodies[-1]["messages"]
    assert first["reasoning_details"] == [{**block, "text": "Hm", "signature": "s"}]
    assert first["tool_calls"][0]["extra_content"] == signed
    assert second["reasoning_content"] == "So"


async def test_broken_text_is_made_storable(ask):
    chunks = []
    reply = stream(*(delta(content=text) for text in ("\ud83d", "\ude00", "\x00", "\udc00")))
    done = await ask(reply, on_chunk=lambda _, text: chunks.append(text.encode()))
    assert done.message.content == "😀\x00\ufffd" and len(chunks) == 4


@pytest.mark.parametrize(
    ("reply", "kind", "transient"),
    [
        (whole("Half an", finish="length"), "truncated", False),
        (whole(tool_calls=[tool_call("a", '{"k')], finish="length"), "truncated", False),
        (stream(HI, delta("error")).parts[:2], "provider", True),
        (whole(" \n"), "empty", True),
        (whole("<think>never closed"), "empty", True),
        (document({"choices": []}), "empty", True),
        (whole("Half", finish="content_filter"), "refused_request", False),
        (whole(refusal="I cannot"), "refused_request", False),
        ([HI], "network", True),
        ([HI, DROP], "network", True),
        ([HI, b'data: {"choices": [{"del'], "provider", True),
        (stream(HI, b"data: {broken\n\n"), "provider", True),
        (stream(HI, event({"error": {"message": "overloaded"}})), "provider", True),
        (stream(HI, event({"error": {"code": 429, "message": "slow"}})), "rate_limited", True),
        (stream(HI, b"event: error\ndata: it broke\n\n"), "provider", True),
        (stream(HI, b'error: {"code": 400, "message": "no"}\n\n'), "refused_request", False),
    ],
)
async def test_an_unfinished_reply_is_no_answer_but_is_paid_for(failure_of, reply, kind, transient):
    failure = await failure_of(Raw(reply) if isinstance(reply, list) else reply)
    assert (failure.kind, failure.transient) == (kind, transient)
    assert failure.usage.model_calls == 1 and failure.usage.input_tokens > 0


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (b"<html>Welcome</html>", "missing_configuration"),
        (b'{"hello": 1}', "missing_configuration"),
        (b'{"error": "upstream failed"}', "provider"),
        (b'{"choices": [', "provider"),
        (b"[" * 100_000, "provider"),
        (b": waiting\n\n", "provider"),
        (b"", "provider"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_a_200_without_a_completion_is_an_error(failure_of, body, kind):
    failure = await failure_of(Raw([body]))
    assert (failure.kind, failure.usage) == (kind, None)


async def test_an_endless_reply_meets_a_limit(failure_of, monkeypatch):
    monkeypatch.setattr("taskloom_planner.providers.request.MAX_BYTES", 1000)
    assert "more than 1,000 bytes" in (await failure_of(stream(HI * 100))).message


@seeded
@given(st.lists(st.integers(0, 400)))
def test_events_do_not_depend_on_where_the_bytes_are_cut(cuts):
    body = b": hi\r\n\r\n" + 'data: {"a": "é😀"}\r\n\r\n'.encode() * 10 + b"data: [DONE]\n\n"
    documents = []
    framing = Framing(documents.append)
    for start, end in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True):
        framing.feed(body[start:end])
    framing.close()
    assert documents == [{"a": "é😀"}] * 10 and framing.done and not framing.damaged


@seeded
@given(st.lists(st.sampled_from(["<think>", "</think>", "</", "<", "a", " "])).map("".join))
def test_tags_do_not_depend_on_where_the_text_is_cut(text):
    def sort(chunks):
        texts = {"answer": "", "reasoning": ""}
        tags = ThinkTags(lambda channel, text: texts.update({channel: texts[channel] + text}))
        for chunk in chunks:
            tags.feed(chunk)
        tags.close()
        return texts

    assert sort(text) == sort([text])


FIELDS = "content tool_calls function name arguments id index reasoning_details text thinking type"
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(FIELDS.split()), inner),
    max_leaves=12,
)


@seeded
@given(st.lists(ANY_JSON, max_size=3))
@pytest.mark.slow
def test_fields_of_any_type_still_give_text(parts):
    reader = ChatReader(None)
    for part in parts:
        for shape in (part, {"tool_calls": [part], "content": [part], "reasoning_details": [part]}):
            reader.take({"choices": [{"delta": shape, "finish_reason": part}], "usage": part})
    message = reader.message("any", {})
    texts = [
        message.content,
        *(call.id + call.name + call.arguments for call in message.tool_calls),
    ]
    assert all(isinstance(text, str) for text in texts)
