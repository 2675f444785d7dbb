"""What an agent, a tenant or a job may spend and use."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import Annotated, Literal, Self

from pydantic import Field

from taskloom_contract.values import Frozen, Key

SideEffects = Literal["pure", "read", "write", "external", "stateful"]
MergeStrategy = Literal["append", "replace", "planner_gated", "human_gated"]

_Patterns = Annotated[frozenset[Key], Field(max_length=500)]


class Budget(Frozen):
    """Limits on one task's model turns, and on what it spends together with its descendants."""

    max_iters: int = Field(default=8, ge=1, le=1_000_000)
    hop_budget: int | None = Field(default=None, ge=0, le=10**9)
    token_budget: int | None = Field(default=None, ge=0, le=10**15)
    cost_usd: float | None = Field(default=None, ge=0, le=10**9)
    deadline_s: float | None = Field(default=None, gt=0, le=10**9)

    def updated(self, change: "Budget | None") -> Self:
        """This budget, with the fields that `change` sets explicitly."""
        return self.model_copy(update=change.model_dump(exclude_unset=True)) if change else self


class ToolPolicy(Frozen):
    """Which tools may be offered and run. Names are globs, and a denial wins."""

    allowed_tools: _Patterns = frozenset({"*"})
    denied_tools: _Patterns = frozenset()
    required_tags: _Patterns = frozenset()
    denied_tags: _Patterns = frozenset()

    def admits(self, name: str, tags: Collection[str] = ()) -> bool:
        """Whether a tool passes this policy. A `write` or `external` tool must also be named."""
        return (
            any(fnmatchcase(name, pattern) for pattern in self.allowed_tools)
            and not any(fnmatchcase(name, pattern) for pattern in self.denied_tools)
            and self.required_tags.issubset(tags)
            and self.denied_tags.isdisjoint(tags)
        )
