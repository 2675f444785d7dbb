"""The chat completions format: what a provider refuses, and how it replies."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from taskloom.testing.steps import Reply, Request

Message = dict[str, Any]

_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_CALL_ID = re.compile(r"call_s(\d+)_")
_REFERENCE = re.compile(r"\$\w+")
_CHUNK_CHARS = 7


class BadRequest(Exception):
    """The scripted model answers this request with a 400."""

    def __init__(self, message: str, code: str = "invalid_request_error") -> None:
        super().__init__(message)
        self.code = code


def text_of(message: Message) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part.get("text", "") for part in content)


def check(request: Request) -> None:
    """Raise `BadRequest` for a request that OpenAI would refuse."""
    for name in _offered(request):
        if not _TOOL_NAME.fullmatch(name):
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


def completion(reply: Reply, step: int, request: Request, size: int) -> tuple[str, str]:
    """The response body in two pieces: what is sent before `stall` waits, and the rest."""
    calls = _tool_calls(reply, step, request)
    text = reply.text or ""
    said = len(text) + sum(len(call["function"]["arguments"]) + 20 for call in calls)
    usage = {"prompt_tokens": size // 4, "completion_tokens": said // 4 + 1}
    usage["total_tokens"] = sum(usage.values())
    head = {"id": "chatcmpl-scripted", "created": 0, "model": request["model"]}
    finish = "tool_calls" if calls else "stop"
    if not request.get("stream"):
        message: Message = {"role": "assistant", "content": reply.text}
        if calls:
            message["tool_calls"] = calls
        choices = [{"index": 0, "message": message, "finish_reason": finish}]
        whole = {**head, "object": "chat.completion", "choices": choices, "usage": usage}
        return "", json.dumps(whole)

    def event(**fields: object) -> str:
        return f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', **fields})}\n\n"

    def delta(finish_reason: str | None = None, **fields: object) -> str:
        return event(choices=[{"index": 0, "delta": fields, "finish_reason": finish_reason}])

    def words(part: str) -> str:
        starts = range(0, len(part), _CHUNK_CHARS)
        return "".join(delta(content=part[at : at + _CHUNK_CHARS]) for at in starts)

    cut = reply.stalls_at or 0
    rest = [words(text[cut:])]
    rest += [delta(tool_calls=[{"index": index, **call}]) for index, call in enumerate(calls)]
    rest.append(delta(finish))
    if (request.get("stream_options") or {}).get("include_usage"):
        rest.append(event(choices=[], usage=usage))
    return delta(role="assistant") + words(text[:cut]), "".join(rest) + "data: [DONE]\n\n"


def _offered(request: Request) -> list[str]:
    return [tool["function"]["name"] for tool in request.get("tools") or ()]


def _tool_calls(reply: Reply, step: int, request: Request) -> list[Message]:
    return [
        {
            "id": reply.call_id or f"call_s{step}_{position}",
            "type": "function",
            "function": {
                "name": use.name.replace(".", "_"),
                "arguments": use.arguments
                if isinstance(use.arguments, str)
                else json.dumps(_resolve(use.arguments, request["messages"])),
            },
        }
        for position, use in enumerate(reply.uses)
    ]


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
