"""Turning a provider's error response into a `ProviderError` with a kind and a remedy."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from taskloom_contract.resources import Usage
from taskloom_contract.retry_after import retry_after_s
from taskloom_contract.values import clean_text, clip
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import Kind, ProviderError
from taskloom_planner.providers.framing import load

MAX_MESSAGE_CHARS = 1000
MAX_RETRY_AFTER_S = 86_400.0
MAX_ERROR_BYTES = 100_000
NO_SUCH_TIER = "no_such_tier"
"""The code of the error for an endpoint that lacks the routes of a tier."""

_OVERFLOW = re.compile(
    r"context[ _](length|size|window|limit)|(prompt|input) (is )?too (long|large)|request too large"
    r"|too many (input )?tokens|maximum (prompt|model) length|input token count|model token limit"
    r"|reduce the length of the (messages|prompt)|`inputs` tokens \+"
)
_WINDOW = re.compile(
    r"(?:maximum (?:context|prompt|model) length(?: is| of)?|context (?:size|window|length)(?: is"
    r"| of)?|tokens allowed|token limit:?|tokens >|must be <=) \(?(\d[\d,]{2,10})"
    r"|(\d{3,9}) maximum context"
)
_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|balance|credits|funds)|credit balance|billing_(hard_limit|not_active)"
    r"|exceeded_current_quota|specified (api|workspace api) usage limits|spend_limit"
)
_BAD_KEY = re.compile(r"(invalid|incorrect|valid)[ _](x-)?api[ _-]key|api key (not valid|expired)")
_NO_MODEL = re.compile(
    r"model_not_found|deploymentnotfound|(invalid|unknown|no such)[ _]model|not a valid model"
    r"|\bmodel\b.{0,200}(not exist|not found|decommissioned)"
)
_TRY_AGAIN = re.compile(r"(?:try again|retry) (?:in|after) (?:(\d+)m)?(\d+(?:\.\d+)?) ?(ms|s)")
_BAD_GENERATION = re.compile(r"tool_use_failed|output_parse_failed|json_validate_failed")
_STATUS_OF_CODE = {
    "invalid_request_error": 400,
    "context_length_exceeded": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "insufficient_quota": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "model_not_found": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
}
_REFUSED_INPUT = re.compile(r"invalid_|image|policy|mismatch")
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")

_REMEDIES: dict[Kind, str] = {
    "missing_configuration": "Check the base URL, which usually ends in /v1.",
    "missing_key": "Set {key} in the environment of the worker, or of `app.run`'s script.",
    "refused_key": "Check {key}, and that it may use this model.",
    "unknown_model": "Check the model's name, and that this endpoint serves it.",
    "network": "Check the base URL, that the server is up, and any proxy.",
    "timeout": "Raise LLM(timeout_s=...) if the model is just slow.",
    "rate_limited": "Set LLM(requests_per_minute=..., tokens_per_minute=...) to your limits.",
    "context_overflow": "Set ContextLimits(max_tokens=...) below the model's window.",
    "empty": "If it keeps happening, reword the prompt or use another model.",
    "bad_reply": "If it keeps happening, simplify the tools and the output, or use another model.",
    "unsupported_tier": "Choose another `tier`, or a model and an `api` that have this one.",
    "truncated": "Raise LLM(max_output_tokens=...), or ask for a shorter answer.",
    "refused_request": "Change the request or the model's settings.",
    "provider": "If it lasts, see the provider's status, or add LLM(fallbacks=...).",
}


@dataclass(frozen=True)
class ErrorBody:
    """A provider's error, parsed from any of the formats that providers use."""

    status: int
    message: str
    code: str = ""
    param: str = ""
    window: int | None = None

    @property
    def has_no_route(self) -> bool:
        return self.status in (404, 405, 501) and "model" not in self.message.lower()

    @property
    def is_about_credit(self) -> bool:
        said = f"{self.code} {self.message}".lower()
        return self.status == 402 or (self.status < 500 and bool(_NO_CREDIT.search(said)))

    @classmethod
    def read(cls, body: object, status: int | None = None) -> Self:
        """Parse an error body. Omit `status` for an error inside a 200, which may name its own."""
        if isinstance(body, list) and body:
            body = body[0]
        error = body.get("error") or body if isinstance(body, dict) else body
        fields = error if isinstance(error, dict) else {}
        codes = [fields.get(name) for name in ("status_code", "code", "type", "status")]
        statuses = (_status_of(code) if isinstance(code, str) else code for code in codes)
        named = next((s for s in statuses if isinstance(s, int) and 400 <= s < 600), 500)
        param, window = fields.get("param"), fields.get("n_ctx")
        return cls(
            status or named,
            _message_of(error)[: 10 * MAX_MESSAGE_CHARS],
            " ".join(code for code in codes if isinstance(code, str)),
            param if isinstance(param, str) else "",
            window if isinstance(window, int) else None,
        )

    @classmethod
    def parse(cls, body: bytes, status: int) -> Self:
        try:
            return cls.read(load(body.strip().removeprefix(b"data:")), status)
        except ValueError:
            return cls.read(body.decode(errors="replace"), status)


