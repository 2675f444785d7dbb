"""How much of a conversation a request may carry."""

from typing import Literal, TypeAlias, TypedDict

from pydantic import Field

from taskloom_contract.values import Frozen

Pruning: TypeAlias = Literal["conservative", "balanced", "aggressive"]


class ContextLimitsFields(TypedDict, total=False):
    max_messages: int | None
    max_tokens: int | None
    pruning: Pruning
    summarize_every: int | None


class ContextLimits(Frozen):
    """With no limits, a task learns the model's window from the provider's first refusal."""

    max_messages: int | None = Field(default=None, ge=4, le=1_000_000)
    max_tokens: int | None = Field(default=None, ge=200, le=10**9)
    """The most tokens in a request, tool descriptions included. The estimate errs high."""
    pruning: Pruning = "balanced"
    """How far pruning shrinks the conversation: to 80, 60 or 35 per cent of the limit."""
    summarize_every: int | None = Field(default=None, ge=1, le=1_000_000)
    """Summarise what is pruned, with at least this many model turns between two summaries."""
