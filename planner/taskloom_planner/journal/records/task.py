"""A task's changes of state, and what operators ask of it."""

from taskloom_contract.resources import Failure
from taskloom_planner.journal.records.base import BaseRecord, PayloadObject


class TaskSubmitted(BaseRecord):
    type = "task.submitted"
    origin_id: str | None
    queue: str


class TaskStarted(BaseRecord):
    type = "task.started"
    attempt: int
    latency_ms: float
    version: str | None = None


class TaskWaiting(BaseRecord):
    type = "task.waiting"
    reason: str
    name: str | None = None


class TaskPaused(BaseRecord):
    type = "task.paused"
    reason: str


class TaskResumed(BaseRecord):
    type = "task.resumed"


class TaskRequeued(BaseRecord):
    type = "task.requeued"


class TaskRecovered(BaseRecord):
    type = "task.recovered"
    attempt: int


class TaskChanged(BaseRecord):
    type = "task.changed"
    priority: int | None = None
    budget: PayloadObject | None = None
    llm_context: PayloadObject | None = None


class TaskRetried(BaseRecord):
    type = "task.retried"


class TaskEnded(BaseRecord):
    type = "task.ended"
    status: str
    error: Failure | None = None
    """It stays here when a retry clears the task's."""
    finish_reason: str
    error_class: str | None
    latency_ms: float
    stats: PayloadObject | None


class AgentUnknown(BaseRecord):
    type = "agent.unknown"


class PauseRequested(BaseRecord):
    type = "pause.requested"


class ResumeRequested(BaseRecord):
    type = "resume.requested"


class StopRequested(BaseRecord):
    type = "stop.requested"


class CancelRequested(BaseRecord):
    type = "cancel.requested"
