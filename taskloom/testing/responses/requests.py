"""A request to the Responses API: what is refused, and its chat form."""

import re
from typing import Any

from taskloom.testing import reasoning
from taskloom.testing.api import BadRequest, Json, Turn, check_fields, require
from taskloom.testing.conversation import Message, content_of, tool_call
from taskloom.testing.prompt_cache import InputTokens, PromptCache, openai_blocks, without
from taskloom.testing.steps import Request

NAME = "responses"

FIELDS = {
    "access_programs", "background", "background_options", "context_management", "conversation",
    "image", "include", "input", "instructions", "max_output_tokens", "max_tool_calls", "metadata",
    "model", "moderation", "parallel_tool_calls", "previous_response_id", "prompt",
    "prompt_cache_key", "prompt_cache_options", "prompt_cache_retention", "reasoning",
    "safety_identifier", "service_tier", "storage_routing", "store", "stream", "stream_options",
    "temperature", "text", "tool_choice", "tools", "top_logprobs", "top_p", "truncation", "user",
}  # fmt: skip
_ITEM_FIELDS = {
    "message": (("role", "content"), ("phase",)),
    "function_call": (("call_id", "name", "arguments"), ("caller", "namespace", "async")),
    "function_call_output": (("call_id", "output"), ("caller", "name", "namespace")),
    "reasoning": (("summary",), ("content", "encrypted_content")),
}
_ID_PREFIXES = {"message": "msg", "function_call": "fc", "reasoning": "rs"}
_BEFORE_5_6 = re.compile(r"gpt-([34]|5(?!\.[6-9]))|o\d")


def read(native: Json) -> Request:
    _check_options(native)
    request: Request = {"model": native["model"], "messages": _messages(native)}
    request |= {key: native[key] for key in ("stream", "temperature") if key in native}
    if functions := [tool for tool in native.get("tools") or () if tool["type"] == "function"]:
        request["tools"] = [_chat_tool(tool) for tool in functions]
    match native.get("tool_choice"):
        case {"type": "function", **named}:
            require("name" in named, "tool_choice.name: Field required")
            request["tool_choice"] = {"type": "function", "function": named}
        case str(choice):
            request["tool_choice"] = choice
    if (form := (native.get("text") or {}).get("format")) and form["type"] != "text":
        request["response_format"] = _chat_format(form)
    reasoning.check_returned(NAME, native["model"], request["messages"])
    return request


def count(turn: Turn, cache: PromptCache) -> InputTokens:
    native = turn.native
    head = native.get("tools"), (native.get("text") or {}).get("format"), native.get("instructions")
    return cache.openai(native, openai_blocks(native, head, _items(native)))


def _check_options(native: Json) -> None:
    check_fields(native, "", ("model", "input"), FIELDS)
    require(native["input"], "input must not be empty.")
    require(
        not native.get("previous_response_id") and not native.get("conversation"),
        "The scripted model keeps no conversations. Send the whole of it as `input`.",
    )
    require((native.get("max_output_tokens") or 16) >= 16, "max_output_tokens must be at least 16.")
    require(len(native.get("prompt_cache_key") or "") <= 64, "prompt_cache_key is too long.")
    require(
        "include_usage" not in (native.get("stream_options") or {}),
        "stream_options.include_usage: Extra inputs are not permitted",
    )
    if "prompt_cache_options" in native:
        _check_takes_breakpoints(native["model"])
    window = (native.get("background_options") or {}).get("completion_window", "soonest")
    require(window in ("soonest", "2h", "8h"), f"There is no completion window {window!r}.")
    is_standard = native.get("service_tier") in (None, "auto", "default")
    require(
        window == "soonest"
        or (native.get("background") and is_standard and not native.get("stream")),
        f"The completion window {window} needs background, standard processing and no stream.",
    )


def _check_takes_breakpoints(model: str) -> None:
    require(not _BEFORE_5_6.match(model), f"Prompt cache breakpoints are not supported on {model}.")


def _chat_tool(tool: Json) -> Json:
    require("name" in tool, "tools.name: Field required")
    _check_schema(tool.get("parameters"), tool["name"], bool(tool.get("strict")))
    return {"type": "function", "function": without(tool, "type")}


def _chat_format(form: Json) -> Json:
    if form["type"] != "json_schema":
        return form
    check_fields(form, "text.format.", ("type", "name", "schema"), ("strict", "description"))
    require(form["schema"].get("type") == "object", "text.format.schema must be an object.")
    _check_schema(form["schema"], form["name"], bool(form.get("strict")))
    return {"type": "json_schema", "json_schema": without(form, "type")}


