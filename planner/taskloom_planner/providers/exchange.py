"""What goes to a model, and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from taskloom_contract.resources import Usage
from taskloom_contract.values import JsonObject
from taskloom_planner.messages import Message, ToolSpec

Channel = Literal["answer", "reasoning"]
OnChunk = Callable[[Channel, str], None]


@dataclass(frozen=True)
class ModelRequest:
    messages: Sequence[Message]
    tools: Sequence[ToolSpec] = ()
    tool_choice: Literal["auto", "required", "none"] = "auto"
    output_schema: JsonObject | None = None
    """What the answer should conform to. The caller validates it."""


@dataclass(frozen=True)
class Completion:
    """A finished reply, which has text or tool calls."""

    message: Message
    reasoning: str
    usage: Usage
    priced: bool
    """False where the model's prices are unknown, so that its cost counts as zero."""
