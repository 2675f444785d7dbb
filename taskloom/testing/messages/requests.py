"""A request to the Messages API: what is refused, and its chat form."""

import json
import re
from itertools import groupby

from taskloom.testing import reasoning
from taskloom.testing.api import Json, Turn, check_fields, require
from taskloom.testing.conversation import Message, content_of, tool_call
from taskloom.testing.prompt_cache import Block, InputTokens, PromptCache, without
from taskloom.testing.steps import Request

NAME = "messages"

_SAMPLING = {"temperature", "top_k", "top_p"}
FIELDS = _SAMPLING | {
    "cache_control", "container", "context_management", "diagnostics", "inference_geo",
    "max_tokens", "mcp_servers", "messages", "metadata", "model", "output_config", "service_tier",
    "speed", "stop_sequences", "stream", "system", "thinking", "tool_choice", "tools",
}  # fmt: skip
_BLOCK_FIELDS = {
    "text": (("text",), ("cache_control", "citations")),
    "tool_use": (("id", "name", "input"), ("cache_control", "caller", "toolset_name")),
    "tool_result": (("tool_use_id",), ("cache_control", "content", "is_error", "toolset_name")),
    "thinking": (("thinking", "signature"), ()),
    "redacted_thinking": (("data",), ()),
}
_CHAT_PARTS = ("image_url", "input_audio", "file")
_TOOL_ID = re.compile(r"[A-Za-z0-9_-]+")
_SINCE_4_7 = re.compile(r"claude-[a-z]+-(4-[7-9]|[5-9])\b")
_MAX_MARKS = 4


def read(native: Json) -> Request:
    _check_options(native)
    request: Request = {"model": native["model"], "messages": _messages(native)}
    request |= {k: native[k] for k in ("stream", "temperature", "max_tokens") if k in native}
    if own := [t for t in native.get("tools") or () if t.get("type") in (None, "custom")]:
        request["tools"] = [_chat_tool(tool) for tool in own]
    if choice := native.get("tool_choice"):
        request["tool_choice"] = _chat_choice(choice, native)
    if form := (native.get("output_config") or {}).get("format"):
        check_fields(form, "output_config.format.", ("type", "schema"), ())
        schema = {"name": "output", "schema": form["schema"]}
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    ttls = [ttl for _, _, ttl in _marked_blocks(native) if ttl]
    require(len(ttls) <= _MAX_MARKS, "A maximum of 4 blocks with cache_control may be provided.")
    require(set(ttls) <= {"1h", "5m"}, "cache_control.ttl: Input should be '5m' or '1h'")
    require(ttls == sorted(ttls), "A ttl='1h' cache_control must not come after a ttl='5m' one.")
    reasoning.check_returned(NAME, native["model"], request["messages"])
    return request


def count(turn: Turn, cache: PromptCache) -> InputTokens:
    return cache.anthropic(turn.native, _marked_blocks(turn.native))


def _check_options(native: Json) -> None:
    check_fields(native, "", ("model", "max_tokens", "messages"), FIELDS)
    require(
        native.get("service_tier", "auto") in ("auto", "standard_only"),
        "service_tier: Input should be 'auto' or 'standard_only'",
    )
    if _SINCE_4_7.match(native["model"]):
        require(
            native.get("temperature", 1) == 1 and not {"top_k", "top_p"} & native.keys(),
            "`temperature`, `top_k` and `top_p` are deprecated for this model.",
        )
    if (budget := (native.get("thinking") or {}).get("budget_tokens")) is not None:
        require(
            1024 <= budget < native["max_tokens"],
            "thinking.budget_tokens must be at least 1024, and less than max_tokens.",
        )


def _chat_tool(tool: Json) -> Json:
    for name in ("name", "input_schema"):
        require(name in tool, f"tools.{name}: Field required")
    schema = tool["input_schema"]
    require(
        schema.get("type") == "object" and not {"anyOf", "oneOf", "allOf"} & schema.keys(),
        "tools.input_schema must be an object, with no oneOf, allOf or anyOf at the top level.",
    )
    about = {key: tool[key] for key in ("name", "description") if key in tool}
    return {"type": "function", "function": {**about, "parameters": schema}}


def _chat_choice(choice: Json, native: Json) -> str | Json:
    require(isinstance(choice, dict), "tool_choice: Input should be an object")
    kind = choice["type"]
    if kind in ("auto", "none"):
        return str(kind)
    require(kind in ("any", "tool"), f"tool_choice.type: Invalid value {kind!r}")
    require(native.get("tools"), "tool_choice may only be specified while providing tools.")
    require(
        (native.get("thinking") or {}).get("type") != "enabled",
        "Thinking may not be enabled when tool_choice forces tool use.",
    )
    if kind == "any":
        return "required"
    return {"type": "function", "function": {"name": choice["name"]}}


def _blocks(content: str | list[Json] | None) -> list[Json]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}] if content else []
    return content or []


