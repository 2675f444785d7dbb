"""The settings in a Messages request: all but its system text, its messages and its tools."""

import re
from collections.abc import Collection

from taskloom_contract.values import Json, JsonObject
from taskloom_planner.providers import schemas
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.dialect import (
    FORCED_TOOLS,
    LARGE_OUTPUT,
    NATIVE_BLOCKS,
    OUTPUT_SCHEMA,
    SAMPLING,
    named_as_unsupported,
)
from taskloom_planner.providers.failures import ErrorBody
from taskloom_planner.providers.loose_json import as_count, as_fields
from taskloom_planner.providers.wire import nested

CHAT_ONLY = frozenset({
    "audio", "frequency_penalty", "function_call", "functions", "logit_bias", "logprobs",
    "modalities", "prediction", "presence_penalty", "response_format", "seed", "store",
    "top_logprobs", "verbosity", "web_search_options",
})  # fmt: skip
OUTPUT_TOKENS = 32_000
"""The API needs a limit. Only what the model writes is paid for."""

_SMALL_OUTPUT_TOKENS = 4096
_TRANSLATED = frozenset({
    "max_completion_tokens", "metadata", "parallel_tool_calls", "prompt_cache_key",
    "prompt_cache_retention", "reasoning_effort", "safety_identifier", "service_tier", "stop",
    "stream_options", "tool_choice", "user",
})  # fmt: skip
_EFFORT = "reasoning_effort"
_OPTIONAL = SAMPLING | {"cache_control", "stream"}
_CHOICES = {"required": "any", "none": "none", "auto": "auto"}
_REFUSALS = {
    NATIVE_BLOCKS: re.compile(r"signature|`(redacted_)?thinking` block|encrypted_(content|index)"),
    FORCED_TOOLS: re.compile(r"tool_choice"),
    OUTPUT_SCHEMA: re.compile(r"output_config(?!\.effort)|output.format|grammar|schema is too"),
    _EFFORT: re.compile(r"(not support|n't support|unsupported).{0,40}\beffort\b"),
    LARGE_OUTPUT: re.compile(r"max_tokens: \d+ >"),
}


def settings(call: Call, *, has_tools: bool) -> JsonObject:
    llm, dialect, request = call.llm, call.dialect, call.request
    fields: JsonObject = {"model": dialect.model}
    if (temperature := call.temperature) is not None:
        fields["temperature"] = min(temperature, 1)  # The top of this API's range.
    if llm.max_output_tokens:
        fields["max_tokens"] = llm.max_output_tokens
    if call.streams:
        fields["stream"] = True
    if llm.params:
        _add_params(fields, llm.params, dialect.refused)
    if "max_tokens" not in fields:
        most = _SMALL_OUTPUT_TOKENS if LARGE_OUTPUT in dialect.refused else OUTPUT_TOKENS
        thinking = as_fields(fields.get("thinking"))
        fields["max_tokens"] = most + as_count(thinking.get("budget_tokens"))
    # Where a call cannot be forced, the prompt asks for one, and a reply without one is refused.
    may_force = FORCED_TOOLS not in dialect.refused
    if not has_tools:
        fields.pop("tool_choice", None)
    elif request.tool_choice == "none":
        fields["tool_choice"] = {"type": "none"}
    elif request.tool_choice == "required" and may_force:
        nested(fields, "tool_choice", type="any")
    if call.output_schema and (schema := schemas.anthropic_format(call.output_schema)):
        nested(fields, "output_config", format={"type": "json_schema", "schema": schema})
    for name in dialect.refused:
        fields.pop(name, None)
    return fields


def refused_fields(error: ErrorBody, sent: Collection[str]) -> set[str]:
    named = named_as_unsupported(error, _OPTIONAL.intersection(sent))
    if named or error.status != 400:
        return named
    return {name for name, words in _REFUSALS.items() if words.search(error.message)}


def _add_params(fields: JsonObject, params: JsonObject, refused: Collection[str]) -> None:
    """Those that are written for chat completions are translated."""
    fields |= {name: value for name, value in params.items() if name not in _TRANSLATED}
    if limit := params.get("max_completion_tokens"):
        fields["max_tokens"] = limit
    if stop := params.get("stop"):
        fields["stop_sequences"] = stop if isinstance(stop, list) else [stop]
    if (effort := params.get(_EFFORT)) and _EFFORT not in refused:
        nested(fields, "output_config", effort="low" if effort in ("none", "minimal") else effort)
    own_user = as_fields(params.get("metadata")).get("user_id")
    if user := own_user or params.get("safety_identifier") or params.get("user"):
        fields["metadata"] = {"user_id": user}
    if tier := params.get("service_tier"):
        fields["service_tier"] = "auto" if tier in ("auto", "priority") else "standard_only"
    if choice := params.get("tool_choice"):
        fields["tool_choice"] = _tool_choice(choice)
    chosen = as_fields(fields.get("tool_choice")).get("type", "auto")
    if params.get("parallel_tool_calls") is False and chosen != "none":
        nested(fields, "tool_choice", type=chosen, disable_parallel_tool_use=True)


def _tool_choice(given: Json) -> Json:
    if isinstance(given, str):
        return {"type": _CHOICES.get(given, given)}
    function = as_fields(as_fields(given).get("function"))
    return {"type": "tool", "name": function.get("name")} if function else given
