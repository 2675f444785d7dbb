"""The schema. Times are seconds since the epoch on the database's clock.

These classes declare the tables for Alembic. The running service does not load them.
"""

from typing import Any

from sqlalchemy import JSON, CheckConstraint, Double, Index, MetaData, String, Text, text
from sqlmodel import AutoString, Field, SQLModel

from taskloom_service.db.states import TRANSITIONS


def _json(*, nullable: bool = False) -> Any:
    return Field(sa_type=JSON, nullable=nullable)


def _time(*, nullable: bool = False) -> Any:
    return Field(sa_type=Double, nullable=nullable)


def _key() -> Any:
    return Field(primary_key=True)


def _of_task(*, primary_key: bool = False, unique: bool = False) -> Any:
    return Field(
        foreign_key="tasks.id",
        ondelete="CASCADE",
        primary_key=primary_key,
        index=not primary_key,
        unique=unique,
    )


def _partial(name: str, *columns: Any, where: str, unique: bool = False) -> Index:
    only = text(where)
    return Index(name, *columns, unique=unique, postgresql_where=only, sqlite_where=only)


def _one_of(column: str, *values: str) -> str:
    return f"{column} IN ({', '.join(map(repr, values))})"


class Table(SQLModel):
    metadata = MetaData()


class Task(Table, table=True):
    """`taskloom_service.db.rows.TaskRow` explains the columns."""

    __tablename__ = "tasks"
    __table_args__ = (
        CheckConstraint(_one_of("state", *TRANSITIONS), name="tasks_state"),
        CheckConstraint(
            f"({_one_of('state', 'complete', 'failed', 'cancelled')}) "
            "= (finish_reason IS NOT NULL)",
            name="tasks_ended_have_a_reason",
        ),
        CheckConstraint("(state = 'running') = (worker_id IS NOT NULL)", name="tasks_worker"),
        CheckConstraint("unsettled OR secrets IS NULL", name="tasks_secrets"),
        _partial(
            "tasks_one_turn_at_a_time",
            "tenant_id",
            "session_id",
            where="is_turn AND "
            + _one_of("state", "ready", "admitted", "running", "waiting", "paused"),
            unique=True,
        ),
        _partial(
            "tasks_backlog", "lane", "precedence", "rank", "created_at", where="state = 'ready'"
        ),
        _partial(
            "tasks_by_state", "state", "tenant_id", "created_at", "id", where="state <> 'complete'"
        ),
        _partial("tasks_unsettled", "session_id", "tenant_id", where="unsettled"),
        _partial(
            "tasks_by_parent",
            "parent_id",
            "tenant_id",
            "created_at",
            "id",
            where="parent_id IS NOT NULL",
        ),
        _partial(
            "tasks_by_root",
            "root_id",
            "tenant_id",
            "created_at",
            "id",
            where="parent_id IS NOT NULL",
        ),
        _partial("tasks_to_wake", "wake_at", where="wake_at IS NOT NULL"),
        _partial("tasks_deadlines", "deadline_at", where="deadline_at IS NOT NULL"),
        _partial(
            "tasks_ended_roots", "ended_at", where="ended_at IS NOT NULL AND parent_id IS NULL"
        ),
        Index("tasks_newest", "tenant_id", "created_at", "id"),
        Index("tasks_by_agent", "agent", "tenant_id", "created_at", "id"),
        Index("tasks_by_session", "session_id", "tenant_id", "created_at", "id"),
        _partial("tasks_turns", "session_id", "tenant_id", "started_at", where="is_turn"),
    )

    id: str = _key()
    tenant_id: str
    session_id: str
    user_id: str | None
    parent_id: str | None
    root_id: str
    agent: str
    tool: str | None
    queue: str
    lane: str
    title: str = Field(sa_type=Text)
    is_turn: bool
    state: str
    unsettled: bool
    control: str | None
    precedence: int
    rank: float = _time()
    admissions: int
    attempt: int
    losses: int
    retries: int
    worker_id: str | None
    claim: str | None
    last_seq: int
    unread: int
    revision: int
    descendants: int
    artifacts: int
    holds: int
    held_s: float = _time()
    finish_reason: str | None
    spec: str = _json()
    budget: str = _json()
    usage: str = _json()
    tree_usage: str = _json()
    waits: str | None = _json(nullable=True)
    input: str = _json()
    llm_context: str = _json()
    progress: str | None = _json(nullable=True)
    pause: str | None = _json(nullable=True)
    result: str | None = _json(nullable=True)
    error: str | None = _json(nullable=True)
    secrets: bytes | None
    created_at: float = _time()
    ready_at: float | None = _time(nullable=True)
    admitted_at: float | None = _time(nullable=True)
    started_at: float | None = _time(nullable=True)
    held_at: float | None = _time(nullable=True)
    wake_at: float | None = _time(nullable=True)
    deadline_at: float | None = _time(nullable=True)
    ended_at: float | None = _time(nullable=True)


