"""A model's reply as the journal and the cache keep it."""

import hashlib
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from taskloom_contract.values import Json, JsonObject, clean_text, clip
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.messages import Message, Reply, ToolCall
from taskloom_planner.providers.exchange import ModelRequest
from taskloom_planner.providers.llm import LLM

_SHOWN_MESSAGES = 20
_SHOWN_CHARS = 2000
_CACHED = ("text", "tool_calls", "reasoning", "extra", "model")
_OPAQUE = ("signature", "thought_signature", "data")
"""Ciphertext, in which a secret could only seem to be."""
_SHAPES_A_REPLY = {"model", "base_url", "temperature", "max_output_tokens", "params", "tool_mode"}


def stored(message: Message, reasoning: str, redactor: Redactor) -> JsonObject:
    data: JsonObject = {
        "text": redactor.text(message.content),
        "tool_calls": [_stored_call(call, redactor) for call in message.tool_calls],
        "reasoning": redactor.text(reasoning),
    }
    if message.extra:
        data["extra"] = _echoed(message.extra, redactor)
    return data


def restored(data: dict[str, Any]) -> Reply:
    calls = tuple(
        ToolCall(call["id"], call["name"], call["arguments"], call.get("extra", {}))
        for call in data["tool_calls"]
    )
    message = Message("assistant", data["text"], calls, extra=data.get("extra", {}))
    return Reply(message, data["reasoning"], data.get("output"))


def shown_prompt(new: Iterable[Message], redactor: Redactor) -> Json:
    """What a reader of the journal cannot find in its other records."""
    told = [message for message in new if message.role in ("system", "user")]
    if len(told) > _SHOWN_MESSAGES:
        told = [*told[:2], *told[2 - _SHOWN_MESSAGES :]]
    return [{"role": m.role, "content": _shown(m.content, redactor)} for m in told]


def cache_key(llm: LLM, request: ModelRequest) -> str:
    messages = [
        (m.role, clean_text(m.content), m.tool_calls, m.tool_call_id, m.images, m.extra)
        for m in request.messages
    ]
    endpoint = str(getattr(llm.client, "base_url", ""))
    settings = llm.model_dump(include=_SHAPES_A_REPLY)
    asked = (request.tools, request.tool_choice, request.output_schema)
    whole = to_json((settings, endpoint, messages, asked), bytes_mode="base64")
    return f"model:{hashlib.sha256(whole).hexdigest()}"


def cacheable(data: JsonObject) -> JsonObject:
    return {key: data[key] for key in _CACHED if key in data}


def _stored_call(call: ToolCall, redactor: Redactor) -> JsonObject:
    data: JsonObject = {
        "id": call.id,
        "name": redactor.text(call.name),
        "arguments": redactor.text(call.arguments),
    }
    if call.extra:
        data["extra"] = _echoed(call.extra, redactor)
    return data


def _echoed(value: Json, redactor: Redactor) -> Json:
    """A provider's own fields, redacted in such a way that it will still take them back."""
    if isinstance(value, dict):
        return {
            redactor.text(key): item if _is_opaque(key, item) else _echoed(item, redactor)
            for key, item in value.items()
        }
    if isinstance(value, list):
        # A signed block that has changed would be refused, whereas an absent one is not missed.
        pairs = ((item, _echoed(item, redactor)) for item in value)
        return [safe for item, safe in pairs if safe == item or not _is_signed(item)]
    return redactor.value(value)


def _is_opaque(key: str, value: Json) -> bool:
    return key in _OPAQUE and isinstance(value, str)


def _is_signed(block: Json) -> bool:
    return isinstance(block, dict) and bool(block.get("signature"))


def _shown(text: str, redactor: Redactor) -> str:
    # Redacted first, since a cut could leave the start of a secret that no longer looks like one.
    return clip(redactor.text(clean_text(text)), _SHOWN_CHARS)
