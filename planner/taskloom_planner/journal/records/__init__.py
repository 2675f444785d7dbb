"""Everything that a journal can hold, as one closed union of typed records.

To add a record, declare it in the module of its subject, and add it to `Record` and to the table
in docs/how-to/events.md. Released types and fields never change.
"""

from typing import TypeAlias, get_args

from pydantic import ValidationError

from taskloom_planner.journal.records.base import BaseRecord
from taskloom_planner.journal.records.children import (
    ChildSettled,
    ChildSpawned,
    InboxRead,
    OutcomeMessage,
    PatchApplied,
    PatchEvent,
    PatchHeld,
    PatchRejected,
    SteeringMessage,
    WaitTimed,
)
from taskloom_planner.journal.records.guardrails import (
    GuardrailChecked,
    GuardrailDecided,
    GuardrailDeferred,
    GuardrailHeld,
    GuardrailMasked,
    GuardrailPaused,
    Judged,
    Stage,
)
from taskloom_planner.journal.records.memory import (
    MemoryRecalled,
    RecalledTurn,
    VectorMemoryFailed,
    VectorMemoryRecalled,
    VectorMemoryStored,
)
from taskloom_planner.journal.records.model import (
    ContextDegraded,
    ContextOverflowed,
    ContextPruned,
    ContextSummarized,
    Cut,
    EarlierFailure,
    MemoryDegraded,
    MemorySummarized,
    ModelDequeued,
    ModelFailed,
    ModelFilled,
    ModelQueued,
    ModelRefused,
    ModelReplied,
    ModelReturned,
    ModelWaiting,
    NativeReply,
    SentMessage,
    SentRequest,
    ShownMessage,
    SideCall,
    StoredCall,
    SummaryFailed,
)
from taskloom_planner.journal.records.people import (
    ApprovalDecided,
    ApprovalRequested,
    ConfirmationDecided,
    Decided,
    InputReceived,
    InputRequested,
    QuestionClosed,
    SteeringReceived,
    SteeringUndelivered,
)
from taskloom_planner.journal.records.planner import (
    AnswerChecked,
    PlannerRaised,
    Progress,
    ReadsMade,
    StepFinished,
    StepPlaced,
)
from taskloom_planner.journal.records.task import (
    AgentUnknown,
    CancelRequested,
    PauseRequested,
    ResumeRequested,
    StopRequested,
    TaskChanged,
    TaskEnded,
    TaskPaused,
    TaskRecovered,
    TaskRequeued,
    TaskResumed,
    TaskRetried,
    TaskStarted,
    TaskSubmitted,
    TaskWaiting,
)
from taskloom_planner.journal.records.tools import (
    ToolFinished,
    ToolIntended,
    ToolPaused,
    ToolRefused,
    ToolsUnavailable,
)
from taskloom_planner.journal.records.workflows import (
    ApprovalClosed,
    ChildCancelled,
    ChildEnded,
    ChildStarted,
    MapCollected,
    MapEnded,
    MapListed,
    MapProgressed,
    MapStarted,
    SignalReturned,
    SignalTaken,
    SleepEnded,
    StepRaised,
    WaitExpired,
    WorkflowRetried,
)

