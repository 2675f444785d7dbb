"""Calls to a model, and what it is told of earlier messages and turns."""

from taskloom_planner.journal.records.base import BaseRecord, Fields, Payload, PayloadObject
from taskloom_planner.journal.spending import BudgetName


class StoredCall(Fields):
    id: str
    name: str
    arguments: str
    extra: PayloadObject | None = None


class ShownMessage(Fields):
    role: str
    content: str


class SentMessage(Fields):
    role: str
    content: str
    tool_calls: tuple[StoredCall, ...] = ()
    images: int = 0


class SentRequest(Fields):
    """The messages of a turn's request. What the journal already has is not stored again."""

    base: str | None = None
    """An earlier turn."""
    messages: tuple[tuple[int, int] | int | str | SentMessage, ...]
    """Each is a slice of the base's messages, an index into this turn's `prompt`, the step whose
    reply or result it is, or else the message itself."""
    tools: tuple[str, ...] | None = None
    """The names of those offered, unless they are the base's."""


class NativeReply(Fields):
    """As `messages.Native`."""

    api: str
    model: str
    blocks: tuple[PayloadObject, ...]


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
    native: NativeReply | None = None
    model: str
    tier: str = "standard"
    retries: int = 0
    cached: bool = False
    output: Payload = None
    latency_ms: float | None = None
    cut: Cut | None = None
    prompt: tuple[ShownMessage, ...] = ()
    """The system and user messages that no earlier turn has shown."""
    sent: SentRequest | None = None
    kept: Payload = None
    """The reply as an adopted agent's framework has it. No event shows it."""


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


class EarlierFailure(Fields):
    """Why a fallback was asked."""

    error_class: str
    message: str
    transient: bool
    retry_after: float | None = None


class ModelQueued(BaseRecord):
    """A request that the provider will answer later, in the background or in a batch."""

    type = "model.queued"
    call_id: str
    model: str
    tier: str
    api: str
    completion_window: str | None = None
    lowered_by: BudgetName | None = None
    """The budget that has lowered its output limit."""
    left_out: tuple[str, ...] = ()
    """The optional fields that the model has refused."""
    fallback: int = 0
    """0 for the agent's own model."""
    retries: int = 0
    after: EarlierFailure | None = None


class ModelReturned(BaseRecord):
    """The provider has dealt with a queued request. Its usage is booked here."""

    type = "model.returned"
    step: str
    call_id: str
    model: str
    tier: str
    latency_ms: float


class ModelDequeued(BaseRecord):
    """A queued request is given up, and its step goes on with another."""

    type = "model.dequeued"
    call_id: str
    reason: str
    """`failed`; `deadline`; `adapted`, if it is sent again without a refused field; or `lost`."""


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
