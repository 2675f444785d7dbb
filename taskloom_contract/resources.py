"""What the API returns."""

from datetime import datetime
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from taskloom_contract.requests import Overlap
from taskloom_contract.restrictions import Budget, MergeStrategy
from taskloom_contract.values import Json, JsonObject, dollars

Status = Literal["pending", "running", "waiting", "paused", "complete", "failed", "cancelled"]
FinishReason = Literal[
    "answer_complete", "no_path", "budget_exhausted", "error", "cancelled", "stopped"
]
PatchStatus = Literal["pending", "applied", "rejected", "superseded"]
ApprovalStatus = Literal["pending", "approved", "denied", "expired"]
ApprovalReason = Literal["confirmation", "guardrail", "uncertain_effect"]
DeliveryStatus = Literal["pending", "delivered", "failed"]
SignalStatus = Literal["unclaimed", "taken"]

ENDED = ("complete", "failed", "cancelled")

_AWAITED = {
    "children": "its children",
    "provider": "its model's provider",
    "model_rate": "its model's rate limit",
    "tool_concurrency": "a tool that is at its cap",
    "spend_limit": "room under its tenant's spending cap",
    "budget": "calls under way, which have reserved the rest of its budget",
}
_NAMED = {
    "sleep": "the end of the sleep {!r}",
    "signal": "the signal {!r}",
    "child": "the child {!r}",
    "map": "the map {!r}",
}

T = TypeVar("T")


class Resource(BaseModel):
    """Unknown fields are dropped, so an older client reads a newer server."""

    model_config = ConfigDict(frozen=True)


class Usage(Resource):
    """`turns` counts model turns, for `max_iters`. `model_calls` adds summaries and repairs."""

    turns: int = 0
    model_calls: int = 0
    tool_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0
    cache_hits: int = 0
    """Calls that Taskloom's own cache has answered."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    """The parts of `input_tokens` that the provider read from its prompt cache, or wrote to it."""
    unpriced_calls: int = 0
    """Model calls whose price is unknown, and so is missing from `cost_usd`."""
    cache_saved_usd: float = 0.0
    """What the prompt cache saved at standard prices. Writes that nothing read make it negative."""
    tier_saved_usd: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        more = other.__dict__
        return Usage(**{name: value + more[name] for name, value in self.__dict__.items()})


class Artifact(Resource):
    id: str
    name: str
    type: str
    size: int


class Result(Resource):
    answer: str = ""
    output: Json = None
    artifacts: list[Artifact] = []


class Failure(Resource):
    code: str
    message: str


class Pause(Resource):
    reason: str
    payload: Json = None
    resume_token: str | None = None
    answer_schema: JsonObject | None = None
    """The JSON Schema that the answer must fit."""


class Wait(Resource):
    """What a `waiting` task waits for. The reason `provider` comes with the oldest queued call."""

    reason: str
    since: datetime
    name: str | None = None
    """Of the `sleep`, `signal`, `child` or `map`."""
    until: datetime | None = None
    """When the sleep ends, or the wait for the signal times out."""
    model: str | None = None
    tier: str | None = None
    completion_window: str | None = None
    error: str | None = None
    """Why the model could not be reached."""
    needs_usd: float | None = None
    """What its next call must reserve of the cap."""
    provider_id: str | None = None
    """Of the batch or the background response. `None` until it has been sent."""

    def __str__(self) -> str:
        """What follows "waits for"."""
        if self.name is not None:
            until = f", until {self.until:%Y-%m-%d %H:%M:%S} UTC" if self.until else ""
            return _NAMED.get(self.reason, "{!r}").format(self.name) + until
        if self.error:
            return f"another try at its model ({self.reason}). {self.error.rstrip('.')}"
        if self.needs_usd is not None:
            return f"{dollars(self.needs_usd)} of {_AWAITED[self.reason]}, for its next call"
        if self.model is None:
            return _AWAITED.get(self.reason) or f"a later try ({self.reason})"
        window = f", window {self.completion_window}" if self.completion_window else ""
        sent = f"sent as {self.provider_id}" if self.provider_id else "not yet sent"
        return f"{self.model} on the {self.tier} tier{window}, {sent}"


class MapProgress(Resource):
    name: str
    agent: str
    total: int
    complete: int = 0
    failed: int = 0
    """Cancelled children count too."""

    def __str__(self) -> str:
        failed = f", {self.failed:,} failed" if self.failed else ""
        return f"{self.name}: {self.complete + self.failed:,} of {self.total:,} done{failed}"


class Task(Resource):
    id: str
    status: Status
    agent: str
    tool: str | None
    query: str | None
    input: Json = None
    """Of a workflow."""
    files: list[Artifact] = []
    args: JsonObject | None
    session_id: str
    user_id: str | None
    labels: dict[str, str] = {}
    submitted_by: str | None = None
    """The actor who started its tree."""
    parent_id: str | None
    root_id: str
    forked_from: str | None = None
    follows_up: str | None = None
    """The turn whose background work this one reports on."""
    background: bool
    group: str | None
    queue: str
    priority: int
    tier: str | None = None
    """The job's, which replaces that of its models."""
    version: str | None = None
    """Of the app that last ran it, or else of the one that accepted it."""
    attempt: int
    budget: Budget
    llm_context: JsonObject
    progress: str | None
    finish_reason: FinishReason | None
    result: Result | None
    error: Failure | None
    pause: Pause | None
    waiting_for: Wait | None = None
    waits: list[Wait] = []
    """The sleeps, signals, children and maps that it waits for by name, also while it is paused."""
    maps: list[MapProgress] = []
    """Those that are under way."""
    usage: Usage
    tree_usage: Usage
    created_at: datetime
    run_at: datetime | None
    started_at: datetime | None
    ended_at: datetime | None

    @property
    def ended(self) -> bool:
        return self.status in ENDED


