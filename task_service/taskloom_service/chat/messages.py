"""The AI SDK's messages: what a page sends, and a chat's turns as it shows them."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, Field

from taskloom_contract.resources import Task
from taskloom_contract.values import JsonObject, Key

ASKING = "asking-"
"""Before a turn's id, it is the id of the user's message in that turn."""


class Part(BaseModel):
    type: str
    text: str = ""
    url: str = ""
    filename: str | None = None


class Message(BaseModel):
    id: Key
    role: str
    parts: list[Part] = Field(max_length=1000)


class ChatRequest(BaseModel):
    """Only the last message is read. The earlier turns come from the session, not the page."""

    id: str = Field(pattern=r"^[^/\x00-\x1f\x7f]+$", max_length=200)
    """It is a part of other routes' paths."""
    messages: list[Message] = Field(min_length=1)
    trigger: Literal["submit-message", "regenerate-message"] = "submit-message"


class ShownMessage(BaseModel):
    id: str
    role: Literal["user", "assistant"]
    parts: list[JsonObject]


class History(BaseModel):
    session_id: str
    messages: list[ShownMessage]


def by_question(turns: Iterable[Task]) -> list[list[Task]]:
    """Each turn with its forks, oldest first. The last of them has the answer that counts."""
    lines: dict[str, list[Task]] = {}
    first_of: dict[str | None, str] = {}
    for turn in turns:
        first_of[turn.id] = first_of.get(turn.forked_from, turn.id)
        lines.setdefault(first_of[turn.id], []).append(turn)
    return list(lines.values())


def shown(turns: Iterable[Task]) -> list[ShownMessage]:
    """A follow-up turn has no message of the user: its query is Taskloom's own."""
    messages = []
    for first, *forks in by_question(turns):
        if not first.follows_up:
            asked: JsonObject = {"type": "text", "text": first.query or str(first.input or "")}
            messages.append(ShownMessage(id=ASKING + first.id, role="user", parts=[asked]))
        if (last := [first, *forks][-1]).status == "complete" and last.result:
            said: JsonObject = {"type": "text", "text": last.result.answer}
            messages.append(ShownMessage(id=last.id, role="assistant", parts=[said]))
    return messages
