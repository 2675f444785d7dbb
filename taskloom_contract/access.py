"""Who may do what, and who did what."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from taskloom_contract.listing import Instant
from taskloom_contract.resources import Resource
from taskloom_contract.values import DataObject, Frozen, JsonObject, Key, Labels, Name

Role = Literal["viewer", "submitter", "approver", "admin"]
Permission = Literal["read", "submit", "control", "answer", "decide", "administer"]

ACTOR_HEADER = "Taskloom-Actor"


class Identity(Resource):
    """The caller, as the API sees it."""

    tenant_id: str
    actor: str
    roles: list[str]
    permissions: list[str]


class AuditEntry(Resource):
    id: str
    at: datetime
    actor: str
    via: str | None
    """The key's own name, where it has acted for somebody else."""
    action: str
    task_id: str | None
    details: JsonObject


class AuditFilter(Frozen):
    actor: Key | None = None
    task_id: Key | None = None
    action: Key | None = None
    before: Instant | None = None


class NewToken(Frozen):
    """The last three fields go into each job that the token starts."""

    user_id: Key
    agents: tuple[Name, ...] = Field(min_length=1, max_length=20)
    ttl_s: float = Field(default=900, gt=0, le=86_400)
    labels: Labels = Field(default_factory=dict)
    llm_context: DataObject = Field(default_factory=dict)
    tool_context: DataObject = Field(default_factory=dict, repr=False)


class Token(Resource):
    token: str = Field(repr=False)
    expires_at: datetime


class Erasure(Resource):
    """The progress of erasing a user or a session. It does not name which."""

    id: str
    done: bool
    tasks: int
    """How many it has erased so far."""
    error: str | None
    """What holds it up. It is tried again."""
    created_at: datetime
