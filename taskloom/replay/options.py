"""How recorded jobs are run again."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from taskloom.replay.report import ReplayRun

Score: TypeAlias = Callable[[ReplayRun, ReplayRun], object]
"""Gets a run and the recorded one, and returns a number. It may be async."""


@dataclass(frozen=True, kw_only=True)
class Options:
    offline: bool = False
    """The recorded replies stand in for the model."""
    model: str | None = None
    run_reads: bool = False
    """A `pure` or `read` call that was not recorded runs."""
    rerun: frozenset[str] = frozenset()
    """These `pure` or `read` tools run even where a result was recorded."""
    tool_context: Mapping[str, object] = field(default_factory=dict)
    concurrency: int = 8
    max_cost_usd: float = math.inf
    needs_prices: bool = False
    """Stop at a call whose price is unknown, since the limit would not hold."""
    score: Score | None = None
    download: Callable[[str], bytes] | None = None
    """Gives an artifact's content, which a recording does not have."""

    @property
    def runs_tools(self) -> bool:
        return self.run_reads or bool(self.rerun)
