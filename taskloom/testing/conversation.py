"""A conversation in chat form, which is how scripts see the requests of every API."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from taskloom.testing.api import BadRequest, Json
from taskloom.testing.steps import Reply, Request

Message = dict[str, Any]

_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_CALL_ID = re.compile(r"call_s(\d+)_")
_REFERENCE = re.compile(r"\$\w+")


def text_of(message: Message) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part.get("text", "") for part in content)


def check(request: Request) -> None:
    """Raise `BadRequest` for a conversation that every provider refuses."""
    for tool in request.get("tools") or ():
        if "function" not in tool:
            raise BadRequest(f"Chat completions has no tool of the type {tool.get('type')!r}.")
        if not _TOOL_NAME.fullmatch(name := tool["function"]["name"]):
            raise BadRequest(f"The tool name {name!r} does not match {_TOOL_NAME.pattern}.")
    unanswered: set[str] = set()
    for message in request["messages"]:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered:
                raise BadRequest("A tool message answers no preceding tool call.")
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        else:
            unanswered = {call["id"] for call in message.get("tool_calls") or ()}
    if unanswered:
        raise BadRequest(f"These tool calls have no tool message: {sorted(unanswered)}.")


def replies_in(messages: Sequence[Message]) -> int:
    """Count the model's replies so far.

    Tool call ids contain the count, so it stays right after older messages are pruned.
    """
    later = 0
    for message in reversed(messages):
        if message["role"] == "assistant":
            calls = message.get("tool_calls")
            if calls and (numbered := _CALL_ID.match(calls[0]["id"])):
                return int(numbered[1]) + 1 + later
            later += 1
    return later


def content_of(parts: list[Json]) -> str | list[Json]:
    """A message's content: plain text, unless some part is not text."""
    if all(part["type"] == "text" for part in parts):
        return "".join(part["text"] for part in parts)
    return parts


def tool_call(call_id: str, name: str, arguments: str) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def tool_calls(reply: Reply, step: int, request: Request, id_suffix: str) -> list[Json]:
    return [
        tool_call(
            reply.call_id or f"call_s{step}_{position}{id_suffix}",
            use.name.replace(".", "_"),
            use.arguments
            if isinstance(use.arguments, str)
            else json.dumps(_resolve(use.arguments, request["messages"])),
        )
        for position, use in enumerate(reply.uses)
    ]


def unused_suffix(step: int, messages: Sequence[Message]) -> str:
    """What keeps this step's call ids apart from those of a session's earlier turns."""
    ids = [call["id"] for message in messages for call in message.get("tool_calls") or ()]
    return f"_{len(ids)}" if any(id_.startswith(f"call_s{step}_") for id_ in ids) else ""


def _resolve(value: object, messages: Sequence[Message]) -> object:
    match value:
        case Mapping():
            return {key: _resolve(item, messages) for key, item in value.items()}
        case list() | tuple():
            return [_resolve(item, messages) for item in value]
        case str() if _REFERENCE.fullmatch(value):
            field = re.compile(rf'"{value[1:]}":\s*("(?:[^"\\]|\\.)*")')
            for message in reversed(messages):
                if found := field.findall(text_of(message)):
                    return json.loads(found[-1])
    return value
