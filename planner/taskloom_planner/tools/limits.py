"""Limits on an agent's tool calls and their results."""

from typing import TypedDict

from pydantic import Field

from taskloom_contract.values import Frozen


class ToolLimitsFields(TypedDict, total=False):
    max_calls_per_reply: int
    max_consecutive_calls: int | None
    max_arg_failures: int
    artifact_over_chars: int | None
    clamp_chars: int


class ToolLimits(Frozen):
    max_calls_per_reply: int = Field(default=128, ge=1, le=10_000)
    """The calls past this many in one reply get an error, and do not run."""
    max_consecutive_calls: int | None = Field(default=None, ge=1)
    """After this many tool-calling turns in a row, the model has to answer."""
    max_arg_failures: int = Field(default=3, ge=1)
    """How many replies in a row may get one tool's arguments wrong. The last ends the task."""
    artifact_over_chars: int | None = Field(default=20_000, ge=500)
    """A longer result becomes an artifact, and the model gets a preview. `None` turns it off."""
    clamp_chars: int = Field(default=50_000, ge=500, le=5_000_000)
    """No result or error that the model gets is longer, whatever else is set."""
