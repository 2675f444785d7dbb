"""Roles, the audit, labels, the usage ledger, spending caps, bulk actions and erasures."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_WORD = sa.String().with_variant(sa.String(collation="C"), "postgresql")
_NEWEST = ["tenant_id", "created_at", "id"]
_AMOUNTS = (
    "turns", "model_calls", "tool_calls", "input_tokens", "output_tokens", "cost_usd", "cache_hits",
    "cache_read_tokens", "cache_write_tokens", "unpriced_calls", "cache_saved_usd", "tier_saved_usd",
)  # fmt: skip


def upgrade() -> None:
    op.add_column("api_keys", sa.Column("roles", sa.JSON()))
    op.add_column("schedules", sa.Column("actor", _WORD))
    op.add_column("cache", sa.Column("session_id", _WORD))
    op.add_column("cache", sa.Column("user_id", _WORD))
    op.add_column("queued_model_calls", sa.Column("reserved_usd", sa.Double()))
    _index(
        "queued_model_calls_reserved", "queued_model_calls", ["tenant_id"], "state <> 'returned'"
    )
    _index("tasks_by_user", "tasks", ["user_id", *_NEWEST], "user_id IS NOT NULL")
    _of_tasks()
    _of_callers()
    _of_spending()
    _of_long_actions()


def _of_tasks() -> None:
    op.create_table(
        "task_labels",
        *_needed(_WORD, "task_id", "label", "tenant_id"),
        *_needed(sa.Double(), "created_at"),
        sa.PrimaryKeyConstraint("task_id", "label"),
        _goes_with("task_id", "tasks"),
    )
    op.create_index(
        "task_labels_newest", "task_labels", ["label", "tenant_id", "created_at", "task_id"]
    )
    op.create_table(
        "typed_secrets",
        *_needed(_WORD, "task_id", "key", "step"),
        *_needed(sa.LargeBinary(), "secrets"),
        sa.PrimaryKeyConstraint("task_id", "key"),
        _goes_with("task_id", "tasks"),
    )


def _of_callers() -> None:
    op.create_table(
        "ended_passes",
        *_needed(_WORD, "id"),
        *_needed(sa.Double(), "expires_at"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "audit",
        *_needed(_WORD, "id", "tenant_id", "actor", "action"),
        *(sa.Column(name, _WORD) for name in ("via", "task_id", "digest")),
        *_needed(sa.JSON(), "details"),
        *_needed(sa.Double(), "created_at"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("audit_newest", "audit", _NEWEST)
    op.create_index("audit_by_actor", "audit", ["actor", *_NEWEST])
    op.create_index("audit_by_action", "audit", ["action", *_NEWEST])
    op.create_index("audit_by_task", "audit", ["task_id"])


def _of_spending() -> None:
    for table, key in (("usage_entries", ["id"]), ("usage_days", ["day", "id"])):
        op.create_table(
            table,
            *_needed(_WORD, "id", "tenant_id", "user_id", "agent", "model", "labels"),
            *_needed(sa.Integer(), "day"),
            *_needed(sa.Double(), *_AMOUNTS),
            sa.PrimaryKeyConstraint("tenant_id", *key),
        )
    op.create_index("usage_days_by_user", "usage_days", ["tenant_id", "user_id", "day"])
    op.create_table(
        "spend_days",
        *_needed(_WORD, "tenant_id"),
        *_needed(sa.Integer(), "day"),
        *_needed(sa.Double(), "cost_usd"),
        sa.PrimaryKeyConstraint("tenant_id", "day"),
    )
    op.create_table(
        "spend_caps",
        *_needed(_WORD, "tenant_id"),
        sa.Column("caps", sa.JSON()),
        *_needed(sa.Double(), "changed_at"),
        sa.PrimaryKeyConstraint("tenant_id"),
    )
    op.create_index("spend_caps_changed", "spend_caps", ["changed_at"])
    op.create_table(
        "spend_shares",
        *_needed(_WORD, "tenant_id", "worker_id"),
        *_needed(sa.Double(), "usd"),
        sa.PrimaryKeyConstraint("tenant_id", "worker_id"),
    )
    op.create_table(
        "spend_waits",
        *_needed(_WORD, "task_id", "tenant_id", "session_id"),
        *_needed(sa.Double(), "usd", "rank"),
        sa.PrimaryKeyConstraint("task_id"),
        _goes_with("task_id", "tasks"),
    )
    op.create_index("spend_waits_smallest", "spend_waits", ["tenant_id", "usd"])
    op.create_index("spend_waits_in_line", "spend_waits", ["tenant_id", "rank"])


def _of_long_actions() -> None:
    op.create_table(
        "bulk_actions",
        *_needed(_WORD, "id", "tenant_id", "action"),
        *_needed(sa.JSON(), "caller", "skipped"),
        *_needed(sa.Integer(), "matched", "changed", "next_batch"),
        sa.Column("next_at", sa.Double()),
        *_needed(sa.Double(), "created_at"),
        sa.PrimaryKeyConstraint("id"),
    )
    _index("bulk_actions_due", "bulk_actions", ["next_at"], "next_at IS NOT NULL")
    op.create_index("bulk_actions_newest", "bulk_actions", _NEWEST)
    op.create_table(
        "bulk_batches",
        *_needed(_WORD, "bulk_id"),
        *_needed(sa.Integer(), "number"),
        *_needed(sa.JSON(), "task_ids"),
        sa.PrimaryKeyConstraint("bulk_id", "number"),
        _goes_with("bulk_id", "bulk_actions"),
    )
    op.create_table(
        "erasures",
        *_needed(_WORD, "id", "tenant_id", "kind"),
        sa.Column("subject", _WORD),
        *_needed(sa.Integer(), "tasks"),
        sa.Column("error", sa.JSON()),
        sa.Column("next_at", sa.Double()),
        *_needed(sa.Double(), "through", "created_at"),
        sa.PrimaryKeyConstraint("id"),
    )
    _index("erasures_due", "erasures", ["next_at"], "next_at IS NOT NULL")


def _needed(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _goes_with(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], ondelete="CASCADE")


def _index(name: str, table: str, columns: list[str], where: str) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, postgresql_where=only, sqlite_where=only)
