"""How much of a session's earlier turns its next turn sees."""

from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from pydantic import Field

from taskloom_contract.values import Frozen
from taskloom_planner.providers.llm import LLM, LLMFields

Strategy = Literal["none", "truncation", "rolling_summary"]


class ShortTermMemoryFields(TypedDict, total=False):
    strategy: Strategy
    full_turns: int
    """How many recent turns are shown in full. Older ones are dropped, or summarised."""
    summary_max_tokens: int
    total_max_tokens: int
    """Of the summary and the recent turns together."""
    summarizer: LLM | LLMFields | str | None
    """The model that writes summaries. By default, the agent's."""
    require_explicit_key: bool
    """Remember nothing unless the job names both its `user_id` and its `session_id`."""


class ShortTermMemory(Frozen):
    """Keyed by tenant, user and session."""

    strategy: Strategy = "truncation"
    full_turns: int = Field(default=10, ge=0, le=100)
    summary_max_tokens: int = Field(default=1000, ge=20, le=100_000)
    total_max_tokens: int = Field(default=10_000, ge=50, le=10**7)
    summarizer: LLM | None = None
    require_explicit_key: bool = False

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[ShortTermMemoryFields]) -> None: ...
