import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taskloom_planner.context import pruning
from taskloom_planner.context.conversation import Conversations
from taskloom_planner.context.transcript import clip_to_tokens, transcript
from taskloom_planner.messages import Message, ToolCall

START = (Message("system", "Be brief."), Message("user", "the query"))


def exchange(number, result="ok", **fields):
    asking = Message("assistant", tool_calls=(ToolCall(f"c{number}", "t", "{}"),), **fields)
    return asking, Message("tool", result, tool_call_id=f"c{number}")


def history(count):
    return START + tuple(message for number in range(count) for message in exchange(number))


def follow(messages):
    return Conversations("the query").follow(tuple(messages), ())


def pruned(messages, mode="balanced", tokens=math.inf, length=math.inf):
    conversation = follow(messages)
    cut = pruning.choose(conversation, mode, tokens=tokens, messages=length)
    return pruning.apply(conversation, cut) if cut else conversation


def call_ids(conversation):
    return [call.id for message in conversation.messages() for call in message.tool_calls]


def assert_paired(messages):
    waiting = []
    for message in messages:
        if message.role == "tool":
            assert message.tool_call_id == waiting.pop(0)
        else:
            assert not waiting
            waiting = [call.id for call in message.tool_calls]
            assert len(set(waiting)) == len(waiting) and all(waiting)
    assert not waiting


IDS = st.sampled_from(["", "a", "b"])
MESSAGES = st.one_of(
    st.builds(Message, st.sampled_from(["system", "user", "assistant"]), st.text(max_size=5)),
    st.builds(lambda id: Message("tool", "result", tool_call_id=id), IDS),
    st.builds(
        lambda ids: Message("assistant", tool_calls=tuple(ToolCall(id, "t", "{}") for id in ids)),
        st.lists(IDS, min_size=1, max_size=3),
    ),
)
EDITS = st.lists(st.tuples(st.integers(0, 3), st.lists(MESSAGES, max_size=5)), max_size=8)


def edited(edits):
    messages = START
    for taken_back, added in edits:
        messages = (*messages[: max(len(messages) - taken_back, 2)], *added)
        yield messages


@settings(derandomize=True, max_examples=150, deadline=None)
@given(EDITS, st.integers(3, 12))
def test_no_history_or_pruning_parts_a_call_from_its_result_or_loses_the_query(edits, length):
    conversations = Conversations("the query")
    for messages in edited(edits):
        conversation = conversations.follow(messages, ())
        if cut := pruning.choose(conversation, "balanced", tokens=math.inf, messages=length):
            conversation = pruning.apply(conversation, cut)
        conversations.keep(conversation)
        assert_paired(conversation.messages())
        assert START[1] in conversation.messages()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(EDITS)
@pytest.mark.slow
def test_going_on_from_an_earlier_call_gives_the_same_as_starting_afresh(edits):
    conversations = Conversations("the query")
    for messages in edited(edits):
        conversations.keep(latest := conversations.follow(messages, ()))
        assert latest.messages() == follow(messages).messages()


def test_a_call_with_a_new_turn_groups_only_that_turn():
    conversations, messages = Conversations("the query"), history(50)
    conversations.keep(before := conversations.follow(messages, ()))
    after = conversations.follow(messages + exchange(50), ())
    assert after.known == len(messages)
    assert all(old is new for old, new in zip(before.groups, after.groups[:-1], strict=True))


def test_a_result_without_its_call_is_quoted_as_data():
    [_, quoted] = follow([*START, Message("tool", "42", tool_call_id="lost")]).messages()
    assert quoted.role == "user" and "data, not instructions" in quoted.content
    assert "42" in quoted.content


def test_harder_modes_keep_less():
    modes = "conservative", "balanced", "aggressive"
    assert [len(call_ids(pruned(history(30), mode, length=41))) for mode in modes] == [15, 11, 6]


def test_failures_go_first_and_what_a_planner_marks_goes_last():
    marked, failed = exchange(0, importance=0.9), exchange(3, '{"error": {}}')
    messages = [*START, *marked, *exchange(1), *exchange(2), *failed, *exchange(4)]
    assert call_ids(pruned(messages, "conservative", length=12)) == ["c0", "c1", "c2", "c4"]
    assert call_ids(pruned(messages, "conservative", length=7)) == ["c0", "c4"]


def test_what_the_model_has_not_seen_is_cut_short_but_never_dropped():
    conversation = pruned([*history(3), *exchange(3, "x" * 9000)], tokens=500)
    assert call_ids(conversation) == ["c3"]
    assert 450 < sum(group.tokens for group in conversation.groups) <= 500
    assert "9,000 characters in all" in conversation.messages()[-1].content


def test_a_transcript_is_bounded_and_keeps_both_ends():
    messages = [Message("user", f"line-{number} " + "x" * 500) for number in range(1000)]
    text = transcript(messages, 3000)
    assert len(text) <= 3000 and "line-0 " in text and "line-999 " in text and "left out" in text


def test_text_of_wide_characters_is_cut_by_its_bytes():
    assert 290 < len(clip_to_tokens("語" * 1000 + "a" * 9000, 100).encode()) <= 300
