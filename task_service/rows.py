"""A task's row, as a transaction sees and changes it."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from planner.halts import Control
from task_service.lifecycle.states import ENDED, State
from taskloom_contract.resources import FinishReason, Usage
from taskloom_contract.restrictions import Budget, MergeStrategy, ToolPolicy
from taskloom_contract.values import JsonObject

NO_USAGE = Usage().model_dump_json()


class SessionKey(NamedTuple):
    tenant_id: str
    session_id: str


class Stored(BaseModel):
    """A JSON column. Defaults are left out when it is written, so they can never change."""

    model_config = ConfigDict(frozen=True)

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Spec(Stored):
    """What is settled when a task is created."""

    ancestors: tuple[str, ...] = ()
    """From the root down to the parent."""
    payers: tuple[str, ...] = ()
    """Whose budgets it spends: its ancestors, and the turns that its root follows up."""
    cancelled_with: tuple[str, ...] = ()
    private: bool = False
    """Its result is for its spawner alone, which is itself a background task."""
    gate_id: str | None = None
    """The nearest human-gated task, from this one upwards."""
    visibility: tuple[ToolPolicy, ...] = ()
    scopes: frozenset[str] | None = None
    max_depth: int | None = None
    max_concurrent: int = 5
    max_total: int | None = None
    follow_ups_left: int = 0
    planner: str | None = None
    model: str | None = None
    confirmed: bool = False
    explicit_session: bool = False
    merge_strategy: MergeStrategy = "append"
    merge_key: str | None = None
    group: str | None = None
    retained: bool = False
    notify: bool = False
    origin_id: str | None = None
    """The turn that this follow-up continues, or the task that this one is a fork of."""
    run_at: float | None = None
    webhook_url: str | None = None
    request_digest: str | None = None
    traceparent: str | None = None
    refused: bool = False
    """The job was invalid, and is stored only so that its sender can find out."""
    awaited: bool = False
    """Celery waits for its outcome."""
    expired: bool = False
    """Retention has removed a part of this root's tree."""

    @property
    def is_fork(self) -> bool:
        return self.origin_id is not None and self.origin_id not in self.payers


class Input(Stored):
    query: str | None = None
    args: JsonObject | None = None
    briefing: JsonObject = {}
    remembers: bool = False


class ChildWait(Stored):
    task_ids: tuple[str, ...]
    mode: Literal["all", "any"] = "all"


class Waits(Stored):
    """Any one of these wakes a parked task, as do its `wake_at` and an answer."""

    children: tuple[ChildWait, ...] = ()


@dataclass(kw_only=True, eq=False)
class TaskRow:
    """The small columns, which every transaction on the task loads. JSON stays text until read.

    The large ones are `COLD`, and are read and written through the `Unit`.
    """

    id: str
    tenant_id: str
    session_id: str
    user_id: str | None = None
    parent_id: str | None = None
    root_id: str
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
    spec: str
    budget: str
    usage: str = NO_USAGE
    tree_usage: str = NO_USAGE
    waits: str | None = None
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

    @property
    def terms(self) -> Spec:
        return read_spec(self.spec)

    @property
    def limits(self) -> Budget:
        return read_budget(self.budget)

    def set_deadline(self) -> None:
        allowed_s = self.limits.deadline_s
        if allowed_s is None or self.started_at is None or self.holds:
            self.deadline_at = None
        else:
            self.deadline_at = self.started_at + self.held_s + allowed_s


HOT = tuple(field.name for field in fields(TaskRow))
COLD = ("input", "llm_context", "secrets")


@lru_cache(maxsize=4096)
def read_spec(text: str) -> Spec:
    return Spec.model_validate_json(text)


@lru_cache(maxsize=256)
def read_budget(text: str) -> Budget:
    return Budget.model_validate_json(text)
