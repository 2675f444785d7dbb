"""Between LangChain's messages and Taskloom's."""

import base64
from contextlib import suppress
from typing import Any

from langchain_core import messages as lc
from pydantic_core import from_json, to_json

from taskloom_contract.values import Json, JsonObject, plain
from taskloom_planner.adoption.model_steps import Answer
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.messages import Message, ToolCall
from taskloom_planner.providers.exchange import Counts
from taskloom_planner.providers.wire import encoded_image


def theirs(message: Message) -> lc.BaseMessage:
    if message.role == "assistant":
        return lc.AIMessage(message.content)
    files: list[Any] = [
        {"type": "image", "mime_type": kind, "base64": data}
        for kind, data in map(encoded_image, message.images)
    ]
    files += [
        {
            "type": "file",
            "mime_type": "application/pdf",
            "base64": base64.b64encode(content).decode(),
            "filename": name,
        }
        for name, content in message.documents
    ]
    text = message.content
    return lc.HumanMessage([{"type": "text", "text": text}, *files] if files else text)


def ours(message: lc.BaseMessage) -> Message:
    text = str(message.text)
    if isinstance(message, lc.AIMessage):
        calls = [
            ToolCall(c["id"] or "", c["name"], to_json(c["args"]).decode())
            for c in message.tool_calls
        ]
        calls += [
            ToolCall(c["id"] or "", c["name"] or "", c["args"] or "")
            for c in message.invalid_tool_calls
        ]
        return Message("assistant", text, tuple(calls))
    if isinstance(message, lc.ToolMessage):
        return Message("tool", text, tool_call_id=message.tool_call_id)
    return Message("system" if isinstance(message, lc.SystemMessage) else "user", text)


def reasoning_of(message: lc.BaseMessage) -> str:
    if isinstance(message.content, str) and not message.additional_kwargs:
        return ""
    return "".join(
        b.get("reasoning", "") for b in message.content_blocks if b["type"] == "reasoning"
    )


def answer_of(message: lc.AIMessage) -> Answer:
    used: Any = message.usage_metadata or {}
    cached = used.get("input_token_details", {})
    long = cached.get("ephemeral_1h_input_tokens") or 0
    counts = Counts(
        used.get("input_tokens", 0),
        used.get("output_tokens", 0),
        cache_read=cached.get("cache_read") or 0,
        cache_write=cached.get("cache_creation")
        or long + (cached.get("ephemeral_5m_input_tokens") or 0),
        long_cache_write=long,
    )
    kept: Json = plain(message.model_dump(exclude_defaults=True))
    model = message.response_metadata.get("model_name")
    return Answer(ours(message), reasoning_of(message), counts, kept, model)


def reply_of(reply: ModelReplied) -> lc.AIMessage:
    if isinstance(reply.kept, dict):
        return lc.AIMessage.model_validate(reply.kept)
    return with_calls(
        lc.AIMessage(reply.text), [(c.id, c.name, c.arguments) for c in reply.tool_calls]
    )


def with_calls(message: lc.AIMessage, calls: list[tuple[str, str, str]]) -> lc.AIMessage:
    """Each is an id, a name and arguments. LangChain would complete those that were cut off."""
    message.tool_calls, message.invalid_tool_calls = [], []
    for call_id, name, text in calls:
        if (args := decoded(text)) is None:
            message.invalid_tool_calls.append(
                {
                    "type": "invalid_tool_call",
                    "id": call_id,
                    "name": name,
                    "args": text,
                    "error": None,
                }
            )
        else:
            message.tool_calls.append(
                {"type": "tool_call", "id": call_id, "name": name, "args": args}
            )
    return message


def decoded(arguments: str) -> JsonObject | None:
    with suppress(ValueError):
        if isinstance(args := from_json(arguments or "{}"), dict):
            return args
    return None
