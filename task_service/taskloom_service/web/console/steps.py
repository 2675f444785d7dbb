"""A task's journal as the rows of a waterfall."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from pydantic_core import to_json

from taskloom_contract.errors import NotFound
from taskloom_contract.resources import Event, Failure, Task, Usage
from taskloom_planner.journal import records
from taskloom_planner.journal.keys import StepKey
from taskloom_service.db import journal
from taskloom_service.reads.queries import MAX_SEQ, WITHOUT_DATA, Reads
from taskloom_service.web.console.rendering import words

Kind: TypeAlias = Literal["model", "tool", "wait", "trouble", "failure", "event", "minor"]

BATCH = 400
_NOTE_CHARS = 140
_MAX_ERRORS = 10

_MINOR = (
    records.TaskSubmitted | records.TaskStarted | records.ChildSpawned | records.ChildSettled
    | records.InboxRead | records.WaitTimed | records.ToolIntended | records.ToolPaused
    | records.ConfirmationDecided | records.GuardrailChecked | records.GuardrailHeld
    | records.AnswerChecked | records.QuestionClosed | records.MemoryRecalled
    | records.PauseRequested | records.ResumeRequested | records.StepPlaced
    | records.MapProgressed | records.ApprovalClosed
)  # fmt: skip
_TROUBLE = (
    records.ModelFailed | records.ModelRefused | records.ModelWaiting | records.SummaryFailed
    | records.ContextOverflowed | records.VectorMemoryFailed | records.GuardrailDecided
    | records.ModelDequeued
)  # fmt: skip
_TIMED = (
    records.ModelReplied
    | records.SideCall
    | records.ToolFinished
    | records.StepFinished
    | records.StepRaised
)
_ENDS_A_WAIT = records.TaskStarted | records.TaskEnded | records.TaskPaused | records.TaskWaiting
_TELLING = (
    "name", "text", "tool", "status", "verdict", "reason", "objection", "feedback", "error_class",
)  # fmt: skip


@dataclass(frozen=True)
class StepRow:
    event: Event
    record: records.Record
    kind: Kind
    label: str
    note: str
    returned: tuple[records.ModelReturned, ...] = ()
    """The queued calls of this model turn. They, and not its reply, carry its usage."""
    turn: int | None = None
    """Of a model's reply, from 1."""

    @property
    def end(self) -> float:
        return self.event.at.timestamp()

    @property
    def took_s(self) -> float | None:
        if self.returned and self.tier in ("background", "batch"):
            return self.returned[-1].latency_ms / 1000
        if isinstance(self.record, _TIMED) and self.record.latency_ms is not None:
            return self.record.latency_ms / 1000
        return None

    @property
    def usage(self) -> Usage:
        own = self.record.usage or Usage()
        return sum((call.usage for call in self.returned if call.usage), own)

    @property
    def tier(self) -> str | None:
        """Unless it is the standard one."""
        tier: str = getattr(self.record, "tier", "standard")
        return None if tier == "standard" else tier

    @property
    def in_model_turn(self) -> bool:
        return self.event.step is not None and StepKey.parse(self.event.step).kind == "model"

    @property
    def ends_wait(self) -> bool:
        return isinstance(self.record, _ENDS_A_WAIT)


async def after(reads: Reads, task_id: str, seq: int) -> list[StepRow]:
    return await _steps(reads, task_id, await reads.events(task_id, seq, BATCH))


async def one(reads: Reads, task_id: str, seq: int) -> StepRow:
    for event in await reads.events(task_id, seq - 1, 1):
        if event.id == seq:
            return (await _steps(reads, task_id, [event]))[0]
    raise NotFound(f"The task has no step {seq}. Choose one from its page.")


async def turns_before(reads: Reads, task_id: str, seq: int) -> int:
    """How many model turns a fork from this step keeps."""
    return await journal.count(reads.db, task_id, records.ModelReplied, seq)


