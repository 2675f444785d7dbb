"""A task's journal as the rows of a waterfall."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pydantic_core import to_json

from taskloom_contract.errors import NotFound
from taskloom_contract.resources import Event, Usage
from taskloom_service.reads.queries import Reads
from taskloom_service.web.console.rendering import words

Kind: TypeAlias = Literal["model", "tool", "wait", "trouble", "failure", "event", "minor"]

BATCH = 400
_NOTE_CHARS = 140

_MINOR = frozenset({
    "task.submitted", "task.started", "child.spawned", "child.settled", "inbox.read", "wait.timed",
    "tool.intended", "tool.paused", "confirmation.decided", "guardrail.checked", "guardrail.held",
    "answer.checked", "question.closed", "memory.recalled", "pause.requested", "resume.requested",
})  # fmt: skip
_TROUBLE = (".failed", ".refused", ".degraded", ".overflowed", "model.waiting", "guardrail.decided")
_TELLING = ("text", "tool", "status", "verdict", "reason", "objection", "feedback", "error_class")


@dataclass(frozen=True)
class StepRow:
    event: Event
    kind: Kind
    label: str
    note: str

    @property
    def end(self) -> float:
        return self.event.at.timestamp()

    @property
    def took_s(self) -> float | None:
        latency_ms = self.event.data.get("latency_ms")
        # A task's own events give the time since it was queued, which is no step's length.
        if isinstance(latency_ms, int | float) and not self.event.type.startswith("task."):
            return latency_ms / 1000
        return None

    @property
    def usage(self) -> Usage:
        return Usage.model_validate(self.event.data.get("usage") or {})

    @property
    def ends_wait(self) -> bool:
        return self.event.type in ("task.started", "task.ended", "task.paused", "task.waiting")


async def after(reads: Reads, task_id: str, seq: int) -> list[StepRow]:
    return [_step(event) for event in await reads.events(task_id, seq, BATCH)]


async def one(reads: Reads, task_id: str, seq: int) -> StepRow:
    for event in await reads.events(task_id, seq - 1, 1):
        if event.id == seq:
            return _step(event)
    raise NotFound(f"The task has no step {seq}. Choose one from its page.")


async def turns_before(reads: Reads, task_id: str, seq: int) -> int:
    """How many model turns a fork from this step keeps."""
    whole_turns = "seq < $3 AND key LIKE 'model:%' AND key NOT LIKE '%/%'"
    return await _count(reads, task_id, whole_turns, seq)


async def recoveries(reads: Reads, task_id: str) -> int:
    return await _count(reads, task_id, "type = $3", "task.recovered")


async def _count(reads: Reads, task_id: str, condition: str, value: object) -> int:
    sql = f"SELECT count(*) AS n FROM journal WHERE task_id = $1 AND tenant_id = $2 AND {condition}"
    [row] = await reads.db.fetch(sql, task_id, reads.tenant_id, value)
    return int(row["n"])


def _step(event: Event) -> StepRow:
    kind, label, note = _describe(event.type, event.data)
    return StepRow(event, kind, label, " ".join(note[:_NOTE_CHARS].split()))


def _describe(type: str, data: dict[str, Any]) -> tuple[Kind, str, str]:
    match type:
        case "model.replied":
            names = [call["name"] for call in data.get("tool_calls", ())]
            calls = [f"{n} ({names.count(n)})" if names.count(n) > 1 else n for n in names]
            said = data.get("text") or "Calls " + ", ".join(dict.fromkeys(calls))
            return "model", data.get("model") or "Model", said
        case "tool.finished" | "tool.refused" if error := data.get("error"):
            return "failure", data.get("tool") or "Tool", error["message"]
        case "tool.finished":
            return "tool", data["tool"], _arguments(data.get("args") or {})
        case "step.finished":
            return "tool", data["name"], ""
        case "task.waiting" | "task.paused":
            return "wait", words(type.removeprefix("task.")), words(data.get("reason") or "")
        case "task.recovered":
            return "trouble", "Recovered", "Its worker was lost; finished steps are not repeated"
        case "task.ended":
            kind: Kind = "failure" if data["status"] == "failed" else "event"
            return kind, words(data["status"]), words(data.get("error_class") or "")
    note = " · ".join(str(data[name]) for name in _TELLING if data.get(name))
    kind = "minor" if type in _MINOR else "trouble" if type.endswith(_TROUBLE) else "event"
    return kind, words(type), note


def _arguments(args: dict[str, Any]) -> str:
    return ", ".join(
        f"{name}: {value if isinstance(value, str) else to_json(value).decode()}"
        for name, value in args.items()
        if value is not None
    )
