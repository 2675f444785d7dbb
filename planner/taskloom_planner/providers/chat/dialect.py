"""The request fields that one model accepts: known beforehand, or learnt from its errors."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.failures import ErrorBody

SENT_BACK = (
    "reasoning_content",
    "reasoning_details",
    "reasoning",
    "extra_content",
    "thought_signature",
)
"""Reply fields that their provider needs back in the history. Other providers may refuse them."""

_SAMPLING = frozenset({"temperature", "top_p", "presence_penalty", "frequency_penalty"})
_OPTIONAL = _SAMPLING | {
    "parallel_tool_calls",
    "reasoning_effort",
    "response_format",
    "seed",
    "stream",
    "stream_options",
    "tool_choice",
    "top_k",
}
_REASONING_MODEL = re.compile(r"(^|/)(o\d|gpt-([5-9]|[1-9]\d(?!-turbo)))(?!.*chat)(\b|_)")
_UNSUPPORTED = re.compile(
    r"unsupported|unrecognized|unknown (field|name|param|arg)|unexpected|unavailable|deprecated"
    r"|(not|n't) (be )?(support|permit|allow|accept|available)|only \S+ is allowed|extra inputs"
    r"|may only be",
    re.IGNORECASE,
)
_CALL_IDS = {"mistral": r"[A-Za-z0-9]{9}", "openai": r".{1,40}", "azure": r".{1,40}"}


@dataclass(frozen=True)
class Dialect:
    refused: frozenset[str] = frozenset()
    """Fields to leave out."""
    call_id: str = r".+"
    """The pattern of valid tool call ids. Other ids, from another provider, are sent as a hash."""
    format_beside_tools: bool = False
    """Whether `response_format` may be sent with tools. On most servers it prevents tool calls."""
    user_after_tool: bool = True

    @classmethod
    def of(cls, endpoint: Endpoint) -> Self:
        by_openai = endpoint.provider in ("openai", "azure")
        refused = {"max_tokens"} if by_openai else set()
        if _REASONING_MODEL.search(endpoint.model):
            refused |= {"max_tokens", *_SAMPLING}
        if endpoint.provider == "mistral":
            refused.add("stream_options")
        call_id = _CALL_IDS.get(endpoint.provider or "", cls.call_id)
        return cls(frozenset(refused), call_id, by_openai, endpoint.provider != "mistral")

    @property
    def output_limit(self) -> str:
        return "max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"

    def without(self, names: Collection[str]) -> Self:
        return replace(self, refused=self.refused.union(names))

    def unsupported_fields(self, error_body: ErrorBody, sent: Collection[str]) -> set[str]:
        """The optional fields that the error calls unsupported, which a new request can omit."""
        if error_body.status not in (400, 422) or "invalid schema" in error_body.message.lower():
            return set()
        if not _UNSUPPORTED.search(f"{error_body.code} {error_body.message}"):
            return set()
        named = set(re.findall(r"\w+", error_body.param or error_body.message))
        candidates = _OPTIONAL.intersection(sent) | set(SENT_BACK)
        if "max_tokens" in sent:
            candidates |= {"max_tokens"}
        unsupported = (named & candidates) - self.refused
        # "stream" and "reasoning" are also ordinary words in a message, so they count only if no
        # other field is named.
        return unsupported - {"stream", "reasoning"} or unsupported
