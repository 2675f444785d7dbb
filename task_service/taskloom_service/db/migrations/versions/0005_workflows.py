"""Workflows' children and maps, signals, and files that belong to no task."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_WORD = sa.String().with_variant(sa.String(collation="C"), "postgresql")
_CLAIMS = "min_claim IS NULL OR state <> 'running' OR claim >= min_claim"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("call_key", _WORD))
    op.add_column("tasks", sa.Column("calls", sa.JSON()))
    claims = f"CONSTRAINT tasks_claims CHECK ({_CLAIMS})"
    if op.get_bind().dialect.name == "postgresql":
        op.add_column("tasks", sa.Column("min_claim", _WORD))
        op.execute(f"ALTER TABLE tasks ADD {claims} NOT VALID")  # No row needs checking.
    else:  # As a part of the column, SQLite takes it without copying the table.
        op.execute(f"ALTER TABLE tasks ADD COLUMN min_claim VARCHAR {claims}")
    with op.batch_alter_table("artifacts") as artifacts:
        artifacts.add_column(sa.Column("location", _WORD))
        for name in ("task_id", "session_id", "content"):
            artifacts.alter_column(name, nullable=True)
    _index("artifacts_uploaded", "artifacts", ["created_at"], "task_id IS NULL")
    op.create_table(
        "artifact_parts",
        _needed("location"),
        _needed("number", sa.Integer()),
        _needed("content", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("location", "number"),
    )
    op.create_table(
        "loose_content",
        _needed("location"),
        _needed("due_at", sa.Double()),
        sa.PrimaryKeyConstraint("location"),
    )
    op.create_table(
        "task_files",
        *map(_needed, ("task_id", "artifact_id", "tenant_id", "session_id")),
        sa.PrimaryKeyConstraint("task_id", "artifact_id"),
        _goes_with("task_id", "tasks"),
        _goes_with("artifact_id", "artifacts"),
    )
    op.create_index("task_files_by_artifact", "task_files", ["artifact_id", "session_id"])
    op.create_index("task_files_by_session", "task_files", ["session_id", "tenant_id"])
    op.create_table(
        "map_items",
        *map(_needed, ("task_id", "call_key")),
        _needed("position", sa.Integer()),
        _needed("tenant_id"),
        _needed("child_id"),
        sa.Column("input", sa.JSON()),
        sa.PrimaryKeyConstraint("task_id", "call_key", "position"),
        _goes_with("task_id", "tasks"),
    )
    op.create_table(
        "signals",
        *map(_needed, ("id", "tenant_id", "name", "task_id", "digest")),
        _needed("payload"),
        sa.Column("taken_by", _WORD),
        _needed("created_at", sa.Double()),
        _needed("expires_at", sa.Double()),
        sa.PrimaryKeyConstraint("id"),
    )
    in_line = ["tenant_id", "name", "task_id", "created_at"]
    _index("signals_unclaimed", "signals", in_line, "taken_by IS NULL")
    op.create_index("signals_newest", "signals", ["tenant_id", "created_at", "id"])
    op.create_index("signals_expiring", "signals", ["expires_at"])
    op.create_table(
        "signal_offers",
        _needed("signal_id"),
        _needed("due_at", sa.Double()),
        sa.PrimaryKeyConstraint("signal_id"),
        _goes_with("signal_id", "signals"),
    )
    op.create_index("signal_offers_due", "signal_offers", ["due_at"])
    op.create_table(
        "signal_waits",
        *map(_needed, ("task_id", "step", "tenant_id", "session_id", "name")),
        _needed("created_at", sa.Double()),
        sa.PrimaryKeyConstraint("task_id", "step"),
        _goes_with("task_id", "tasks"),
    )
    op.create_index("signal_waits_in_line", "signal_waits", ["tenant_id", "name", "created_at"])


def _needed(name: str, kind: sa.types.TypeEngine = _WORD) -> sa.Column:  # type: ignore[type-arg]
    return sa.Column(name, kind, nullable=False)


def _goes_with(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], ondelete="CASCADE")


def _index(name: str, table: str, columns: list[str], where: str) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, postgresql_where=only, sqlite_where=only)
