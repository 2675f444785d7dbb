"""What goes to a model, and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from taskloom_contract.requests import Tier
from taskloom_contract.resources import Usage
from taskloom_contract.values import JsonObject
from taskloom_planner.messages import Message, ToolSpec
from taskloom_planner.providers.llm import ApiName

Channel = Literal["answer", "reasoning", "reset"]
"""`reset` withdraws the text so far."""
OnChunk = Callable[[Channel, str], None]


@dataclass(slots=True)
class ModelRequest:
    messages: Sequence[Message]
    tools: Sequence[ToolSpec] = ()
    tool_choice: Literal["auto", "required", "none"] = "auto"
    output_schema: JsonObject | None = None
    """What the answer should conform to. The caller validates it."""
    provider_tools: bool = True
    """Whether the model may use those that its `LLM` names."""
    shared_chars: int | None = None
    """How much of the system message other tasks send too, if not all. It is cached apart."""
    gap_s: float = 0
    """How long the next request may be in coming, and so how long the cache should last."""
    explained: bool = False
    """The messages already describe `output_schema`."""
    continues: bool = False
    """The last message is a reply that the provider has paused."""


@dataclass(slots=True)
class Completion:
    message: Message
    reasoning: str
    usage: Usage
    api: ApiName
    tier: Tier
    paused: bool = False
    """The provider wants this back to go on with it. `ModelClient` returns no such reply."""

    @property
    def priced(self) -> bool:
        return not self.usage.unpriced_calls


@dataclass(slots=True)
class Counts:
    """What the provider says that a request used. Zero where it does not say."""

    input: int = 0
    """All input, cached or not."""
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    long_cache_write: int = 0
    """The part of `cache_write` that is kept for longer, at a higher price."""
    searches: int = 0
    billed_usd: float = 0
    service_tier: str = ""
