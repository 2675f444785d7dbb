"""A job as it ran: all that is needed to run it again elsewhere, and none of its secrets."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from taskloom_contract.resources import Approval, Resource, Task
from taskloom_contract.restrictions import ToolPolicy
from taskloom_contract.values import JsonObject, known_fields


class RecordedEntry(Resource):
    """An event of the journal that has a key."""

    id: int
    type: str
    step: str
    identity: str
    reads: int
    data: JsonObject


class RecordedTask(Resource):
    task: Task
    tenant_id: str
    planner: str | None
    has_own_planner: bool
    """The job has named it, in place of its agent's."""
    model: str | None
    visibility: list[Annotated[ToolPolicy, BeforeValidator(known_fields(ToolPolicy))]]
    scopes: list[str] | None
    may_spawn: bool
    confirmed: bool
    is_fork: bool
    is_workflow: bool = False
    retries: int
    briefing: JsonObject
    journal: list[RecordedEntry]
    approvals: list[Approval]
    """Those that are pending."""


class Recording(Resource):
    """Users keep these in files, so a field is never removed or changed."""

    format: Literal[1] = 1
    tasks: list[RecordedTask] = Field(min_length=1)
    """A task, and then its descendants in the order of their creation."""
