"""A reply of the Messages API, whole and as events, and its errors."""

import json
from collections.abc import Iterator
from contextlib import suppress

from taskloom.testing import reasoning
from taskloom.testing.api import Json, Turn, named_events, stalled_pieces
from taskloom.testing.messages.requests import NAME
from taskloom.testing.prompt_cache import InputTokens

TOO_LONG = "prompt is too long: it exceeds the model's maximum"

_ERROR_TYPES = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}
_EMPTIED: dict[str, Json] = {
    "thinking": {"thinking": "", "signature": ""},
    "text": {"text": ""},
    "tool_use": {"input": {}},
}


def whole(turn: Turn, tokens: InputTokens) -> Json:
    written = tokens.written_by_ttl
    return {
        "id": f"msg_{turn.number}",
        "type": "message",
        "role": "assistant",
        "model": turn.native["model"],
        "content": list(_content(turn)),
        "stop_reason": "tool_use" if turn.calls else "end_turn",
        "stop_sequence": None,
        "usage": {
            "input_tokens": tokens.total - tokens.read - tokens.written,
            "cache_read_input_tokens": tokens.read,
            "cache_creation_input_tokens": tokens.written,
            "cache_creation": {
                f"ephemeral_{ttl}_input_tokens": written.get(ttl, 0) for ttl in ("5m", "1h")
            },
            "output_tokens": turn.output_tokens,
            "service_tier": "batch" if turn.via == "batch" else "standard",
        },
    }


def streamed(turn: Turn, whole: Json) -> tuple[str, str]:
    usage = {**whole["usage"], "output_tokens": 1}
    begun: Json = {**whole, "content": [], "stop_reason": None, "usage": usage}
    events: list[Json | None] = [{"type": "message_start", "message": begun}, {"type": "ping"}]
    arguments = (call["function"]["arguments"] for call in turn.calls)
    for index, block in enumerate(whole["content"]):
        empty = block | _EMPTIED[block["type"]]
        events.append({"type": "content_block_start", "index": index, "content_block": empty})
        events += [
            delta and {"type": "content_block_delta", "index": index, "delta": delta}
            for delta in _deltas(turn, block, arguments)
        ]
        events.append({"type": "content_block_stop", "index": index})
    ending = {"stop_reason": whole["stop_reason"], "stop_sequence": None}
    output = {"output_tokens": turn.output_tokens}
    events += [
        {"type": "message_delta", "delta": ending, "usage": output},
        {"type": "message_stop"},
    ]
    return named_events(events)


def error(status: int, message: str, code: str) -> Json:
    kind = _ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
    return {"type": "error", "error": {"type": kind, "message": message}, "request_id": None}


def _content(turn: Turn) -> Iterator[Json]:
    if thought := turn.reply.think:
        yield {"type": "thinking", "thinking": thought, "signature": reasoning.seal(NAME, thought)}
    if turn.reply.text:
        yield {"type": "text", "text": turn.reply.text}
    for call in turn.calls:
        name, arguments = call["function"]["name"], call["function"]["arguments"]
        yield {"type": "tool_use", "id": call["id"], "name": name, "input": _input(arguments)}


def _input(arguments: str) -> Json:
    """A whole reply has only objects, so other arguments arrive as an empty one."""
    with suppress(ValueError):
        if isinstance(value := json.loads(arguments), dict):
            return value
    return {}


def _deltas(turn: Turn, block: Json, arguments: Iterator[str]) -> Iterator[Json | None]:
    if block["type"] == "thinking":
        yield {"type": "thinking_delta", "thinking": block["thinking"]}
        yield {"type": "signature_delta", "signature": block["signature"]}
    elif block["type"] == "tool_use":
        yield {"type": "input_json_delta", "partial_json": ""}
        yield {"type": "input_json_delta", "partial_json": next(arguments)}
    else:
        for piece in stalled_pieces(block["text"], turn.reply.stalls_at):
            yield {"type": "text_delta", "text": piece} if piece else None