def cause_of(error: BaseException) -> str:
    """The reason behind an SDK's "Connection error.", without URLs, which may hold a secret."""
    reason = str(error.__cause__ or error) or type(error).__name__
    return re.sub(r"\w+://\S+", "[URL]", reason)


def _status_of(code: str) -> int | None:
    return _STATUS_OF_CODE.get(code) or (400 if _REFUSED_INPUT.search(code) else None)


def _message_of(error: object, depth: int = 0) -> str:
    match error:
        case _ if depth > 5:
            return ""
        case {"loc": [*path], "msg": message}:
            return f"{'.'.join(map(str, path))}: {message}"
        case {"message": message, "metadata": {"raw": upstream}}:
            return f"{message}: {upstream}"
        case {"message": inner} | {"detail": inner}:
            return _message_of(inner, depth + 1)
        case [*several]:
            return "; ".join(_message_of(one, depth + 1) for one in several[:10])
    return str(error)


def failure(
    endpoint: Endpoint,
    kind: Kind,
    what: str,
    *,
    remedy: str | None = None,
    transient: bool | None = None,
    retry_after: float | None = None,
    usage: Usage | None = None,
    context_limit: int | None = None,
) -> ProviderError:
    """Build every error about an endpoint, in one place that masks the API key."""
    # A short key is a placeholder for a local server. Masking it would garble ordinary words.
    if len(endpoint.key) >= (16 if endpoint.key.isalpha() else 8):
        what = what.replace(endpoint.key, "[key]")
    what = clip(_CONTROLS.sub(" ", clean_text(what)).strip(), MAX_MESSAGE_CHARS).rstrip(".: ")
    remedy = remedy or _REMEDIES[kind].format(key=endpoint.key_source)
    return ProviderError(
        kind,
        f"The model {endpoint.model!r} at {endpoint.address} {what}. {remedy}",
        transient=transient,
        retry_after=retry_after,
        usage=usage,
        context_limit=context_limit,
    )


def refusal(
    endpoint: Endpoint,
    error_body: ErrorBody,
    headers: Mapping[str, str],
    usage: Usage | None = None,
) -> ProviderError:
    text = f"{error_body.code} {error_body.message}".lower()
    what = f"answered {error_body.status}: {error_body.message}"
    if error_body.is_about_credit:
        remedy = "Add credit or raise the quota with the provider."
        return failure(endpoint, "provider", what, remedy=remedy, transient=False, usage=usage)
    kind = _kind(error_body.status, text)
    return failure(
        endpoint,
        "missing_key" if kind == "refused_key" and not endpoint.key else kind,
        what,
        retry_after=_retry_after(headers, text),
        usage=usage,
        context_limit=error_body.window or _window(text) if kind == "context_overflow" else None,
    )


def _kind(status: int, text: str) -> Kind:
    if status == 429:
        # A request with more tokens than the limit for a minute fails however long it waits.
        return "context_overflow" if "request too large" in text else "rate_limited"
    if _BAD_GENERATION.search(text):
        return "bad_reply"
    if status == 413 or _OVERFLOW.search(text):
        return "context_overflow"
    # llama.cpp answers 500 for unsupported features, where a retry cannot help.
    if status == 500 and ("is not supported" in text or "--jinja" in text):
        return "refused_request"
    if status in (408, 504):
        return "timeout"
    if status in (409, 424, 425, 498, 499) or (status >= 500 and status != 501):
        return "provider"
    if _NO_MODEL.search(text) or (status == 404 and "model" in text):
        return "unknown_model"
    if status in (401, 403) or _BAD_KEY.search(text):
        return "refused_key"
    if status < 400 or status in (404, 405, 407, 501):
        return "missing_configuration"
    return "refused_request"


def _window(text: str) -> int | None:
    found = _WINDOW.search(text)
    return int((found[1] or found[2]).replace(",", "")) if found else None


def _retry_after(headers: Mapping[str, str], text: str) -> float | None:
    seconds = _asked_wait(headers, text)
    return None if math.isnan(seconds) else min(max(seconds, 0.0), MAX_RETRY_AFTER_S)


def _asked_wait(headers: Mapping[str, str], text: str) -> float:
    with suppress(ValueError):
        return float(headers.get("retry-after-ms", "")) / 1000
    if (seconds := retry_after_s(headers.get("retry-after", ""))) is not None:
        return seconds
    if said := _TRY_AGAIN.search(text):
        return 60 * float(said[1] or 0) + float(said[2]) / (1000 if said[3] == "ms" else 1)
    return math.nan
