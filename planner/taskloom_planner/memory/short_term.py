"""How much of a session's earlier turns its next turn sees."""

from typing import Literal

from pydantic import Field

from taskloom_contract.values import Frozen
from taskloom_planner.providers.llm import LLM


class ShortTermMemory(Frozen):
    """Keyed by tenant, user and session."""

    strategy: Literal["none", "truncation", "rolling_summary"] = "truncation"
    full_turns: int = Field(default=10, ge=0, le=100)
    """How many recent turns are shown in full. Older ones are dropped, or summarised."""
    summary_max_tokens: int = Field(default=1000, ge=20, le=100_000)
    total_max_tokens: int = Field(default=10_000, ge=50, le=10**7)
    """Of the summary and the recent turns together."""
    summarizer: LLM | None = None
    """The model that writes summaries. By default, the agent's."""
    require_explicit_key: bool = False
    """Remember nothing unless the job names both its `user_id` and its `session_id`."""