class KeptSecrets(Table, table=True):
    """A failed task's encrypted `tool_context`, kept for a retry until `expires_at`."""

    __tablename__ = "kept_secrets"
    __table_args__ = (Index("kept_secrets_expiring", "expires_at"),)

    task_id: str = _of_task(primary_key=True)
    tenant_id: str
    secrets: bytes
    expires_at: float = _time()


class JournalEntry(Table, table=True):
    """Steps, which have a `key`, and other events.

    It has no foreign key, whose check would lock the task's row for every step.
    """

    __tablename__ = "journal"
    __table_args__ = (
        _partial(
            "journal_steps_happen_once", "task_id", "key", where="key IS NOT NULL", unique=True
        ),
    )

    task_id: str = _key()
    seq: int = _key()
    tenant_id: str
    type: str
    key: str | None
    identity: str
    reads: int
    data: str = _json()
    at: float = _time()


class InboxMessage(Table, table=True):
    """Steering (`body`), or word that the task `about` has settled."""

    __tablename__ = "inbox"

    task_id: str = _of_task(primary_key=True)
    key: str = _key()
    tenant_id: str
    about: str | None
    body: str | None = _json(nullable=True)
    delivered: bool
    at: float = _time()


class Notice(Table, table=True):
    """A background task that ended without a result while its session had no running turn."""

    __tablename__ = "notices"
    __table_args__ = (Index("notices_by_session", "session_id", "tenant_id"),)

    task_id: str = _of_task(primary_key=True)
    tenant_id: str
    session_id: str


class Patch(Table, table=True):
    """`owner_id` is the spawner of a grandchild, and empty for the session's own results."""

    __tablename__ = "patches"
    __table_args__ = (
        CheckConstraint(
            _one_of("status", "pending", "applied", "rejected", "superseded"), name="patches_status"
        ),
        _partial(
            "patches_one_per_key",
            "session_id",
            "tenant_id",
            "owner_id",
            "merge_key",
            where="status = 'applied' AND merge_strategy = 'replace'",
            unique=True,
        ),
        _partial("patches_held", "tenant_id", "created_at", where="status = 'pending'"),
        Index("patches_by_session", "session_id", "tenant_id", "created_at", "id"),
        Index("patches_newest", "tenant_id", "created_at", "id"),
    )

    id: str = _key()
    task_id: str = _of_task(unique=True)
    tenant_id: str
    session_id: str
    user_id: str | None
    owner_id: str
    status: str
    merge_strategy: str
    merge_key: str | None
    content: str = _json()
    spawned_at: float = _time()
    created_at: float = _time()
    decided_at: float | None = _time(nullable=True)


class Question(Table, table=True):
    """An approval, or a pause with a resume `token`."""

    __tablename__ = "questions"
    __table_args__ = (
        CheckConstraint(
            _one_of("status", "pending", "approved", "denied", "expired"), name="questions_status"
        ),
        _partial("questions_by_token", "token", where="token IS NOT NULL", unique=True),
        _partial("questions_expiring", "expires_at", where="status = 'pending'"),
        Index("questions_by_status", "tenant_id", "status", "created_at"),
        Index("questions_newest", "tenant_id", "created_at", "id"),
        Index("questions_by_root", "root_id"),
    )

    id: str = _key()
    task_id: str = _of_task()
    tenant_id: str
    session_id: str
    root_id: str
    status: str
    token: str | None
    stamp: str = _json()
    question: str = _json()
    answer: str | None = _json(nullable=True)
    created_at: float = _time()
    expires_at: float | None = _time(nullable=True)


