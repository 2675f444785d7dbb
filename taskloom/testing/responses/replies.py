"""A reply of the Responses API, whole and as events."""

import time
from collections.abc import Iterator

from taskloom.testing import reasoning
from taskloom.testing.api import Json, Turn, named_events, stalled_pieces
from taskloom.testing.prompt_cache import InputTokens
from taskloom.testing.responses.requests import NAME

_EMPTIED: dict[str, Json] = {
    "reasoning": {"summary": [], "encrypted_content": None},
    "message": {"content": [], "status": "in_progress"},
    "function_call": {"arguments": "", "status": "in_progress"},
}


def queued(turn: Turn) -> Json:
    """The response before it has any output."""
    native = turn.native
    tier = native.get("service_tier") or "auto"
    return {
        "id": f"resp_{turn.number}",
        "object": "response",
        "created_at": int(time.time()),
        "model": native["model"],
        "status": "queued",
        "output": [],
        "usage": None,
        "error": None,
        "incomplete_details": None,
        "tools": native.get("tools") or [],
        "tool_choice": native.get("tool_choice") or "auto",
        "parallel_tool_calls": native.get("parallel_tool_calls") is not False,
        "background": bool(native.get("background")),
        "service_tier": "default" if tier == "auto" else tier,
        "metadata": native.get("metadata") or {},
        **{key: native[key] for key in ("background_options",) if key in native},
    }


def whole(turn: Turn, tokens: InputTokens) -> Json:
    by_ttl = {f"ttl_{ttl}_tokens": tokens.written_by_ttl.get(ttl, 0) for ttl in ("30m", "12h")}
    usage = {
        "input_tokens": tokens.total,
        "input_tokens_details": {
            "cached_tokens": tokens.read,
            "cache_write_tokens": tokens.written,
            "cache_write_tokens_details": by_ttl,
        },
        "output_tokens": turn.output_tokens,
        "output_tokens_details": {"reasoning_tokens": turn.thought_tokens},
        "total_tokens": tokens.total + turn.output_tokens,
    }
    return {**queued(turn), "status": "completed", "output": list(_output(turn)), "usage": usage}


def streamed(turn: Turn, whole: Json) -> tuple[str, str]:
    begun: Json = {**whole, "status": "in_progress", "output": [], "usage": None}
    events: list[Json | None] = [_event("created", response=begun)]
    for index, item in enumerate(whole["output"]):
        empty = item | _EMPTIED[item["type"]]
        events.append(_event("output_item.added", output_index=index, item=empty))
        events += _item_events(turn, item, {"output_index": index, "item_id": item["id"]})
        events.append(_event("output_item.done", output_index=index, item=item))
    events.append(_event("completed", response=whole))
    for number, event in enumerate(filter(None, events)):
        event["sequence_number"] = number
    return named_events(events)


def _output(turn: Turn) -> Iterator[Json]:
    if thought := turn.reply.think:
        yield {
            "type": "reasoning",
            "id": f"rs_{turn.number}",
            "summary": [{"type": "summary_text", "text": thought}],
            # It stands without the summary, which a client may leave out.
            "encrypted_content": reasoning.seal(NAME, ""),
        }
    if turn.reply.text or not turn.calls:
        yield {
            "type": "message",
            "id": f"msg_{turn.number}",
            "role": "assistant",
            "status": "completed",
            "content": [{"type": "output_text", "text": turn.reply.text or "", "annotations": []}],
        }
    for position, call in enumerate(turn.calls):
        ids = {"id": f"fc_{turn.number}_{position}", "call_id": call["id"]}
        yield {"type": "function_call", **ids, "status": "completed", **call["function"]}


def _item_events(turn: Turn, item: Json, at: Json) -> Iterator[Json | None]:
    if item["type"] == "function_call":
        yield _event("function_call_arguments.delta", **at, delta=item["arguments"])
        yield _event("function_call_arguments.done", **at, arguments=item["arguments"])
    elif item["type"] == "reasoning":
        [part], at = item["summary"], {**at, "summary_index": 0}
        yield _event("reasoning_summary_part.added", **at, part={**part, "text": ""})
        yield _event("reasoning_summary_text.delta", **at, delta=part["text"])
        yield _event("reasoning_summary_text.done", **at, text=part["text"])
        yield _event("reasoning_summary_part.done", **at, part=part)
    else:
        [part], at = item["content"], {**at, "content_index": 0}
        yield _event("content_part.added", **at, part={**part, "text": ""})
        for piece in stalled_pieces(part["text"], turn.reply.stalls_at):
            yield _event("output_text.delta", **at, delta=piece, logprobs=[]) if piece else None
        yield _event("output_text.done", **at, text=part["text"], logprobs=[])
        yield _event("content_part.done", **at, part=part)


def _event(kind: str, **fields: object) -> Json:
    return {"type": f"response.{kind}", **fields}
