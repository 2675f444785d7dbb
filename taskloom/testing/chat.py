"""OpenAI's chat completions API: what it refuses, and how it replies."""

import json
import re

from taskloom.testing.api import BadRequest, Json, Turn, pieces
from taskloom.testing.conversation import content_of
from taskloom.testing.prompt_cache import InputTokens, PromptCache, openai_blocks
from taskloom.testing.steps import Request

NAME = "chat"
TOO_LONG = "The maximum context length is exceeded."

_SINCE_5_6 = re.compile(r"gpt-(5\.[6-9]|[6-9])")


def read(native: Json) -> Request:
    model = native["model"]
    if _SINCE_5_6.match(model) and native.get("tools") and native.get("reasoning_effort") != "none":
        raise BadRequest(
            f"Function tools with reasoning_effort are not supported for {model} in "
            "/v1/chat/completions. To use function tools, use /v1/responses or set "
            "reasoning_effort to 'none'."
        )
    messages = [
        {**each, "content": content_of(each["content"])}
        if each["role"] == "system" and isinstance(each["content"], list)
        else each
        for each in native["messages"]
    ]
    return {**native, "messages": messages}


def count(turn: Turn, cache: PromptCache) -> InputTokens:
    native = turn.native
    if not _SINCE_5_6.match(native["model"]):
        return InputTokens(turn.size // 4)
    head = native.get("tools"), native.get("response_format")
    return cache.openai(native, openai_blocks(native, head, native["messages"]))


def whole(turn: Turn, tokens: InputTokens) -> Json:
    output = turn.output_tokens
    usage: Json = {
        "prompt_tokens": tokens.total,
        "completion_tokens": output,
        "total_tokens": tokens.total + output,
    }
    if _SINCE_5_6.match(turn.native["model"]):
        cached = {"cached_tokens": tokens.read, "cache_write_tokens": tokens.written}
        usage["prompt_tokens_details"] = cached
    message: Json = {"role": "assistant", "content": turn.reply.text}
    if turn.calls:
        message["tool_calls"] = turn.calls
    finish = "tool_calls" if turn.calls else "stop"
    choices = [{"index": 0, "message": message, "finish_reason": finish}]
    return {**_head(turn), "object": "chat.completion", "choices": choices, "usage": usage}


def streamed(turn: Turn, whole: Json) -> tuple[str, str]:
    head = {**_head(turn), "object": "chat.completion.chunk"}

    def event(**fields: object) -> str:
        return f"data: {json.dumps({**head, **fields})}\n\n"

    def delta(finish_reason: str | None = None, **fields: object) -> str:
        return event(choices=[{"index": 0, "delta": fields, "finish_reason": finish_reason}])

    def words(part: str) -> str:
        return "".join(delta(content=piece) for piece in pieces(part))

    text, cut = turn.reply.text or "", turn.reply.stalls_at or 0
    rest = [words(text[cut:])]
    rest += [delta(tool_calls=[{"index": index, **call}]) for index, call in enumerate(turn.calls)]
    rest.append(delta(whole["choices"][0]["finish_reason"]))
    if (turn.native.get("stream_options") or {}).get("include_usage"):
        rest.append(event(choices=[], usage=whole["usage"]))
    return delta(role="assistant") + words(text[:cut]), "".join(rest) + "data: [DONE]\n\n"


def error(status: int, message: str, code: str) -> Json:
    return {"error": {"message": message, "type": code, "code": code}}


def _head(turn: Turn) -> Json:
    head = {"id": "chatcmpl-scripted", "created": 0, "model": turn.native["model"]}
    if tier := turn.native.get("service_tier"):
        head["service_tier"] = "default" if tier == "auto" else tier
    return head