class Patch(Resource):
    id: str
    task_id: str
    session_id: str
    status: PatchStatus
    merge_strategy: MergeStrategy
    merge_key: str | None
    digest: str
    facts: Json
    artifacts: list[Artifact]
    context_diverged: bool
    decided_by: str | None = None
    created_at: datetime


class Session(Resource):
    id: str
    results: list[Patch]
    turns: list[Task]


class SessionInfo(Resource):
    id: str
    latest: Task


class Approval(Resource):
    id: str
    task_id: str
    root_id: str
    status: ApprovalStatus
    reason: ApprovalReason
    tool: str | None
    args: JsonObject | None
    editable: bool = False
    """Whether a decision may replace `args`."""
    detail: str | None
    feedback: str | None
    approvers: list[str] = []
    """The actors who may decide. If it is empty, any approver may."""
    decided_by: str | None = None
    created_at: datetime
    expires_at: datetime | None


class Event(Resource):
    """An entry of a task's journal. Streamed text is not stored, so it has no `id`."""

    id: int | None = None
    task_id: str
    type: str
    step: str | None = None
    data: JsonObject
    at: datetime


class AgentInfo(Resource):
    name: str
    queue: str
    planner: str
    tools: list[str]
    description: str = ""
    input_schema: JsonObject | None = None
    """Of a workflow, whose `planner` is `workflow`."""


class Signal(Resource):
    id: str
    name: str
    status: SignalStatus
    payload: Json
    """Null once it is taken, as it is then in that task's journal."""
    task_id: str | None
    taken_by: str | None
    created_at: datetime
    expires_at: datetime


class Schedule(Resource):
    id: str
    name: str
    cron: str
    timezone: str
    overlap: Overlap
    job: JsonObject
    paused: bool
    next_at: datetime | None
    last_task_id: str | None


class Delivery(Resource):
    """One webhook, with the state of the tries to send it."""

    id: str
    task_id: str
    type: str
    url: str
    status: DeliveryStatus
    tries: int
    last_error: str | None
    next_at: datetime | None
    created_at: datetime


class Page(Resource, Generic[T]):
    items: list[T]
    next_cursor: str | None = None
