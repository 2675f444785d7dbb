"""Calls to a model, and what it is told of earlier messages and turns."""

from taskloom_planner.journal.records.base import BaseRecord, Fields, Payload, PayloadObject


class StoredCall(Fields):
    id: str
    name: str
    arguments: str
    extra: PayloadObject | None = None


class ShownMessage(Fields):
    role: str
    content: str


class Cut(Fields):
    """One pruning. It is recorded so that a replay need not decide again."""

    dropped: tuple[tuple[int, int], ...] = ()
    """Runs of message groups, each by the `start` of its first and its last."""
    clip_chars: int | None = None
    summary: str | None = None


class ModelReplied(BaseRecord):
    """One model turn."""

    type = "model.replied"
    text: str
    tool_calls: tuple[StoredCall, ...]
    reasoning: str
    extra: PayloadObject | None = None
    model: str
    retries: int = 0
    cached: bool = False
    output: Payload = None
    latency_ms: float | None = None
    cut: Cut | None = None
    prompt: tuple[ShownMessage, ...] = ()
    """The system and user messages that no earlier turn has shown."""


class ModelRefused(BaseRecord):
    type = "model.refused"
    text: str
    objection: str
    model: str


class ModelFailed(BaseRecord):
    type = "model.failed"
    step: str
    model: str
    error_class: str
    message: str | None = None
    retries: int | None = None


class ModelWaiting(BaseRecord):
    type = "model.waiting"
    step: str
    model: str
    error_class: str
    message: str
    seconds: float


class SideCall(BaseRecord):
    """A call to a model that is no turn of the planner."""

    text: str
    model: str
    latency_ms: float
    retries: int


class ModelFilled(SideCall):
    type = "model.filled"


class ContextSummarized(SideCall):
    type = "context.summarized"


class MemorySummarized(SideCall):
    type = "memory.summarized"


class SummaryFailed(BaseRecord):
    model: str
    error_class: str
    message: str


class ContextDegraded(SummaryFailed):
    type = "context.degraded"


class MemoryDegraded(SummaryFailed):
    type = "memory.degraded"


class ContextPruned(BaseRecord):
    type = "context.pruned"
    step: str
    before: int
    after: int


class ContextOverflowed(BaseRecord):
    type = "context.overflowed"
    model: str
    refused: int
    limit: int