__all__ = [
    "AgentUnknown",
    "AnswerChecked",
    "ApprovalClosed",
    "ApprovalDecided",
    "ApprovalRequested",
    "BaseRecord",
    "CancelRequested",
    "ChildCancelled",
    "ChildEnded",
    "ChildSettled",
    "ChildSpawned",
    "ChildStarted",
    "ConfirmationDecided",
    "ContextDegraded",
    "ContextOverflowed",
    "ContextPruned",
    "ContextSummarized",
    "Cut",
    "Decided",
    "EarlierFailure",
    "GuardrailChecked",
    "GuardrailDecided",
    "GuardrailDeferred",
    "GuardrailHeld",
    "GuardrailMasked",
    "GuardrailPaused",
    "InboxRead",
    "InputReceived",
    "InputRequested",
    "Judged",
    "MapCollected",
    "MapEnded",
    "MapListed",
    "MapProgressed",
    "MapStarted",
    "MemoryDegraded",
    "MemoryRecalled",
    "MemorySummarized",
    "ModelDequeued",
    "ModelFailed",
    "ModelFilled",
    "ModelQueued",
    "ModelRefused",
    "ModelReplied",
    "ModelReturned",
    "ModelWaiting",
    "NativeReply",
    "OutcomeMessage",
    "PatchApplied",
    "PatchEvent",
    "PatchHeld",
    "PatchRejected",
    "PauseRequested",
    "PlannerRaised",
    "Progress",
    "QuestionClosed",
    "ReadsMade",
    "RecalledTurn",
    "Record",
    "ResumeRequested",
    "SentMessage",
    "SentRequest",
    "ShownMessage",
    "SideCall",
    "SignalReturned",
    "SignalTaken",
    "SleepEnded",
    "Stage",
    "SteeringMessage",
    "SteeringReceived",
    "SteeringUndelivered",
    "StepFinished",
    "StepPlaced",
    "StepRaised",
    "StopRequested",
    "StoredCall",
    "SummaryFailed",
    "TaskChanged",
    "TaskEnded",
    "TaskPaused",
    "TaskRecovered",
    "TaskRequeued",
    "TaskResumed",
    "TaskRetried",
    "TaskStarted",
    "TaskSubmitted",
    "TaskWaiting",
    "ToolFinished",
    "ToolIntended",
    "ToolPaused",
    "ToolRefused",
    "ToolsUnavailable",
    "Unknown",
    "VectorMemoryFailed",
    "VectorMemoryRecalled",
    "VectorMemoryStored",
    "WaitExpired",
    "WaitTimed",
    "WorkflowRetried",
    "read_record",
]


class Unknown(BaseRecord):
    """A record that only a later release can read. A replay that needs one fails."""

    type = "unknown"


Record: TypeAlias = (
    Unknown
    | ChildSpawned | ChildSettled | WaitTimed | PatchHeld | PatchApplied | PatchRejected | InboxRead
    | GuardrailDecided | GuardrailChecked | GuardrailDeferred | GuardrailPaused | GuardrailMasked
    | GuardrailHeld
    | MemoryRecalled | VectorMemoryRecalled | VectorMemoryStored | VectorMemoryFailed
    | ModelReplied | ModelRefused | ModelFailed | ModelWaiting | ModelQueued | ModelReturned
    | ModelDequeued | ModelFilled | ContextSummarized | MemorySummarized | ContextDegraded
    | MemoryDegraded | ContextPruned | ContextOverflowed
    | ApprovalRequested | ApprovalDecided | ConfirmationDecided | InputRequested | InputReceived
    | QuestionClosed | SteeringReceived | SteeringUndelivered
    | Progress | StepFinished | PlannerRaised | AnswerChecked | StepPlaced
    | TaskSubmitted | TaskStarted | TaskWaiting | TaskPaused | TaskResumed | TaskRequeued
    | TaskRecovered | TaskChanged | TaskRetried | TaskEnded | AgentUnknown | PauseRequested
    | ResumeRequested | StopRequested | CancelRequested
    | ToolFinished | ToolRefused | ToolIntended | ToolPaused | ToolsUnavailable
    | StepRaised | SleepEnded | SignalTaken | SignalReturned | WaitExpired | ApprovalClosed
    | ChildStarted | ChildEnded | ChildCancelled | MapStarted | MapProgressed | MapCollected
    | MapEnded | MapListed | WorkflowRetried
)  # fmt: skip

_BY_TYPE: dict[str, type[Record]] = {kind.type: kind for kind in get_args(Record)}


def read_record(type_name: str, data: str) -> Record:
    """The record that was stored with this type and JSON."""
    try:
        return _BY_TYPE[type_name].model_validate_json(data)
    except (KeyError, ValidationError):
        return Unknown()
