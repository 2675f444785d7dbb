"""The values in JSON columns.

They are read tolerantly: a field that a later release has added is ignored, and is kept when the
column is written again.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict
from pydantic_core import from_json, to_json

from taskloom_contract.requests import Tier
from taskloom_contract.resources import Artifact
from taskloom_contract.restrictions import Budget, MergeStrategy, ToolPolicy
from taskloom_contract.values import Json, JsonObject, known_fields

M = TypeVar("M", bound=BaseModel)


class Stored(BaseModel):
    """A JSON column. Defaults are left out when it is written, so they can never change."""

    model_config = ConfigDict(frozen=True, extra="allow")

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Spec(Stored):
    """What is fixed when a task is created."""

    ancestors: tuple[str, ...] = ()
    """From the root down to the parent."""
    payers: tuple[str, ...] = ()
    """Whose budgets it spends: its ancestors, and the turns that its root follows up."""
    cancelled_with: tuple[str, ...] = ()
    private: bool = False
    """Its result is for its spawner alone, which is itself a background task."""
    gate_id: str | None = None
    """The nearest human-gated task, from this one upwards."""
    visibility: tuple[Annotated[ToolPolicy, BeforeValidator(known_fields(ToolPolicy))], ...] = ()
    scopes: frozenset[str] | None = None
    submitters: tuple[str, ...] = ()
    """The actors whose job it is. The last has started its tree."""
    labels: dict[str, str] = {}
    max_depth: int | None = None
    max_concurrent: int = 5
    max_total: int | None = None
    follow_ups_left: int = 0
    planner: str | None = None
    own_planner: bool = False
    """The job has named it."""
    model: str | None = None
    tier: Tier | None = None
    version: str | None = None
    """Of the app that last ran it, or else of the one that accepted it."""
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
    start_by: float | None = None
    """Celery's `expires`. It is the task's deadline until its first start."""
    webhook_url: str | None = None
    request_digest: str | None = None
    traceparent: str | None = None
    has_secrets: bool = False
    """It was given a `tool_context`, which is erased some time after it has ended."""
    refused: bool = False
    """The job was invalid, and is stored only so that its sender can find out."""
    awaited: bool = False
    """Celery waits for its outcome."""
    lost_in: str | None = None
    """The tools that it was calling when, as a suspect, it last lost its worker."""
    expired: bool = False
    """Retention has removed a part of this root's tree."""
    is_workflow: bool = False
    detached: bool = False
    """A workflow's child that goes on when the workflow has returned."""
    all_failures: bool = False
    """Of the latest retry."""

    def with_secrets(self, secrets: bytes | None) -> "Spec":
        if self.has_secrets == (secrets is not None):
            return self
        return self.model_copy(update={"has_secrets": secrets is not None})

    @property
    def may_spawn(self) -> bool:
        return self.max_depth is None or len(self.ancestors) < self.max_depth

    @property
    def is_fork(self) -> bool:
        return self.origin_id is not None and self.origin_id not in self.payers


class Input(Stored):
    query: str | None = None
    input: Json = None
    files: tuple[Artifact, ...] = ()
    args: JsonObject | None = None
    briefing: JsonObject = {}
    remembers: bool = False
    remembers_until: float | None = None


class ChildWait(Stored):
    task_ids: tuple[str, ...]
    mode: Literal["all", "any"] = "all"


class NamedWait(Stored):
    reason: str
    name: str
    since: float
    until: float | None = None


class Waits(Stored):
    """Any one of these wakes a parked task, as do its `wake_at` and an answer."""

    children: tuple[ChildWait, ...] = ()
    calls: tuple[str, ...] = ()
    budget: bool = False
    needs: tuple[int, float] | None = None
    """The tokens and the money that its budgets must have free."""
    cap: bool = False
    permit: bool = False
    call_keys: tuple[str, ...] = ()
    """Of a workflow's children and maps. Their endings look for a key in the column's text."""
    named: tuple[NamedWait, ...] = ()
    """The first few, to be shown."""


class ChildTemplate(Stored):
    """What all the children of one call have in common. Their process may not have the agent."""

    agent: str
    queue: str
    budget: str
    spec: str


class OpenMap(Stored):
    name: str
    total: int
    concurrency: int
    since: float
    template: ChildTemplate
    next: int = 0
    """The position of the first of its `map_items`. It is `total` when there is none."""
    open: int = 0
    complete: int = 0
    failed: int = 0
    reported: int = 0
    """The percentage in the latest event."""
    starved: bool = False
    """The workflow's budget is spent, so it starts no more."""

    @property
    def is_over(self) -> bool:
        return not self.open and (self.starved or self.next >= self.total)


class Calls(Stored):
    """The counts are of all the children that workflows have started below this task."""

    started: int = 0
    open: int = 0
    planned: int = 0
    """Of a root: those too that its tree's maps have yet to start."""
    maps: dict[str, OpenMap] = {}
    """Its own, by their steps."""
    has_waits: bool = False
    """It has waited for a signal or, as a workflow, asked a question."""


class Reserved(Stored):
    """What calls that are under way may yet spend."""

    calls: int = 0
    tokens: int = 0
    cost_usd: float = 0
    own: dict[str, tuple[int, float]] = {}
    """The part that the task's running attempt holds, by reservation."""
    awaited: bool = False
    """A task waits for some of it to be released."""


@lru_cache(maxsize=4096)
def read_spec(text: str) -> Spec:
    return Spec.model_validate_json(text)


@lru_cache(maxsize=32)
def read_waits(text: str) -> Waits:
    return Waits.model_validate_json(text)


@lru_cache(maxsize=256)
def read_calls(text: str | None) -> Calls:
    return Calls.model_validate_json(text or "{}")


@lru_cache(maxsize=256)
def read_budget(text: str) -> Budget:
    return Budget.model_validate(known_fields(Budget)(from_json(text)))


def write_budget(budget: Budget, before: str | None) -> str:
    if before is None:
        return budget.model_dump_json()
    return to_json(from_json(before) | budget.model_dump()).decode()


class JsonColumn(Generic[M]):
    """An attribute that gives a column's parsed value. The row itself keeps the text."""

    def __init__(self, read: Callable[[str], M], write: Callable[[M, str | None], str]) -> None:
        self._read = read
        self._write = write

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, row: Any, owner: type | None = None) -> M:
        if row is None:  # So that a dataclass finds no default.
            raise AttributeError(self._name)
        return self._read(row.__dict__[self._name])

    def __set__(self, row: Any, value: M) -> None:
        row.__dict__[self._name] = self._write(value, row.__dict__.get(self._name))
