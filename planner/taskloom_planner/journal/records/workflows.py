"""A workflow's calls, and the sleeps and signals that tools have too."""

from taskloom_contract.resources import Failure
from taskloom_planner.journal.records.base import BaseRecord, Payload, PayloadObject


class StepRaised(BaseRecord):
    type = "step.failed"
    name: str
    error: Failure
    error_class: str
    traceback: str
    latency_ms: float


class SleepEnded(BaseRecord):
    type = "sleep.ended"
    name: str


class SignalTaken(BaseRecord):
    type = "signal.taken"
    name: str
    signal_id: str
    payload: Payload


class SignalReturned(BaseRecord):
    """Its wait was cancelled before it got the signal, which is therefore unclaimed again."""

    type = "signal.returned"
    name: str
    signal_id: str


class WaitExpired(BaseRecord):
    type = "wait.expired"
    name: str


class ApprovalClosed(BaseRecord):
    type = "approval.closed"
    name: str
    question: str
    approve: bool
    feedback: str | None
    expired: bool


class ChildStarted(BaseRecord):
    type = "child.started"
    name: str
    child_id: str
    agent: str


class ChildEnded(BaseRecord):
    """With the child's output or answer as `result`, or else with the `task` that has failed."""

    type = "child.ended"
    name: str
    child_id: str
    status: str
    result: Payload = None
    task: PayloadObject | None = None


class ChildCancelled(BaseRecord):
    type = "child.cancelled"
    name: str
    child_id: str


class MapStarted(BaseRecord):
    type = "map.started"
    name: str
    agent: str
    total: int
    concurrency: int
    items: str
    """A digest of them all."""


class MapListed(BaseRecord):
    type = "map.listed"
    digests: str
    """One for each item."""


class MapProgressed(BaseRecord):
    type = "map.progressed"
    name: str
    total: int
    complete: int
    failed: int


class MapCollected(BaseRecord):
    """One page of a map's outcomes."""

    type = "map.collected"
    results: tuple[Payload, ...]
    failed: dict[int, PayloadObject]
    """The tasks that have no result, by their place in this page."""
    chars: int


class MapEnded(BaseRecord):
    type = "map.ended"
    name: str
    total: int
    failed: int


class WorkflowRetried(BaseRecord):
    """These failed steps have been taken out of the replay, so that they run again."""

    type = "workflow.retried"
    steps: tuple[str, ...]
