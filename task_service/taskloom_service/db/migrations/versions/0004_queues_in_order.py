"""The queue for a capped tool, and indexes that keep a crowded session as cheap as a small one."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_WORD = sa.String().with_variant(sa.String(collation="C"), "postgresql")
_SESSION = ["session_id", "tenant_id"]


def upgrade() -> None:
    op.create_table(
        "permit_queue",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("name", _WORD, nullable=False),
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("at_most", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("granted_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    _index("permit_queue_waiting", "permit_queue", ["name", "created_at"], "granted_at IS NULL")
    _index("permit_queue_granted", "permit_queue", ["name"], "granted_at IS NOT NULL")
    _index("tasks_under_way", "tasks", _SESSION, "unsettled AND state <> 'blocked'")
    in_line = [*_SESSION, "parent_id", "precedence", "created_at"]
    _index("tasks_blocked", "tasks", in_line, "state = 'blocked'")
    _index(
        "tasks_blocked_turns", "tasks", [*_SESSION, "created_at"], "state = 'blocked' AND is_turn"
    )
    _index(
        "tasks_answered_turns", "tasks", [*_SESSION, "ended_at"], "state = 'complete' AND is_turn"
    )
    _index("inbox_unread", "inbox", ["task_id"], "NOT delivered")


def _index(name: str, table: str, columns: list[str], where: str) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, postgresql_where=only, sqlite_where=only)