class Artifact(Table, table=True):
    """`gate_id` is the human-gated task whose held result hides this from other tasks."""

    __tablename__ = "artifacts"
    __table_args__ = (Index("artifacts_by_session", "session_id", "tenant_id", "created_at"),)

    id: str = _key()
    task_id: str = _of_task()
    tenant_id: str
    session_id: str
    gate_id: str | None
    name: str
    type: str
    size: int
    content: bytes
    created_at: float = _time()


class Summary(Table, table=True):
    __tablename__ = "summaries"

    tenant_id: str = _key()
    session_id: str = _key()
    user_id: str = _key()
    summary: str = _json()
    through: float = _time()


class CacheEntry(Table, table=True):
    __tablename__ = "cache"
    __table_args__ = (Index("cache_expiring", "expires_at"),)

    tenant_id: str = _key()
    key: str = _key()
    value: str = _json()
    expires_at: float = _time()


class ApiKey(Table, table=True):
    __tablename__ = "api_keys"

    id: str = _key()
    tenant_id: str
    digest: str = Field(unique=True)
    name: str | None
    scopes: str = _json()
    created_at: float = _time()
    revoked_at: float | None = _time(nullable=True)


class Schedule(Table, table=True):
    """`job` is without its `tool_context`, which is in `secrets`. `scopes` are its creator's."""

    __tablename__ = "schedules"
    __table_args__ = (
        CheckConstraint(
            _one_of("overlap", "skip", "queue", "allow", "replace"), name="schedules_overlap"
        ),
        CheckConstraint("NOT paused OR next_at IS NULL", name="schedules_paused"),
        _partial("schedules_due", "next_at", where="next_at IS NOT NULL"),
        Index("schedules_by_name", "tenant_id", "name", unique=True),
    )

    id: str = _key()
    tenant_id: str
    name: str
    cron: str
    timezone: str
    overlap: str
    job: str = _json()
    scopes: str = _json()
    secrets: bytes | None
    paused: bool
    next_at: float | None = _time(nullable=True)
    last_task_id: str | None
    created_at: float = _time()


class Webhook(Table, table=True):
    """The outbox. While a worker holds the `claim`, `next_at` is the end of its lease.

    `receiver` is the URL's origin. `callbacks` are those of a Celery request, encrypted.
    """

    __tablename__ = "webhooks"
    __table_args__ = (
        CheckConstraint(
            _one_of("status", "pending", "delivered", "failed"), name="webhooks_status"
        ),
        _partial("webhooks_due", "receiver", "next_at", where="next_at IS NOT NULL"),
        _partial("webhooks_pending", "session_id", "tenant_id", where="status = 'pending'"),
        Index("webhooks_newest", "tenant_id", "created_at", "id"),
    )

    id: str = _key()
    task_id: str = _of_task()
    tenant_id: str
    session_id: str
    type: str
    url: str
    receiver: str
    body: str = Field(sa_type=Text)
    callbacks: bytes | None
    status: str
    claim: str | None
    tries: int
    last_error: str | None
    next_at: float | None = _time(nullable=True)
    created_at: float = _time()


class Worker(Table, table=True):
    """This table and the next two describe the fleet, which all tenants share."""

    __tablename__ = "workers"

    id: str = _key()
    name: str
    queues: str = _json()
    slots: int
    started_at: float = _time()
    alive_until: float = _time()


class Permit(Table, table=True):
    """Counts only while that attempt runs, so it comes back however its holder ends."""

    __tablename__ = "permits"

    name: str = _key()
    id: str = _key()
    task_id: str
    attempt: int


class ModelPace(Table, table=True):
    """The times up to which a model's request and token allowances have been spent."""

    __tablename__ = "model_paces"

    model: str = _key()
    requests_at: float = _time()
    tokens_at: float = _time()
    blocked_until: float = _time()


# Identifiers are compared as bytes: that is faster, and gives the same order on both databases.
for _table in Table.metadata.tables.values():
    for _column in _table.columns:
        if isinstance(_column.type, AutoString):
            _column.type = String().with_variant(String(collation="C"), "postgresql")
