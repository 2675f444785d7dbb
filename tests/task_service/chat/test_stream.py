from datetime import UTC, datetime

import pytest

from taskloom_contract.resources import Event
from taskloom_service.chat.stream import MessageStream


def parts(shows, *chunks):
    stream, at = MessageStream(shows), datetime.now(UTC)
    events = (
        Event(
            task_id="t", type="chunk", step="model:0", data={"channel": name, "text": text}, at=at
        )
        for name, text in chunks
    )
    return [part for event in events for part in stream.parts_for(event)]


def test_text_that_a_second_try_does_not_repeat_is_marked_as_withdrawn():
    sent = parts((), ("answer", "Yes, it"), ("reset", ""), ("answer", "Yes"), ("answer", " and no"))
    assert [part.get("delta") for part in sent] == [
        None,
        "Yes, it",
        "…\n\n",
        None,
        None,
        "Yes and no",
    ]
    assert sent[3]["providerMetadata"] == {"taskloom": {"withdrawn": True}}


@pytest.mark.parametrize(("shows", "deltas"), [((), []), (["reasoning"], ["thought"])])
def test_reasoning_is_shown_only_if_allowed_and_a_tools_text_never(shows, deltas):
    sent = parts(shows, ("reasoning", "thought"), ("tool", "output"))
    assert [part["delta"] for part in sent if "delta" in part] == deltas
