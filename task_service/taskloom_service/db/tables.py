"""The tables, for Alembic. The running service does not load this module, or SQLAlchemy.

Times are seconds since the epoch on the database's clock.
"""

from types import NoneType
from typing import Any, Literal, get_args, get_origin

from sqlalchemy import (
    JSON,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.schema import SchemaItem
from sqlalchemy.types import TypeEngine

from taskloom_service.db.json_columns import JsonColumn
from taskloom_service.db.rows import TASK_COLUMNS, USAGE_AMOUNTS, USAGE_KEY, JsonText, LongText
from taskloom_service.db.states import ACTIVE, ENDED, TRANSITIONS

metadata = MetaData()

# Identifiers are compared as bytes: that is faster, and gives the same order on both databases.
_IDENTIFIER = String().with_variant(String(collation="C"), "postgresql")
_TYPES: dict[object, TypeEngine[Any]] = {
    str: _IDENTIFIER,
    Literal: _IDENTIFIER,
    LongText: Text(),
    JsonText: JSON(),
    JsonColumn: JSON(),
    int: Integer(),
    float: Double(),
    bool: Boolean(),
    bytes: LargeBinary(),
}


def _table(name: str, columns: dict[str, object], *rules: SchemaItem) -> None:
    Table(name, metadata, *(_column(*each) for each in columns.items()), *rules)


def _column(name: str, python_type: object) -> Column[Any]:
    if nullable := NoneType in get_args(python_type):
        [python_type] = set(get_args(python_type)) - {NoneType}
    known = python_type if python_type in _TYPES else get_origin(python_type)
    return Column(name, _TYPES[known], nullable=nullable)


def _goes_with_task() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(["task_id"], ["tasks.id"], ondelete="CASCADE")


def _partial(name: str, *columns: Any, where: str, unique: bool = False) -> Index:
    only = text(where)
    return Index(name, *columns, unique=unique, postgresql_where=only, sqlite_where=only)


def _one_of(column: str, *values: str) -> str:
    return f"{column} IN ({', '.join(map(repr, values))})"


_table(
    "tasks",
    TASK_COLUMNS,
    PrimaryKeyConstraint("id"),
    CheckConstraint(_one_of("state", *TRANSITIONS), name="tasks_state"),
    CheckConstraint(
        f"({_one_of('state', *ENDED)}) = (finish_reason IS NOT NULL)",
        name="tasks_ended_have_a_reason",
    ),
    CheckConstraint("(state = 'running') = (worker_id IS NOT NULL)", name="tasks_worker"),
    CheckConstraint("unsettled OR secrets IS NULL", name="tasks_secrets"),
    CheckConstraint(
        "min_claim IS NULL OR state <> 'running' OR claim >= min_claim", name="tasks_claims"
    ),
    _partial(
        "tasks_one_turn_at_a_time",
        "tenant_id",
        "session_id",
        where="is_turn AND " + _one_of("state", *ACTIVE),
        unique=True,
    ),
    _partial("tasks_backlog", "lane", "precedence", "rank", "created_at", where="state = 'ready'"),
    _partial(
        "tasks_by_state", "state", "tenant_id", "created_at", "id", where="state <> 'complete'"
    ),
    _partial("tasks_unsettled", "session_id", "tenant_id", where="unsettled"),
    _partial(
        "tasks_under_way", "session_id", "tenant_id", where="unsettled AND state <> 'blocked'"
    ),
    _partial(
        "tasks_blocked",
        "session_id",
        "tenant_id",
        "parent_id",
        "precedence",
        "created_at",
        where="state = 'blocked'",
    ),
    _partial(
        "tasks_blocked_turns",
        "session_id",
        "tenant_id",
        "created_at",
        where="state = 'blocked' AND is_turn",
    ),
    _partial(
        "tasks_answered_turns",
        "session_id",
        "tenant_id",
        "ended_at",
        where="state = 'complete' AND is_turn",
    ),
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
    _partial("tasks_ended_roots", "ended_at", where="ended_at IS NOT NULL AND parent_id IS NULL"),
    Index("tasks_newest", "tenant_id", "created_at", "id"),
    Index("tasks_by_agent", "agent", "tenant_id", "created_at", "id"),
    Index("tasks_by_session", "session_id", "tenant_id", "created_at", "id"),
    _partial(
        "tasks_by_user", "user_id", "tenant_id", "created_at", "id", where="user_id IS NOT NULL"
    ),
    _partial("tasks_turns", "session_id", "tenant_id", "started_at", where="is_turn"),
)

# For finding tasks. `label` is `NAME:VALUE`, and `created_at` is the task's.
_table(
    "task_labels",
    {"task_id": str, "label": str, "tenant_id": str, "created_at": float},
    PrimaryKeyConstraint("task_id", "label"),
    _goes_with_task(),
    Index("task_labels_newest", "label", "tenant_id", "created_at", "task_id"),
)

# What a person has typed for a tool, encrypted, where the journal's record under `key` is redacted.
_table(
    "typed_secrets",
    {"task_id": str, "key": str, "step": str, "secrets": bytes},
    PrimaryKeyConstraint("task_id", "key"),
    _goes_with_task(),
)

# A failed task's encrypted `tool_context`, kept for a retry until `expires_at`.
_table(
    "kept_secrets",
    {"task_id": str, "tenant_id": str, "secrets": bytes, "expires_at": float},
    PrimaryKeyConstraint("task_id"),
    _goes_with_task(),
    Index("kept_secrets_expiring", "expires_at"),
)

# Steps, which have a `key`, and other events. It has no foreign key, whose check would lock the
# task's row for every step.
_table(
    "journal",
    {
        "task_id": str,
        "seq": int,
        "tenant_id": str,
        "type": str,
        "key": str | None,
        "identity": str,
        "reads": int,
        "data": JsonText,
        "at": float,
    },
    PrimaryKeyConstraint("task_id", "seq"),
    _partial("journal_steps_happen_once", "task_id", "key", where="key IS NOT NULL", unique=True),
)

# Steering (`body`), or word that the task `about` has settled.
_table(
    "inbox",
    {
        "task_id": str,
        "key": str,
        "tenant_id": str,
        "about": str | None,
        "body": JsonText | None,
        "delivered": bool,
        "at": float,
    },
    PrimaryKeyConstraint("task_id", "key"),
    _goes_with_task(),
    _partial("inbox_unread", "task_id", where="NOT delivered"),
)

# A background task that ended without a result while its session had no running turn.
_table(
    "notices",
    {"task_id": str, "tenant_id": str, "session_id": str},
    PrimaryKeyConstraint("task_id"),
    _goes_with_task(),
    Index("notices_by_session", "session_id", "tenant_id"),
)

# `owner_id` is the spawner of a grandchild, and empty for the session's own results.
_table(
    "patches",
    {
        "id": str,
        "task_id": str,
        "tenant_id": str,
        "session_id": str,
        "user_id": str | None,
        "owner_id": str,
        "status": str,
        "merge_strategy": str,
        "merge_key": str | None,
        "content": JsonText,
        "spawned_at": float,
        "created_at": float,
        "decided_at": float | None,
    },
    PrimaryKeyConstraint("id"),
    _goes_with_task(),
    Index("ix_patches_task_id", "task_id", unique=True),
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

# An approval, or a pause with a resume `token`.
_table(
    "questions",
    {
        "id": str,
        "task_id": str,
        "tenant_id": str,
        "session_id": str,
        "root_id": str,
        "status": str,
        "token": str | None,
        "stamp": JsonText,
        "question": JsonText,
        "answer": JsonText | None,
        "created_at": float,
        "expires_at": float | None,
    },
    PrimaryKeyConstraint("id"),
    _goes_with_task(),
    Index("ix_questions_task_id", "task_id"),
    CheckConstraint(
        _one_of("status", "pending", "approved", "denied", "expired"), name="questions_status"
    ),
    _partial("questions_by_token", "token", where="token IS NOT NULL", unique=True),
    _partial("questions_expiring", "expires_at", where="status = 'pending'"),
    Index("questions_by_status", "tenant_id", "status", "created_at"),
    Index("questions_newest", "tenant_id", "created_at", "id"),
    Index("questions_by_root", "root_id"),
)

# `gate_id` is the human-gated task whose held result hides this from other tasks. An upload has no
# task, and a tool's image no session. What has no `content` has a `location`.
_table(
    "artifacts",
    {
        "id": str,
        "task_id": str | None,
        "tenant_id": str,
        "session_id": str | None,
        "gate_id": str | None,
        "name": str,
        "type": str,
        "size": int,
        "content": bytes | None,
        "created_at": float,
        "location": str | None,
    },
    PrimaryKeyConstraint("id"),
    _goes_with_task(),
    Index("ix_artifacts_task_id", "task_id"),
    Index("artifacts_by_session", "session_id", "tenant_id", "created_at"),
    _partial("artifacts_uploaded", "created_at", where="task_id IS NULL"),
)

_table(
    "artifact_parts",
    {"location": str, "number": int, "content": bytes},
    PrimaryKeyConstraint("location", "number"),
)

# Content that no artifact has yet, or has any more. It is deleted when it is due.
_table("loose_content", {"location": str, "due_at": float}, PrimaryKeyConstraint("location"))

# The artifacts that a task was given, or has given to its children.
_table(
    "task_files",
    {"task_id": str, "artifact_id": str, "tenant_id": str, "session_id": str},
    PrimaryKeyConstraint("task_id", "artifact_id"),
    _goes_with_task(),
    ForeignKeyConstraint(["artifact_id"], ["artifacts.id"], ondelete="CASCADE"),
    Index("task_files_by_artifact", "artifact_id", "session_id"),
    Index("task_files_by_session", "session_id", "tenant_id"),
)

# A map's children that are still to be started, or without an `input`, to be retried.
_table(
    "map_items",
    {
        "task_id": str,
        "call_key": str,
        "position": int,
        "tenant_id": str,
        "child_id": str,
        "input": JsonText | None,
    },
    PrimaryKeyConstraint("task_id", "call_key", "position"),
    _goes_with_task(),
)

# `task_id` is empty for a signal that any task may take. One that is taken stays, against repeats.
_table(
    "signals",
    {
        "id": str,
        "tenant_id": str,
        "name": str,
        "task_id": str,
        "digest": str,
        "payload": str,  # SQLite would store a JSON number as a number.
        "taken_by": str | None,
        "created_at": float,
        "expires_at": float,
    },
    PrimaryKeyConstraint("id"),
    _partial(
        "signals_unclaimed", "tenant_id", "name", "task_id", "created_at", where="taken_by IS NULL"
    ),
    Index("signals_newest", "tenant_id", "created_at", "id"),
    Index("signals_expiring", "expires_at"),
)

# A signal for which a waiter may still have to be woken. It is no column of `signals`, since a
# taker skips locked rows, and must not skip the oldest signal for that.
_table(
    "signal_offers",
    {"signal_id": str, "due_at": float},
    PrimaryKeyConstraint("signal_id"),
    ForeignKeyConstraint(["signal_id"], ["signals.id"], ondelete="CASCADE"),
    Index("signal_offers_due", "due_at"),
)

_table(
    "signal_waits",
    {
        "task_id": str,
        "step": str,
        "tenant_id": str,
        "session_id": str,
        "name": str,
        "created_at": float,
    },
    PrimaryKeyConstraint("task_id", "step"),
    _goes_with_task(),
    Index("signal_waits_in_line", "tenant_id", "name", "created_at"),
)

_table(
    "summaries",
    {"tenant_id": str, "session_id": str, "user_id": str, "summary": JsonText, "through": float},
    PrimaryKeyConstraint("tenant_id", "session_id", "user_id"),
)

_table(
    "cache",
    {
        "tenant_id": str,
        "key": str,
        "value": JsonText,
        "expires_at": float,
        "session_id": str | None,
        "user_id": str | None,
    },
    PrimaryKeyConstraint("tenant_id", "key"),
    Index("cache_expiring", "expires_at"),
)

_table(
    "api_keys",
    {
        "id": str,
        "tenant_id": str,
        "digest": str,
        "name": str | None,
        "scopes": JsonText,
        "created_at": float,
        "revoked_at": float | None,
        "roles": JsonText | None,
    },
    PrimaryKeyConstraint("id"),
    UniqueConstraint("digest"),
)

# The console's passes that were signed out of, until they would have expired.
_table("ended_passes", {"id": str, "expires_at": float}, PrimaryKeyConstraint("id"))

# It has no foreign key, since it outlives tasks. Under an idempotency key, `id` is derived from
# that and `digest` from the request, so the entry is also the receipt.
_table(
    "audit",
    {
        "id": str,
        "tenant_id": str,
        "actor": str,
        "via": str | None,
        "action": str,
        "task_id": str | None,
        "details": JsonText,
        "digest": str | None,
        "created_at": float,
    },
    PrimaryKeyConstraint("id"),
    Index("audit_newest", "tenant_id", "created_at", "id"),
    Index("audit_by_actor", "actor", "tenant_id", "created_at", "id"),
    Index("audit_by_action", "action", "tenant_id", "created_at", "id"),
    Index("audit_by_task", "task_id"),
)

# The ledger. A commit adds entries, so that none waits for another's row, and a chore moves them
# into the sums of the next two tables. `day` counts from the epoch, and what is not known is empty.
_USAGE: dict[str, object] = {"id": str, **USAGE_KEY, **dict.fromkeys(USAGE_AMOUNTS, float)}
_table("usage_entries", _USAGE, PrimaryKeyConstraint("tenant_id", "id"))
_table(
    "usage_days",
    _USAGE,
    PrimaryKeyConstraint("tenant_id", "day", "id"),
    Index("usage_days_by_user", "tenant_id", "user_id", "day"),
)
_table(
    "spend_days",
    {"tenant_id": str, "day": int, "cost_usd": float},
    PrimaryKeyConstraint("tenant_id", "day"),
)

# An operator's caps. Without `caps`, the app's hold again.
_table(
    "spend_caps",
    {"tenant_id": str, "caps": JsonText | None, "changed_at": float},
    PrimaryKeyConstraint("tenant_id"),
    Index("spend_caps_changed", "changed_at"),
)

# The part of a cap that a worker has taken for its calls.
_table(
    "spend_shares",
    {"tenant_id": str, "worker_id": str, "usd": float},
    PrimaryKeyConstraint("tenant_id", "worker_id"),
)

# A task whose next call needs `usd`, for which its tenant's cap has no room.
_table(
    "spend_waits",
    {"task_id": str, "tenant_id": str, "session_id": str, "usd": float, "rank": float},
    PrimaryKeyConstraint("task_id"),
    _goes_with_task(),
    Index("spend_waits_smallest", "tenant_id", "usd"),
    Index("spend_waits_in_line", "tenant_id", "rank"),
)

# `next_at` is null once it has ended. While a worker runs a batch, it is when its lease ends.
_table(
    "bulk_actions",
    {
        "id": str,
        "tenant_id": str,
        "action": str,
        "caller": JsonText,
        "matched": int,
        "changed": int,
        "skipped": JsonText,
        "next_batch": int,
        "next_at": float | None,
        "created_at": float,
    },
    PrimaryKeyConstraint("id"),
    _partial("bulk_actions_due", "next_at", where="next_at IS NOT NULL"),
    Index("bulk_actions_newest", "tenant_id", "created_at", "id"),
)
_table(
    "bulk_batches",
    {"bulk_id": str, "number": int, "task_ids": JsonText},
    PrimaryKeyConstraint("bulk_id", "number"),
    ForeignKeyConstraint(["bulk_id"], ["bulk_actions.id"], ondelete="CASCADE"),
)

# `subject` is the value of the column `kind`. It and `next_at` are null once all is erased.
_table(
    "erasures",
    {
        "id": str,
        "tenant_id": str,
        "kind": str,
        "subject": str | None,
        "through": float,
        "tasks": int,
        "error": JsonText | None,
        "next_at": float | None,
        "created_at": float,
    },
    PrimaryKeyConstraint("id"),
    _partial("erasures_due", "next_at", where="next_at IS NOT NULL"),
)

# `job` is without its `tool_context`, which is in `secrets`. `scopes` and `actor` are its maker's.
_table(
    "schedules",
    {
        "id": str,
        "tenant_id": str,
        "name": str,
        "cron": str,
        "timezone": str,
        "overlap": str,
        "job": JsonText,
        "scopes": JsonText,
        "secrets": bytes | None,
        "paused": bool,
        "next_at": float | None,
        "last_task_id": str | None,
        "created_at": float,
        "actor": str | None,
    },
    PrimaryKeyConstraint("id"),
    CheckConstraint(
        _one_of("overlap", "skip", "queue", "allow", "replace"), name="schedules_overlap"
    ),
    CheckConstraint("NOT paused OR next_at IS NULL", name="schedules_paused"),
    _partial("schedules_due", "next_at", where="next_at IS NOT NULL"),
    Index("schedules_by_name", "tenant_id", "name", unique=True),
)

# The outbox, with both kinds of delivery. While a worker holds the `claim`, `next_at` is the end of
# its lease. `callbacks` are those of a Celery request, encrypted.
_table(
    "webhooks",
    {
        "id": str,
        "task_id": str,
        "tenant_id": str,
        "session_id": str,
        "type": str,
        "url": str,
        "receiver": str,
        "body": LongText,
        "callbacks": bytes | None,
        "status": str,
        "claim": str | None,
        "tries": int,
        "last_error": str | None,
        "next_at": float | None,
        "created_at": float,
    },
    PrimaryKeyConstraint("id"),
    _goes_with_task(),
    Index("ix_webhooks_task_id", "task_id"),
    CheckConstraint(_one_of("status", "pending", "delivered", "failed"), name="webhooks_status"),
    _partial("webhooks_due", "receiver", "next_at", where="next_at IS NOT NULL"),
    _partial("webhooks_pending", "session_id", "tenant_id", where="status = 'pending'"),
    Index("webhooks_newest", "tenant_id", "created_at", "id"),
)

# This table and the next three describe the fleet, which all tenants share.
_table(
    "workers",
    {
        "id": str,
        "name": str,
        "queues": JsonText,
        "slots": int,
        "started_at": float,
        "alive_until": float,
    },
    PrimaryKeyConstraint("id"),
)

# A place under a tool's cap. It counts only while that attempt runs, so none can leak.
_table(
    "permits",
    {"name": str, "id": str, "task_id": str, "attempt": int},
    PrimaryKeyConstraint("name", "id"),
)

# A call that waits for a permit. From `granted_at`, one is kept for it.
_table(
    "permit_queue",
    {
        "id": str,
        "name": str,
        "task_id": str,
        "tenant_id": str,
        "session_id": str,
        "at_most": int,
        "created_at": float,
        "granted_at": float | None,
    },
    PrimaryKeyConstraint("id"),
    _partial("permit_queue_waiting", "name", "created_at", where="granted_at IS NULL"),
    _partial("permit_queue_granted", "name", where="granted_at IS NOT NULL"),
)

# The times up to which a model's request and token allowances have been spent.
_table(
    "model_paces",
    {"model": str, "requests_at": float, "tokens_at": float, "blocked_until": float},
    PrimaryKeyConstraint("model"),
)

_table(
    "queued_model_calls",
    {
        "id": str,
        "task_id": str,
        "tenant_id": str,
        "session_id": str,
        "step": str,
        "state": str,
        "pool": str,
        "batch_id": str | None,
        "size": int,
        "send_by": float,
        "poll_s": float,
        "prices": JsonText | None,
        "reserved": JsonText,
        "created_at": float,
        "returned_at": float | None,
        # Compressed and encrypted: first the request, and then its result.
        "content": bytes,
        "reserved_usd": float | None,
    },
    # No foreign key: a call that is with the provider must be followed up if its task is removed.
    PrimaryKeyConstraint("id"),
    Index("queued_model_calls_of_task", "task_id"),
    Index("queued_model_calls_of_batch", "batch_id"),
    _partial("queued_model_calls_reserved", "tenant_id", where="state <> 'returned'"),
    Index("queued_model_calls_by_state", "state", "pool", "send_by"),
)

_table(
    "model_batches",
    {
        "id": str,
        "pool": str,
        "remote_id": str | None,
        "sent_at": float | None,
        "failures": int,
        "cancelled": bool,
        "claim": str | None,
        "poll_s": float,
        "created_at": float,
        "next_at": float,
    },
    PrimaryKeyConstraint("id"),
    Index("model_batches_due", "next_at"),
)