async def earlier_errors(reads: Reads, task: Task) -> list[Failure]:
    """Those that a retry has cleared, newest first."""
    endings = await journal.latest(reads.db, task.id, records.TaskEnded, _MAX_ERRORS)
    return [ending.error for ending in endings[task.ended :] if ending.error]


async def _steps(reads: Reads, task_id: str, events: list[Event]) -> list[StepRow]:
    rows = [_step(event) for event in events]
    turns = {at: row for at, row in enumerate(rows) if isinstance(row.record, records.ModelReplied)}
    before = await turns_before(reads, task_id, events[0].id or 0) if turns else 0
    for number, at in enumerate(turns, before + 1):
        rows[at] = turns[at] = replace(rows[at], turn=number)
    if any(not row.usage.model_calls for row in turns.values()):
        by_step = defaultdict(list)
        returned = await journal.latest(reads.db, task_id, records.ModelReturned, MAX_SEQ)
        for call in reversed(returned):
            by_step[call.step.partition("/")[0]].append(call)
        for at, row in turns.items():
            rows[at] = replace(row, returned=tuple(by_step[row.event.step or ""]))
    return rows


def _step(event: Event) -> StepRow:
    record = records.read_record(event.type, to_json(event.data).decode())
    kind, label, note = _describe(record, words(event.type))
    kind = "minor" if event.type in WITHOUT_DATA else kind
    return StepRow(event, record, kind, label, " ".join(note[:_NOTE_CHARS].split()))


def _describe(record: records.Record, title: str) -> tuple[Kind, str, str]:
    match record:
        case records.ModelReplied():
            return "model", record.model, summary_of(record)
        case records.InboxRead() if steering := steering_in(record):
            return "event", "Steering read", " · ".join(steering)
        case records.ApprovalDecided(decided_by=str()):
            return "event", title, f"{record.status} by {record.decided_by} {record.feedback or ''}"
        case records.ToolFinished(name=str()) | records.StepRaised() if record.error:
            return "failure", record.name or "", record.error.message
        case records.ToolFinished() | records.ToolRefused() if record.error:
            return "failure", record.tool or "Tool", record.error.message
        case records.ToolFinished():
            return "tool", record.name or record.tool, arguments(record.args or {})
        case records.PlannerRaised():
            return "failure", "Planner", record.error_class
        case records.StepFinished():
            return "tool", record.name, ""
        case records.TaskWaiting():
            return "wait", "Waiting", f"{words(record.reason)} {record.name or ''}"
        case records.MapStarted():
            return "event", title, f"{record.name}: {record.total:,} × {record.agent}"  # noqa: RUF001
        case records.MapEnded():
            note = f"{record.name}: {record.total - record.failed:,} of {record.total:,} complete"
            return "trouble" if record.failed else "event", title, note
        case records.ModelQueued() | records.ModelReturned():
            return "minor", title, record.model
        case records.TaskPaused():
            return "wait", "Paused", words(record.reason)
        case records.TaskRecovered():
            return "trouble", "Recovered", "Its worker was lost; finished steps are not repeated"
        case records.TaskEnded():
            kind: Kind = "failure" if record.status == "failed" else "event"
            why = record.error.message if record.error else words(record.error_class or "")
            return kind, words(record.status), why
    note = " · ".join(str(said) for name in _TELLING if (said := getattr(record, name, None)))
    if isinstance(record, _MINOR):
        return "minor", title, note
    return "trouble" if isinstance(record, _TROUBLE) else "event", title, note


def summary_of(reply: records.ModelReplied) -> str:
    names = Counter(call.name for call in reply.tool_calls)
    calls = (f"{name} ({count})" if count > 1 else name for name, count in names.items())
    return reply.text or "Calls " + ", ".join(calls)


def steering_in(read: records.InboxRead) -> list[str]:
    return [message.text for message in read.messages if message.kind != "outcome"]


def arguments(args: dict[str, Any]) -> str:
    return ", ".join(
        f"{name}: {value if isinstance(value, str) else to_json(value).decode()}"
        for name, value in args.items()
        if value is not None
    )
