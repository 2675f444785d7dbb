"""Questions to people, their answers, and their steering."""

from taskloom_planner.journal.records.base import BaseRecord, Payload, PayloadObject


class ApprovalRequested(BaseRecord):
    type = "approval.requested"
    reason: str
    tool: str | None
    approval_id: str
    child_id: str | None = None


class Decided(BaseRecord):
    approve: bool
    feedback: str | None
    args: PayloadObject | None
    """These replace the call's own."""
    expired: bool = False


class ApprovalDecided(Decided):
    type = "approval.decided"
    approval_id: str
    status: str
    payload: None = None
    decided_by: str | None = None
    is_redacted: bool = False
    """The tool gets `args` as they were typed, which the host keeps encrypted."""


class ConfirmationDecided(Decided):
    type = "confirmation.decided"
    tool: str


class InputRequested(BaseRecord):
    type = "input.requested"
    reason: str
    tool: str | None
    child_id: str | None = None


class InputReceived(BaseRecord):
    type = "input.received"
    payload: Payload
    is_redacted: bool = False


class QuestionClosed(BaseRecord):
    type = "question.closed"
    question: Payload = None
    payload: Payload


class SteeringReceived(BaseRecord):
    type = "steering.received"
    kind: str
    text: str


class SteeringUndelivered(BaseRecord):
    type = "steering.undelivered"
    messages: int
