"""What an agent, a tenant or a job may spend and use."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Annotated, Literal, Self, TypedDict, Unpack

from pydantic import Field

from taskloom_contract.many import Many
from taskloom_contract.values import Frozen, Key

SideEffects = Literal["pure", "read", "write", "external", "stateful"]
MergeStrategy = Literal["append", "replace", "planner_gated", "human_gated"]

_Patterns = Annotated[frozenset[Key], Field(max_length=500)]


class BudgetFields(TypedDict, total=False):
    max_iters: int
    hop_budget: int | None
    token_budget: int | None
    cost_usd: float | None
    deadline_s: float | None


class Budget(Frozen):
    """Limits on one task's model turns, and on what it spends together with its descendants."""

    max_iters: int = Field(default=8, ge=1, le=1_000_000)
    """Model turns of the task alone. Retries, summaries and repairs do not count."""
    hop_budget: int | None = Field(default=None, ge=0, le=10**9)
    """Tool calls that run."""
    token_budget: int | None = Field(default=None, ge=0, le=10**15)
    """Input and output tokens of all model calls."""
    cost_usd: float | None = Field(default=None, ge=0, le=10**9)
    deadline_s: float | None = Field(default=None, gt=0, le=10**9)

    def updated(self, change: "Budget | None") -> Self:
        """This budget, with the fields that `change` sets explicitly."""
        return self.model_copy(update=change.model_dump(exclude_unset=True)) if change else self


class ToolPolicyFields(TypedDict, total=False):
    allowed_tools: Many[str]
    """By default `*`, which leaves out `write` and `external` tools: name each of those."""
    denied_tools: Many[str]
    required_tags: Many[str]
    """A tool must have all of these."""
    denied_tags: Many[str]
    """A tool must have none of these."""


class ToolPolicy(Frozen):
    """Which tools may be offered and run. Names are globs, and a denial wins."""

    allowed_tools: _Patterns = frozenset({"*"})
    denied_tools: _Patterns = frozenset()
    required_tags: _Patterns = frozenset()
    denied_tags: _Patterns = frozenset()

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[ToolPolicyFields]) -> None: ...

    def admits(self, name: str, tags: Collection[str] = ()) -> bool:
        """Whether a tool passes this policy. A `write` or `external` tool must also be named."""
        return (
            any(fnmatchcase(name, pattern) for pattern in self.allowed_tools)
            and not any(fnmatchcase(name, pattern) for pattern in self.denied_tools)
            and self.required_tags.issubset(tags)
            and self.denied_tags.isdisjoint(tags)
        )
