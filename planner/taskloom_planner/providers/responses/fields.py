"""The settings in a Responses request: all but its input and its tools."""

import re
from collections.abc import Collection

from taskloom_contract.values import JsonObject
from taskloom_planner.providers import openai_cache, schemas
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.dialect import (
    NATIVE_BLOCKS,
    OUTPUT_SCHEMA,
    SAMPLING,
    named_as_unsupported,
)
from taskloom_planner.providers.failures import ErrorBody
from taskloom_planner.providers.loose_json import as_fields
from taskloom_planner.providers.wire import nested

CHAT_ONLY = frozenset({
    "audio", "frequency_penalty", "function_call", "functions", "logit_bias", "logprobs",
    "modalities", "prediction", "presence_penalty", "seed", "stop", "web_search_options",
})  # fmt: skip

_TRANSLATED = frozenset({
    "max_completion_tokens", "max_tokens", "reasoning_effort", "response_format", "tool_choice",
    "verbosity",
})  # fmt: skip
_OPTIONAL = SAMPLING | openai_cache.FIELDS | {
    "include", "parallel_tool_calls", "store", "stream", "tool_choice",
}  # fmt: skip
_LEAST_OUTPUT_TOKENS = 16
_BAD_REASONING = re.compile(
    r"encrypted[ _]content|item with id .* not found|of type '\w+' was provided without",
    re.IGNORECASE,
)


def settings(call: Call, *, has_tools: bool) -> JsonObject:
    llm, dialect, request = call.llm, call.dialect, call.request
    fields: JsonObject = {"model": dialect.model, "store": False}
    if (temperature := call.temperature) is not None:
        fields["temperature"] = temperature
    if llm.max_output_tokens:
        fields["max_output_tokens"] = max(llm.max_output_tokens, _LEAST_OUTPUT_TOKENS)
    if call.streams:
        fields["stream"] = True
    if llm.params:
        _add_params(fields, llm.params, drop_chat_only=llm.api is None)
    if dialect.reasons or "reasoning" in fields:
        also, wanted = fields.get("include"), "reasoning.encrypted_content"
        others = [name for name in also if name != wanted] if isinstance(also, list) else []
        fields["include"] = [*others, wanted]
    if not has_tools:
        fields.pop("parallel_tool_calls", None)
        fields.pop("tool_choice", None)
    elif request.tool_choice != "auto":
        fields["tool_choice"] = request.tool_choice
    if call.output_schema and (schema := schemas.openai_format(call.output_schema)):
        named = {"type": "json_schema", "name": "answer", "schema": schema, "strict": False}
        nested(fields, "text", format=named)
    if call.tier == "flex":
        fields["service_tier"] = "flex"
    elif call.tier == "background":
        # Without `store`, the reply would be gone ten minutes after it is ready.
        fields |= {"background": True, "store": True}
        if llm.completion_window != "soonest":
            nested(fields, "background_options", completion_window=llm.completion_window)
    return fields


def refused_fields(error: ErrorBody, sent: Collection[str]) -> set[str]:
    if error.status in (400, 404) and _BAD_REASONING.search(f"{error.code} {error.message}"):
        return {"include"} if error.param == "include" else {NATIVE_BLOCKS}
    if error.status == 400 and error.param.startswith("text.format"):
        return {OUTPUT_SCHEMA}
    return named_as_unsupported(error, _OPTIONAL.intersection(sent))


def _add_params(fields: JsonObject, params: JsonObject, *, drop_chat_only: bool) -> None:
    """Those that are written for chat completions are translated, after all others."""
    translated = {name: value for name, value in params.items() if name in _TRANSLATED}
    dropped = {"stream_options", *translated, *(CHAT_ONLY if drop_chat_only else ())}
    fields |= {name: value for name, value in params.items() if name not in dropped}
    for name, value in translated.items():
        given = as_fields(value)
        if name == "reasoning_effort":
            nested(fields, "reasoning", effort=value)
        elif name == "verbosity":
            nested(fields, "text", verbosity=value)
        elif name == "response_format":
            inner = as_fields(given.get("json_schema"))
            nested(fields, "text", format={"type": given.get("type"), **inner})
        elif name == "tool_choice":
            function = as_fields(given.get("function"))
            fields[name] = {"type": "function", **function} if function else value
        else:
            is_low = isinstance(value, int) and value < _LEAST_OUTPUT_TOKENS
            fields["max_output_tokens"] = _LEAST_OUTPUT_TOKENS if is_low else value
