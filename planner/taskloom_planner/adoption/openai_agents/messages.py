"""Between the items of the Responses API, which the SDK uses for all models, and messages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from taskloom_contract.values import JsonObject
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.messages import Message, ToolCall
from taskloom_planner.providers.wire import image_url, openai_file

Item = Mapping[str, Any]


def theirs(message: Message) -> Any:
    files: list[Item] = [
        {"type": "input_image", "image_url": image_url(i), "detail": "auto"} for i in message.images
    ]
    files += [{"type": "input_file", **openai_file(pdf)} for pdf in message.documents]
    content = (
        [{"type": "input_text", "text": message.content}, *files] if files else message.content
    )
    return {"role": "assistant" if message.role == "assistant" else "user", "content": content}


def output_of(reply: ModelReplied) -> list[JsonObject]:
    text: JsonObject = {
        "type": "message",
        "id": "",
        "role": "assistant",
        "status": "completed",
        "content": [{"type": "output_text", "text": reply.text, "annotations": []}],
    }
    calls: list[JsonObject] = [
        {
            "type": "function_call",
            "call_id": call.id,
            "name": call.name,
            "arguments": call.arguments,
        }
        for call in reply.tool_calls
    ]
    return calls if calls and not reply.text else [text, *calls]


def ours(items: Sequence[Item]) -> list[Message]:
    """A reply's text and calls are several items, and one message."""
    merged: list[Message] = []
    for message in _each(items):
        if merged and merged[-1].role == message.role == "assistant":
            last = merged.pop()
            calls = last.tool_calls + message.tool_calls
            message = replace(last, content=last.content + message.content, tool_calls=calls)
        merged.append(message)
    return merged


def reasoning_of(items: Sequence[Item]) -> str:
    thoughts = (item for item in items if item.get("type") == "reasoning")
    return "\n".join(_text(item.get("summary") or item.get("content")) for item in thoughts)


def _each(items: Sequence[Item]) -> Iterator[Message]:
    for item in items:
        if (kind := item.get("type", "message")) == "function_call":
            call = ToolCall(item["call_id"], item["name"], item["arguments"])
            yield Message("assistant", tool_calls=(call,))
        elif kind == "function_call_output":
            yield Message("tool", _text(item["output"]), tool_call_id=item["call_id"])
        elif kind == "message":
            role: Any = "system" if item["role"] == "developer" else item["role"]
            yield Message(role, _text(item.get("content")))


def _text(content: str | Sequence[Item] | None) -> str:
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or part.get("refusal") or "" for part in content or ())