def _check_schema(schema: Any, name: str, strict: bool) -> None:
    if not isinstance(schema, dict):
        return
    invalid = f"Invalid schema for {name!r}:"
    properties = schema.get("properties", {})
    require(schema.get("type") != "array" or "items" in schema, f"{invalid} array missing items.")
    if strict and schema.get("type") == "object":
        require(
            schema.get("additionalProperties") is False
            and set(schema.get("required", ())) == set(properties),
            f"{invalid} a strict object requires all its properties and allows no others.",
        )
    named = [*properties.values(), *schema.get("$defs", {}).values()]
    for inner in [*named, *schema.get("anyOf", ()), schema.get("items")]:
        _check_schema(inner, name, strict)


def _items(native: Json) -> list[Json]:
    given = native["input"]
    return [{"role": "user", "content": given}] if isinstance(given, str) else given


def _messages(native: Json) -> list[Message]:
    messages: list[Message] = []
    if instructions := native.get("instructions"):
        messages.append({"role": "system", "content": instructions})
    items = _items(native)
    for at, item in enumerate(items):
        kind, where = item.get("type", "message"), f"input[{at}]."
        if kind not in _ITEM_FIELDS:
            continue  # What a tool of the provider's own did.
        _check_item(item, kind, where)
        if kind == "function_call_output":
            content = _content(item["output"], "tool", where, native["model"])
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": content})
        elif kind == "function_call":
            call = tool_call(item["call_id"], item["name"], item["arguments"])
            _open_reply(messages).setdefault("tool_calls", []).append(call)
        elif kind == "reasoning":
            thought = _thought(item, items[at + 1 : at + 2], native)
            _open_reply(messages, unless_it_has="content")["reasoning"] = thought
        else:
            role = item["role"]
            content = _content(item["content"], role, where, native["model"])
            if role == "assistant":
                _open_reply(messages, unless_it_has="content")["content"] = content
            else:
                require(role in ("user", "system", "developer"), f"{where}role: Invalid value")
                role = role.replace("developer", "system")
                messages.append({"role": role, "content": content})
    return messages


def _check_item(item: Json, kind: str, where: str) -> None:
    required, optional = _ITEM_FIELDS[kind]
    check_fields(item, where, required, (*optional, "type", "id", "status"))
    prefix = _ID_PREFIXES.get(kind, "")
    require((item.get("id") or prefix).startswith(prefix), f"{where}id must begin with {prefix!r}.")
    require(0 < len(item.get("call_id", "-")) <= 64, f"{where}call_id takes 1 to 64 characters.")


def _open_reply(messages: list[Message], unless_it_has: str = "") -> Message:
    """The assistant's message that the next item belongs to."""
    if not messages or messages[-1]["role"] != "assistant" or messages[-1].get(unless_it_has):
        messages.append({"role": "assistant", "content": None})
    return messages[-1]


def _thought(item: Json, following: list[Json], native: Json) -> str:
    thought = "".join(part["text"] for part in item["summary"])
    if not (sealed := item.get("encrypted_content")) and native.get("store") is False:
        raise BadRequest(
            f"Item with id {item.get('id')!r} not found. Items are not persisted when `store` is "
            "set to false.",
            status=404,
        )
    if reasoning.is_forged(NAME, "", sealed or ""):
        raise BadRequest(
            "The encrypted content could not be verified.", "invalid_encrypted_content"
        )
    require(
        following and following[0].get("role", "assistant") == "assistant",
        f"Item {item.get('id')!r} of type 'reasoning' was provided without its required "
        "following item.",
    )
    return thought


def _content(content: str | list[Json], role: str, where: str, model: str) -> str | list[Json]:
    if isinstance(content, str):
        return content
    parts = []
    for part in content:
        kind = part["type"]
        is_output = kind in ("output_text", "refusal")
        require(
            is_output if role == "assistant" else kind.startswith("input_"),
            f"{where}content: Invalid value {kind!r} for the role {role}.",
        )
        if "prompt_cache_breakpoint" in part:
            _check_takes_breakpoints(model)
            require(
                not is_output, f"{where}prompt_cache_breakpoint: Extra inputs are not permitted"
            )
        if kind == "input_image":
            url = part.get("image_url") or part.get("file_id")
            require(isinstance(url, str), f"{where}image_url must be a string.")
            parts.append({"type": "image_url", "image_url": {"url": url}})
        elif kind == "input_file" and "file_data" in part:
            require("filename" in part, f"{where}Missing required parameter: 'filename'.")
            parts.append({"type": "file", "file": {k: part[k] for k in ("filename", "file_data")}})
        elif is_output or kind == "input_text":
            parts.append({"type": "text", "text": part["refusal" if kind == "refusal" else "text"]})
        else:
            parts.append(part)
    return content_of(parts)
