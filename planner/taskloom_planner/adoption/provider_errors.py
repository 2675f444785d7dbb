"""What another SDK raises for a model's failure, as a `ProviderError`."""

from collections.abc import Iterator, Mapping

from taskloom_contract.values import clean_text, clip
from taskloom_planner.providers.endpoints import Endpoint
from taskloom_planner.providers.errors import Kind, ProviderError
from taskloom_planner.providers.failures import MAX_MESSAGE_CHARS, ErrorBody, cause_of, refusal

_KINDS: dict[str, Kind] = {
    "APITimeoutError": "timeout",
    "TimeoutException": "timeout",
    "TimeoutError": "timeout",
    "APIConnectionError": "network",
    "TransportError": "network",
    "ClientConnectionError": "network",
    "EndpointConnectionError": "network",
    "ConnectionError": "network",
}
"""By the names of their classes, so that no SDK is imported."""
_REMEDY = "See the settings of the agent's own model, and its provider's status."


def provider_error(error: BaseException, model: str) -> ProviderError | None:
    """`None` if the provider is not at fault."""
    causes = list(_causes(error))
    for cause in causes:
        if found := _answered(cause, model):
            return found
    for cause in causes:
        if kind := next(filter(None, (_KINDS.get(c.__name__) for c in type(cause).__mro__)), None):
            return ProviderError(kind, _said(model, f"could not be reached: {cause_of(cause)}"))
    return None


def _answered(error: BaseException, model: str) -> ProviderError | None:
    response, body = getattr(error, "response", None), getattr(error, "body", None)
    codes = (getattr(error, "status_code", None), getattr(error, "code", None))
    status = next((code for code in codes if isinstance(code, int) and 400 <= code < 600), None)
    if status is None and not isinstance(body, dict):  # An error inside a stream has only a body.
        return None
    read = ErrorBody.read(body or str(error), status)
    headers = getattr(error, "headers", None) or getattr(response, "headers", None)
    judged = refusal(
        Endpoint("", model, key="?"), read, headers if isinstance(headers, Mapping) else {}
    )
    return ProviderError(
        judged.kind,
        _said(model, f"answered {read.status}: {read.message}"),
        transient=judged.transient,
        retry_after=judged.retry_after,
    )


def _causes(error: BaseException | None, depth: int = 0) -> Iterator[BaseException]:
    """Of a group, as when every fallback has failed, the first counts most."""
    if error is not None and depth < 10:
        yield error
        for inner in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
            yield from _causes(inner, depth + 1)
        yield from _causes(error.__cause__, depth + 1)


def _said(model: str, what: str) -> str:
    what = clip(" ".join(clean_text(what).split()), MAX_MESSAGE_CHARS).rstrip(".: ")
    return f"The model {model!r} {what}. {_REMEDY}"
