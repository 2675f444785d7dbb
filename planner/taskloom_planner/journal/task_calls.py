"""What a task asks of its host about other tasks. The planner has checked names and policy."""

from typing import Literal, NamedTuple, TypeAlias

from pydantic import Field

from taskloom_contract.requests import Priority
from taskloom_contract.resources import Status
from taskloom_contract.restrictions import MergeStrategy
from taskloom_contract.values import Frozen, Json, JsonObject, Key

ContextDepth = Literal["none", "summary", "full"]


class Spawn(Frozen):
    agent: str
    query: str | None = None
    input: Json = None
    files: tuple[str, ...] = ()
    tool: str | None = None
    args: JsonObject | None = None
    confirmed: bool = False
    """The tool call has passed guardrails and confirmation, so the job does not ask again."""
    merge_strategy: MergeStrategy = "append"
    merge_key: str | None = None
    priority: int | None = None
    group: str | None = None
    context_depth: ContextDepth = "summary"
    transcript: str | None = None
    retain_turn: bool = True
    notify_on_complete: bool = True
    propagate_on_cancel: Literal["cascade", "isolate"] = "cascade"
    idempotency_key: str | None = None


class WaitFor(Frozen):
    """Wait for background tasks and get their outcomes. By default, for all that you started."""

    task_ids: list[Key] | None = Field(default=None, max_length=1000)
    group: Key | None = None
    mode: Literal["all", "any"] = "all"
    timeout_s: float | None = Field(default=None, gt=0, le=31_536_000)


class ListTasks(Frozen):
    """List this session's background tasks."""

    status: Status | None = None


class GetTask(Frozen):
    """Get a background task's status, progress and outcome."""

    task_id: Key


class CancelTask(Frozen):
    """Cancel a background task and what it started."""

    task_id: Key


class Prioritize(Frozen):
    """Change a background task's priority. Higher runs first."""

    task_id: Key
    priority: Priority


class ApplyPatch(Frozen):
    """Apply or reject a background task's held result."""

    patch_id: Key
    action: Literal["apply", "reject"] = "apply"


TaskCall: TypeAlias = Spawn | WaitFor | ListTasks | GetTask | CancelTask | Prioritize | ApplyPatch

OUTCOME_TOOLS = ("tasks.wait", "tasks.get", "tasks.cancel")
"""Their results deliver other tasks' outcomes."""
TASK_TOOLS = (*OUTCOME_TOOLS, "tasks.spawn", "tasks.list", "tasks.prioritize", "tasks.apply_patch")


class ChildList(NamedTuple):
    """The children that an earlier wait has given a planner's code."""

    step: str
    seq: int
    outcomes: dict[str, JsonObject]
    """By task, oldest first."""


class Delegated(NamedTuple):
    """A tool call that the host performs."""

    call: TaskCall
    tool: str
    args: JsonObject | None
    """Redacted, for the record."""
    whole: bool = False
    """The planner's code has made the call, so nothing is to be shortened or left out."""
    known: ChildList | None = None
    """If the same wait has been made before, its record may hold only the difference."""
    note: str | None = None
