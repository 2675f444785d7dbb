"""A task's row. Each column is declared here, and the table and the queries are derived."""

from dataclasses import dataclass, field, fields
from typing import Annotated, NamedTuple, TypedDict

from taskloom_contract.resources import FinishReason, Usage
from taskloom_contract.restrictions import Budget
from taskloom_planner.journal.halts import Control
from taskloom_service.db.json_columns import JsonColumn, Spec, read_budget, read_spec, write_budget
from taskloom_service.db.states import ENDED, State

NO_USAGE = Usage().model_dump_json()

JsonText = Annotated[str, "json"]
LongText = Annotated[str, "text"]
"""Prose. A plain `str` is an identifier, which is compared as bytes."""


class SessionKey(NamedTuple):
    tenant_id: str
    session_id: str


@dataclass
class ChangeCount:
    total: int = 0
    unsaved: dict[str, None] = field(default_factory=dict)
    """The ids of the tasks that may have changed since the last write."""


class _Counted:
    """Counts assignments, so that a transaction can tell whether an operation has changed it."""

    __slots__ = ("changes",)
    changes: ChangeCount
    id: str

    def __setattr__(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)
        if count := getattr(self, "changes", None):
            count.total += 1
            count.unsaved[self.id] = None


@dataclass(kw_only=True, eq=False)
class TaskRow(_Counted):
    """The small columns, which every transaction on the task loads. JSON stays text until read.

    The others are `ColdColumns` and `UnloadedColumns`, which `Unit.set` writes.
    """

    id: str
    tenant_id: str
    session_id: str
    user_id: str | None = None
    parent_id: str | None = None
    root_id: str
    call_key: str | None = None
    """The step with which its parent, a workflow, has started it."""
    agent: str
    tool: str | None = None
    queue: str
    is_turn: bool
    state: State = "scheduled"
    unsettled: bool = True
    """It has not ended, or a person has still to decide on its result."""
    control: Control | None = None
    precedence: int = 0
    """The priority, negated, so that one ascending index gives the order of admission."""
    rank: float
    """When its root was created. Work that has begun goes ahead of newer jobs."""
    attempt: int = 0
    """The fence: only the run that raised it last may write."""
    losses: int = 0
    """How many workers have died under it since its last step."""
    retries: int = 0
    worker_id: str | None = None
    claim: str | None = None
    last_seq: int = 0
    unread: int = 0
    revision: int = 0
    """Rises when `llm_context` changes."""
    descendants: int = 0
    artifacts: int = 0
    holds: int = 0
    """How many things in its tree wait for a person. Its deadline stands still meanwhile."""
    held_s: float = 0.0
    finish_reason: FinishReason | None = None
    spec: JsonColumn[Spec] = JsonColumn(read_spec, lambda spec, _: spec.dump())  # noqa: RUF009
    budget: JsonColumn[Budget] = JsonColumn(read_budget, write_budget)  # noqa: RUF009
    usage: JsonText = NO_USAGE
    tree_usage: JsonText = NO_USAGE
    reserved: JsonText | None = None
    """By the model calls of the task and of all that it pays for."""
    waits: JsonText | None = None
    calls: JsonText | None = None
    created_at: float
    ready_at: float | None = None
    started_at: float | None = None
    held_at: float | None = None
    wake_at: float | None = None
    deadline_at: float | None = None
    ended_at: float | None = None

    @property
    def session(self) -> SessionKey:
        return SessionKey(self.tenant_id, self.session_id)

    @property
    def ended(self) -> bool:
        return self.state in ENDED

    def set_deadline(self) -> None:
        allowed_s = self.budget.deadline_s
        if self.started_at is None:
            self.deadline_at = None if self.retries else self.spec.start_by
        elif allowed_s is None or self.holds:
            self.deadline_at = None
        else:
            self.deadline_at = self.started_at + self.held_s + allowed_s


class ColdColumns(TypedDict):
    """The large columns, which `Unit.cold` loads on demand."""

    input: JsonText
    llm_context: JsonText
    secrets: bytes | None


class UnloadedColumns(TypedDict):
    """The columns that a `Unit` never loads. Queries read them by name."""

    title: LongText
    lane: str
    """Its queue, tenant, agent and tool. Admission serves each lane in order."""
    admissions: int
    admitted_at: float | None
    min_claim: str | None
    """The database refuses a `claim` that sorts before it, which keeps older workers off."""
    progress: JsonText | None
    pause: JsonText | None
    result: JsonText | None
    error: JsonText | None


TASK_COLUMNS: dict[str, object] = {
    **TaskRow.__annotations__,
    **ColdColumns.__annotations__,
    **UnloadedColumns.__annotations__,
}
"""Every column of `tasks`, with its Python type."""
HOT = tuple(field.name for field in fields(TaskRow))
COLD = tuple(ColdColumns.__annotations__)
FIXED = (
    "id", "tenant_id", "session_id", "user_id", "parent_id", "root_id", "agent", "tool", "queue",
    "is_turn", "rank", "created_at", "title", "lane", "admissions", "admitted_at", "call_key",
)  # fmt: skip
"""The columns that a `Unit` never changes in a stored row."""

USAGE_KEY: dict[str, object] = {
    "tenant_id": str, "day": int, "user_id": str, "agent": str, "model": str, "labels": str,
}  # fmt: skip
"""The columns by which the ledger is summed."""

USAGE_AMOUNTS = tuple(Usage.model_fields)
DAY_S = 86_400
