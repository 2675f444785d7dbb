"""Child tasks, their patches, and the inbox through which outcomes and steering arrive."""

from typing import Literal

from taskloom_contract.requests import SteeringKind
from taskloom_planner.journal.records.base import BaseRecord, Fields, PayloadObject


class ChildSpawned(BaseRecord):
    type = "child.spawned"
    child_id: str
    agent: str
    tool: str | None


class ChildSettled(BaseRecord):
    type = "child.settled"
    child_id: str
    status: str


class WaitTimed(BaseRecord):
    type = "wait.timed"
    until: float
    since: float | None = None


class PatchEvent(BaseRecord):
    patch_id: str
    child_id: str


class PatchHeld(PatchEvent):
    type = "patch.held"


class PatchApplied(PatchEvent):
    type = "patch.applied"


class PatchRejected(PatchEvent):
    type = "patch.rejected"


class SteeringMessage(Fields):
    kind: SteeringKind
    text: str


class OutcomeMessage(Fields):
    kind: Literal["outcome"]
    outcome: PayloadObject


class InboxRead(BaseRecord):
    type = "inbox.read"
    messages: tuple[SteeringMessage | OutcomeMessage, ...]
