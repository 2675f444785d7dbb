"""Model calls that the provider answers later, their batches, and what they reserve."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_WORD = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("tasks", sa.Column("reserved", sa.JSON(), nullable=True))
    op.create_table(
        "queued_model_calls",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("step", _WORD, nullable=False),
        sa.Column("state", _WORD, nullable=False),
        sa.Column("pool", _WORD, nullable=False),
        sa.Column("batch_id", _WORD, nullable=True),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("send_by", sa.Double(), nullable=False),
        sa.Column("poll_s", sa.Double(), nullable=False),
        sa.Column("prices", sa.JSON(), nullable=True),
        sa.Column("reserved", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("returned_at", sa.Double(), nullable=True),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("queued_model_calls_of_task", "queued_model_calls", ["task_id"])
    op.create_index("queued_model_calls_of_batch", "queued_model_calls", ["batch_id"])
    op.create_index(
        "queued_model_calls_by_state", "queued_model_calls", ["state", "pool", "send_by"]
    )
    op.create_table(
        "model_batches",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("pool", _WORD, nullable=False),
        sa.Column("remote_id", _WORD, nullable=True),
        sa.Column("sent_at", sa.Double(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("cancelled", sa.Boolean(), nullable=False),
        sa.Column("claim", _WORD, nullable=True),
        sa.Column("poll_s", sa.Double(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("next_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("model_batches_due", "model_batches", ["next_at"])
