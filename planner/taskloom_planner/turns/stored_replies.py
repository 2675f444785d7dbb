"""A model's reply as the journal and the cache keep it."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_json

from taskloom_contract.values import Json, JsonObject, clean_text, clip
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.records import ModelReplied, Record, ShownMessage, StoredCall
from taskloom_planner.messages import Message, Native, Reply, ToolCall
from taskloom_planner.providers.exchange import ModelRequest
from taskloom_planner.providers.llm import LLM

_SHOWN_MESSAGES = 20
_SHOWN_CHARS = 2000
_CACHED = {"text", "tool_calls", "reasoning", "extra", "native", "model"}
_OPAQUE = ("signature", "thought_signature", "data", "encrypted_content", "encrypted_index")
"""Ciphertext, in which a secret could only seem to be."""
_SHAPES_A_REPLY = {
    "api", "base_url", "max_output_tokens", "model", "params", "provider_tools", "temperature",
    "tool_mode",
}  # fmt: skip


def stored(message: Message, reasoning: str, redactor: Redactor) -> dict[str, Any]:
    """The fields of a `ModelReplied` that hold what the model wrote."""
    fields: dict[str, Any] = {
        "text": redactor.text(message.content),
        "tool_calls": tuple([_stored_call(call, redactor) for call in message.tool_calls]),
        "reasoning": redactor.text(reasoning),
    }
    if message.extra:
        fields["extra"] = echoed(message.extra, redactor)
    if native := message.native:
        blocks = echoed(list(native.blocks), redactor)
        fields["native"] = {"api": native.api, "model": native.model, "blocks": blocks}
    return fields


def restored(reply: ModelReplied) -> Reply:
    calls = tuple(ToolCall(c.id, c.name, c.arguments, c.extra or {}) for c in reply.tool_calls)
    kept = reply.native
    native = Native(kept.api, kept.model, kept.blocks) if kept else None
    message = Message("assistant", reply.text, calls, extra=reply.extra or {}, native=native)
    return Reply(message, reply.reasoning, reply.output)


def shown_prompt(new: Iterable[Message], redactor: Redactor) -> tuple[ShownMessage, ...]:
    """What a reader of the journal cannot find in its other records."""
    told = [message for message in new if message.role in ("system", "user")]
    if len(told) > _SHOWN_MESSAGES:
        told = [*told[:2], *told[2 - _SHOWN_MESSAGES :]]
    return tuple(ShownMessage(role=m.role, content=_shown(m.content, redactor)) for m in told)


def was_prompted_by(given: Sequence[Message], redactor: Redactor, record: Record) -> bool | None:
    """Whether the last user message that the record shows, if any, is the last of these."""
    if not isinstance(record, ModelReplied):
        return False
    told = [message.content for message in record.prompt if message.role == "user"]
    asked = [message.content for message in given if message.role == "user"]
    return told[-1] == _shown(asked[-1], redactor) if told and asked else None


def cache_key(llm: LLM, request: ModelRequest) -> str:
    messages = [
        (
            m.role,
            clean_text(m.content),
            m.tool_calls,
            m.tool_call_id,
            m.images,
            m.extra,
            *m.documents,
        )
        for m in request.messages
    ]
    endpoint = str(getattr(llm.client, "base_url", ""))
    settings = llm.model_dump(include=_SHAPES_A_REPLY)
    asked = (request.tools, request.tool_choice, request.output_schema)
    whole = to_json((settings, endpoint, messages, asked), bytes_mode="base64")
    return f"model:{hashlib.sha256(whole).hexdigest()}"


def cacheable(reply: ModelReplied) -> JsonObject:
    return reply.model_dump(mode="json", include=_CACHED, exclude_unset=True)


def _stored_call(call: ToolCall, redactor: Redactor) -> StoredCall:
    name, arguments = redactor.text(call.name), redactor.text(call.arguments)
    kept = StoredCall(id=call.id, name=name, arguments=arguments)
    return kept.changed(extra=echoed(call.extra, redactor)) if call.extra else kept


def echoed(value: Json, redactor: Redactor) -> Json:
    """A provider's own fields, redacted in such a way that it will still take them back."""
    if isinstance(value, dict):
        return {
            redactor.text(key): item if _is_opaque(key, item) else echoed(item, redactor)
            for key, item in value.items()
        }
    if isinstance(value, list):
        # A signed block that has changed would be refused, whereas an absent one is not missed.
        pairs = ((item, echoed(item, redactor)) for item in value)
        return [safe for item, safe in pairs if safe == item or not _is_signed(item)]
    return redactor.value(value)


def _is_opaque(key: str, value: Json) -> bool:
    return key in _OPAQUE and isinstance(value, str)


def _is_signed(block: Json) -> bool:
    return isinstance(block, dict) and bool(block.get("signature"))


def _shown(text: str, redactor: Redactor) -> str:
    # Redacted first, since a cut could leave the start of a secret that no longer looks like one.
    return clip(redactor.text(clean_text(text)), _SHOWN_CHARS)
