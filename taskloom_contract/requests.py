"""What callers send."""

from collections.abc import Mapping
from datetime import UTC, datetime
from os import PathLike
from typing import TYPE_CHECKING, Annotated, Literal, Required, Self, TypedDict, Unpack

from pydantic import AwareDatetime, BeforeValidator, Field, field_validator, model_validator

from taskloom_contract.json_form.validators import check_handed_over
from taskloom_contract.restrictions import Budget, MergeStrategy, ToolPolicy
from taskloom_contract.values import Data, DataObject, ExactData, Frozen, Key, Labels, Name, Text

_EARLIEST, _LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)

MAX_FILES = 10_000

Priority = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
SteeringKind = Literal["user_message", "add_context", "redirect"]
Tier = Literal["standard", "flex", "background", "batch"]
Overlap = Literal["skip", "queue", "allow", "replace"]


def _id_of(file: object) -> object:
    if isinstance(file, PathLike | bytes):
        raise ValueError("upload the file first, and give the artifact that comes back")
    return getattr(file, "id", file)


FileId = Annotated[Key, BeforeValidator(_id_of)]
"""An artifact's id. The artifact itself will do."""


class Submission(Frozen):
    """A job: a `query` for an agent, a workflow's `input`, or an agent's `tool` with `args`."""

    agent: Name
    query: Text | None = None
    input: ExactData = None
    files: tuple[FileId, ...] = Field(default=(), max_length=MAX_FILES)
    tool: Name | None = None
    args: DataObject | None = None
    session_id: Key | None = None
    user_id: Key | None = None
    labels: Labels = Field(default_factory=dict)
    llm_context: DataObject = Field(default_factory=dict)
    tool_context: DataObject = Field(default_factory=dict, repr=False)
    tool_visibility: ToolPolicy | None = None
    budget: Budget | None = None
    planner: Key | None = None
    tier: Tier | None = None
    priority: Priority = 0
    run_at: Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)] | None = None
    background: bool = False
    merge_strategy: MergeStrategy | None = None
    merge_key: Key | None = None
    webhook_url: str | None = Field(default=None, max_length=2000)

    @field_validator("input", mode="before")
    @classmethod
    def _is_read_the_same(cls, given: object) -> object:
        check_handed_over(given)
        return given

    @model_validator(mode="after")
    def _is_one_kind_of_job(self) -> Self:
        if sum(work is not None for work in (self.query, self.input, self.tool)) > 1:
            raise ValueError("give either `query`, or `input`, or `tool` with its `args`")
        if self.args is not None and self.tool is None:
            raise ValueError("`args` belong to a `tool`; name it, or leave them out")
        if self.planner and self.tool:
            raise ValueError("a `tool` job has no `planner`; leave one of them out")
        if (self.merge_strategy or self.merge_key) and not self.background:
            raise ValueError("only a background task's result is merged; set `background` to true")
        if self.background and not self.session_id:
            raise ValueError("a background task needs the `session_id` that gets its result")
        if self.merge_strategy == "replace" and not self.merge_key:
            raise ValueError("`replace` needs the `merge_key` of the result that it replaces")
        return self


class TaskChange(Frozen):
    """Only the fields that `budget` sets are changed. In `llm_context`, null removes a key."""

    priority: Priority | None = None
    budget: Budget | None = None
    llm_context: DataObject | None = None


class Steering(Frozen):
    text: Text
    kind: SteeringKind = "user_message"
    id: Key | None = None


class Redo(Frozen):
    budget: Budget | None = None
    tool_context: DataObject = Field(default_factory=dict, repr=False)


class Retry(Redo):
    all_failures: bool = False
    """In a workflow, also run again the failed calls that its code has gone past."""


class Fork(Redo):
    keep_iters: int = Field(ge=0, le=1_000_000)
    instruction: Text | None = None
    model: Key | None = None


class PatchEdit(Frozen):
    digest: Text | None = None


class DecisionFields(TypedDict, total=False):
    approve: Required[bool]
    feedback: str | None
    """What the model is told."""
    args: Mapping[str, object] | None


class Decision(Frozen):
    """Approves or denies a tool call. `args` replace the model's arguments."""

    approve: bool
    feedback: Text | None = None
    args: DataObject | None = None

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[DecisionFields]) -> None: ...


class Resumption(Frozen):
    token: Key
    payload: Data = None
    tool_context: DataObject = Field(default_factory=dict, repr=False)
    """Laid over that of each task in the tree that has not ended."""


class NewSignal(Frozen):
    """`task_id` keeps it for that task. The same `id` again is the same signal."""

    name: Key
    payload: Data = None
    task_id: Key | None = None
    id: Key | None = None


class NewSchedule(Frozen):
    name: Name
    cron: Key
    timezone: Key = "UTC"
    overlap: Overlap = "skip"
    job: Submission
