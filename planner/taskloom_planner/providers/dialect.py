"""The request fields that one model accepts: known beforehand, or learnt from its errors."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.failures import ErrorBody
from taskloom_planner.providers.llm import ApiName

SAMPLING = frozenset({"temperature", "top_p", "top_k", "presence_penalty", "frequency_penalty"})

# Names in `refused` for things that are no field of a request.
NATIVE_BLOCKS = "native blocks"
OUTPUT_SCHEMA = "output schema"
FORCED_TOOLS = "forced tool use"
LARGE_OUTPUT = "large output limit"
ABOUT_ONE_REQUEST = frozenset({NATIVE_BLOCKS, OUTPUT_SCHEMA})
"""Their refusal says nothing about the model, so other tasks still send them."""

_OPENAI_REASONING = re.compile(r"(^|/)(o\d|gpt-([5-9]|[1-9]\d(?!-turbo)))(?!.*chat)(\b|_)")
_CACHE_BREAKPOINTS = re.compile(r"(^|/)gpt-(5\.([6-9]|\d\d)|[6-9])")
_GEMINI_3 = re.compile(r"gemini-([3-9]|(flash|pro)(-lite)?-latest)", re.IGNORECASE)
# Their makers warn that they repeat themselves for ever at a temperature of 0.
_LOOPS_WHEN_COLD = re.compile(r"qwen-?[3-9]|qwq|deepseek-r1|kimi-k", re.IGNORECASE)
_UNSUPPORTED = re.compile(
    r"unsupported|unrecognized|unknown (field|name|param|arg)|unexpected|unavailable|deprecated"
    r"|(not|n't) (be )?(support|permit|allow|accept|available)|only \S+ is allowed|extra inputs"
    r"|may only be|cannot both be",
    re.IGNORECASE,
)
_CALL_IDS = {"mistral": r"[A-Za-z0-9]{9}", "openai": r".{1,40}", "azure": r".{1,40}"}
_CALL_IDS_OF_API = {"responses": r".{1,64}", "messages": r"[A-Za-z0-9_-]{1,128}"}


@dataclass(frozen=True)
class Dialect:
    api: ApiName
    model: str
    provider: str | None = None
    refused: frozenset[str] = frozenset()
    """Fields to leave out."""
    call_id: str = r".+"
    """The pattern of valid tool call ids. Other ids, from another provider, are sent as a hash."""
    default_temperature: bool = True
    """Whether `LLM`'s default of 0 is sent."""
    reasons: bool = False
    """It is one of OpenAI's reasoning models."""
    cache_breakpoints: bool = False
    """It caches only at breakpoints, as OpenAI's models do from gpt-5.6."""
    signs_calls: bool = False
    """It refuses a history with a tool call that has no thought signature."""

    @classmethod
    def of(cls, endpoint: Endpoint, api: ApiName = "chat") -> Self:
        model, provider = endpoint.model, endpoint.provider
        refused = set(SAMPLING) if (reasons := bool(_OPENAI_REASONING.search(model))) else set()
        if api == "chat" and (reasons or provider in ("openai", "azure")):
            refused.add("max_tokens")
        if provider == "mistral":
            refused.add("stream_options")
        if api == "chat" and provider == "anthropic":
            refused.add("response_format")  # Its compatibility layer takes only strict schemas.
        is_gemini_3 = bool(_GEMINI_3.search(model))
        return cls(
            api,
            model,
            provider,
            frozenset(refused),
            call_id=_CALL_IDS_OF_API.get(api) or _CALL_IDS.get(provider or "", cls.call_id),
            default_temperature=not (
                api == "messages" or is_gemini_3 or _LOOPS_WHEN_COLD.search(model)
            ),
            reasons=reasons,
            cache_breakpoints=bool(_CACHE_BREAKPOINTS.search(model)),
            signs_calls=is_gemini_3,
        )

    def without(self, names: Collection[str]) -> Self:
        return replace(self, refused=self.refused.union(names))


def named_as_unsupported(error: ErrorBody, candidates: Collection[str]) -> set[str]:
    """Those of these fields that the error calls unsupported."""
    if error.status not in (400, 422) or "invalid schema" in error.message.lower():
        return set()
    if not _UNSUPPORTED.search(f"{error.code} {error.message}"):
        return set()
    named = set(re.findall(r"\w+", error.param or error.message)).intersection(candidates)
    # These are also ordinary words in a message, so they count only if no other field is named.
    return named - {"stream", "reasoning", "include", "store", "thinking"} or named