def _marked_blocks(native: Json) -> list[Block]:
    head = [*(native.get("tools") or ()), *_blocks(native.get("system"))]
    placed = [(block, "") for block in head]
    # A change to these options loses the cached messages, but not the tools or the system prompt.
    options = [native.get(key) for key in ("tool_choice", "thinking", "output_config")]
    for message in native["messages"]:
        context = f"{message['role']} {options}"
        placed += [(block, context) for block in _blocks(message["content"])]
    blocks = [Block(without(b, "cache_control"), context, _ttl(b)) for b, context in placed]
    if not blocks[-1].ttl:
        blocks[-1] = blocks[-1]._replace(ttl=_ttl(native))
    return blocks


def _ttl(marked: Json) -> str | None:
    mark = marked.get("cache_control")
    return mark.get("ttl", "5m") if mark else None


def _messages(native: Json) -> list[Message]:
    given = native["messages"]
    require(given and given[0]["role"] == "user", "messages: the first must have the role 'user'.")
    require(
        given[-1]["role"] != "assistant" or not _SINCE_4_7.match(native["model"]),
        "This model does not support prefill. The conversation must end with a user message.",
    )
    for at, message in enumerate(given):
        check_fields(message, f"messages.{at}.", ("role", "content"), ())
        require(message["content"], f"messages.{at}: all messages must have non-empty content.")
    system = _checked(native.get("system"))
    messages: list[Message] = [{"role": "system", "content": block["text"]} for block in system]
    # Messages in a row from one role are one turn.
    for role, turn in groupby(given, lambda message: message["role"]):
        require(role in ("user", "assistant", "system"), f"messages: Unexpected role {role!r}.")
        contents = [_checked(message["content"]) for message in turn]
        if role == "assistant":
            messages += map(_reply, contents)
        else:
            messages += _inputs(role, [block for content in contents for block in content])
    ids = [call["id"] for message in messages for call in message.get("tool_calls", ())]
    require(len(set(ids)) == len(ids), "messages: `tool_use` ids must be unique.")
    return messages


def _checked(content: str | list[Json] | None) -> list[Json]:
    blocks = _blocks(content)
    for block in blocks:
        kind = block["type"]
        require(kind not in _CHAT_PARTS, f"content: Input tag {kind!r} is not a content block.")
        if kind in _BLOCK_FIELDS:
            required, optional = _BLOCK_FIELDS[kind]
            check_fields(block, f"content.{kind}.", required, (*optional, "type"))
        if kind == "text":
            require(block["text"].strip(), "Text content blocks must contain non-whitespace text.")
    return blocks


def _reply(blocks: list[Json]) -> Message:
    text = "".join(block["text"] for block in blocks if block["type"] == "text")
    message: Message = {"role": "assistant", "content": text or None}
    for block in blocks:
        if block["type"] == "tool_use":
            require(_TOOL_ID.fullmatch(block["id"]), f"tool_use.id must match {_TOOL_ID.pattern}.")
            require(isinstance(block["input"], dict), "tool_use.input: Input should be an object")
            call = tool_call(block["id"], block["name"], json.dumps(block["input"]))
            message.setdefault("tool_calls", []).append(call)
        elif block["type"] == "thinking":
            thought, signature = block["thinking"], block["signature"]
            require(
                signature and not reasoning.is_forged(NAME, thought, signature),
                "Invalid `signature` in `thinking` block.",
            )
            require("thinking" in blocks[0]["type"], "The first block must be the `thinking` one.")
            message["reasoning"] = thought
    return message


def _inputs(role: str, blocks: list[Json]) -> list[Message]:
    """A chat message for each tool result, and for each text with the images around it."""
    messages: list[Message] = []
    for block in blocks:
        if block["type"] == "tool_result":
            parts = [_part(inner) for inner in _checked(block.get("content"))]
            require(
                parts or not block.get("is_error"), "A tool_result with is_error needs content."
            )
            messages.append(
                {"role": "tool", "tool_call_id": block["tool_use_id"], "content": parts}
            )
            continue
        earlier = messages[-1]["content"] if messages and messages[-1]["role"] == role else []
        if earlier and not (block["type"] == "text" and any("text" in part for part in earlier)):
            earlier.append(_part(block))
        else:
            messages.append({"role": role, "content": [_part(block)]})
    return [{**message, "content": content_of(message["content"])} for message in messages]


def _part(block: Json) -> Json:
    match block:
        case {"type": "text"}:
            return {"type": "text", "text": block["text"]}
        case {"type": "image", "source": {"type": "base64", "media_type": media, "data": data}}:
            return {"type": "image_url", "image_url": {"url": f"data:{media};base64,{data}"}}
        case {"type": "document", "source": {"type": "base64", "media_type": media, "data": data}}:
            require(
                media == "application/pdf", "document.source.media_type must be application/pdf"
            )
            file = {"filename": block.get("title"), "file_data": f"data:{media};base64,{data}"}
            return {"type": "file", "file": file}
        case {"type": "image", "source": {"type": "url", "url": url}}:
            return {"type": "image_url", "image_url": {"url": url}}
    return block
