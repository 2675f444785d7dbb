"""How a call to a model fails."""

from typing import Literal

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Usage

Kind = Literal[
    "missing_configuration",
    "missing_key",
    "refused_key",
    "unknown_model",
    "network",
    "timeout",
    "rate_limited",
    "context_overflow",
    "empty",
    "bad_reply",
    "truncated",
    "unsupported_tier",
    "refused_request",
    "provider",
]

_OUTAGES: frozenset[Kind] = frozenset({"network", "timeout", "rate_limited", "provider"})
_BAD_LUCK: frozenset[Kind] = frozenset({"empty", "bad_reply"})


class ProviderError(TaskloomError):
    """A model call gave no usable reply. The message quotes the provider and gives the remedy."""

    status = 502

    def __init__(
        self,
        kind: Kind,
        message: str,
        *,
        transient: bool | None = None,
        retry_after: float | None = None,
        usage: Usage | None = None,
        context_limit: int | None = None,
    ) -> None:
        super().__init__(message, code=kind)
        self.kind = kind
        self.transient = kind in _OUTAGES | _BAD_LUCK if transient is None else transient
        """Whether the failure is transient, so that the same request may succeed later."""
        self.retry_after = retry_after
        """How many seconds the provider asked to wait before a retry."""
        self.usage = usage
        """What the call cost although it failed."""
        self.context_limit = context_limit
        """The model's window in tokens, where the provider names it."""

    @property
    def is_outage(self) -> bool:
        """Whether waiting may help. A model that keeps replying badly is not down."""
        return self.transient and self.kind not in _BAD_LUCK

    @property
    def allows_fallback(self) -> bool:
        """It does unless the request or the settings are at fault, which their owner must see."""
        return self.transient or self.kind in ("unknown_model", "provider")
