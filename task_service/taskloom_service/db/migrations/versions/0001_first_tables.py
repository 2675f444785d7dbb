"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_WORD = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("digest", _WORD, nullable=False),
        sa.Column("name", _WORD, nullable=True),
        sa.Column("scopes", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("revoked_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
    )
    op.create_table(
        "cache",
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("key", _WORD, nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "key"),
    )
    op.create_index("cache_expiring", "cache", ["expires_at"], unique=False)
    op.create_table(
        "journal",
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("type", _WORD, nullable=False),
        sa.Column("key", _WORD, nullable=True),
        sa.Column("identity", _WORD, nullable=False),
        sa.Column("reads", sa.Integer(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("task_id", "seq"),
    )
    op.create_index(
        "journal_steps_happen_once",
        "journal",
        ["task_id", "key"],
        unique=True,
        postgresql_where=sa.text("key IS NOT NULL"),
        sqlite_where=sa.text("key IS NOT NULL"),
    )
    op.create_table(
        "model_paces",
        sa.Column("model", _WORD, nullable=False),
        sa.Column("requests_at", sa.Double(), nullable=False),
        sa.Column("tokens_at", sa.Double(), nullable=False),
        sa.Column("blocked_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("model"),
    )
    op.create_table(
        "permits",
        sa.Column("name", _WORD, nullable=False),
        sa.Column("id", _WORD, nullable=False),
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("name", "id"),
    )
    op.create_table(
        "schedules",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("name", _WORD, nullable=False),
        sa.Column("cron", _WORD, nullable=False),
        sa.Column("timezone", _WORD, nullable=False),
        sa.Column("overlap", _WORD, nullable=False),
        sa.Column("job", sa.JSON(), nullable=False),
        sa.Column("scopes", sa.JSON(), nullable=False),
        sa.Column("secrets", sa.LargeBinary(), nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("next_at", sa.Double(), nullable=True),
        sa.Column("last_task_id", _WORD, nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.CheckConstraint(
            "overlap IN ('skip', 'queue', 'allow', 'replace')", name="schedules_overlap"
        ),
        sa.CheckConstraint("NOT paused OR next_at IS NULL", name="schedules_paused"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("schedules_by_name", "schedules", ["tenant_id", "name"], unique=True)
    op.create_index(
        "schedules_due",
        "schedules",
        ["next_at"],
        unique=False,
        postgresql_where=sa.text("next_at IS NOT NULL"),
        sqlite_where=sa.text("next_at IS NOT NULL"),
    )
    op.create_table(
        "summaries",
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("user_id", _WORD, nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.Column("through", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "session_id", "user_id"),
    )
    op.create_table(
        "tasks",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("user_id", _WORD, nullable=True),
        sa.Column("parent_id", _WORD, nullable=True),
        sa.Column("root_id", _WORD, nullable=False),
        sa.Column("agent", _WORD, nullable=False),
        sa.Column("tool", _WORD, nullable=True),
        sa.Column("queue", _WORD, nullable=False),
        sa.Column("lane", _WORD, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("is_turn", sa.Boolean(), nullable=False),
        sa.Column("state", _WORD, nullable=False),
        sa.Column("unsettled", sa.Boolean(), nullable=False),
        sa.Column("control", _WORD, nullable=True),
        sa.Column("precedence", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Double(), nullable=False),
        sa.Column("admissions", sa.Integer(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("retries", sa.Integer(), nullable=False),
        sa.Column("worker_id", _WORD, nullable=True),
        sa.Column("claim", _WORD, nullable=True),
        sa.Column("last_seq", sa.Integer(), nullable=False),
        sa.Column("unread", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("descendants", sa.Integer(), nullable=False),
        sa.Column("artifacts", sa.Integer(), nullable=False),
        sa.Column("holds", sa.Integer(), nullable=False),
        sa.Column("held_s", sa.Double(), nullable=False),
        sa.Column("finish_reason", _WORD, nullable=True),
        sa.Column("spec", sa.JSON(), nullable=False),
        sa.Column("budget", sa.JSON(), nullable=False),
        sa.Column("usage", sa.JSON(), nullable=False),
        sa.Column("tree_usage", sa.JSON(), nullable=False),
        sa.Column("waits", sa.JSON(), nullable=True),
        sa.Column("input", sa.JSON(), nullable=False),
        sa.Column("llm_context", sa.JSON(), nullable=False),
        sa.Column("progress", sa.JSON(), nullable=True),
        sa.Column("pause", sa.JSON(), nullable=True),
        sa.Column("result", sa.JSON(), nullable=True),
        sa.Column("error", sa.JSON(), nullable=True),
        sa.Column("secrets", sa.LargeBinary(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("ready_at", sa.Double(), nullable=True),
        sa.Column("admitted_at", sa.Double(), nullable=True),
        sa.Column("started_at", sa.Double(), nullable=True),
        sa.Column("held_at", sa.Double(), nullable=True),
        sa.Column("wake_at", sa.Double(), nullable=True),
        sa.Column("deadline_at", sa.Double(), nullable=True),
        sa.Column("ended_at", sa.Double(), nullable=True),
        sa.CheckConstraint("(state = 'running') = (worker_id IS NOT NULL)", name="tasks_worker"),
        sa.CheckConstraint(
            "(state IN ('complete', 'failed', 'cancelled')) = (finish_reason IS NOT NULL)",
            name="tasks_ended_have_a_reason",
        ),
        sa.CheckConstraint(
            "state IN ('scheduled', 'blocked', 'ready', 'admitted', 'running', 'waiting', 'paused', 'complete', 'failed', 'cancelled')",
            name="tasks_state",
        ),
        sa.CheckConstraint("unsettled OR secrets IS NULL", name="tasks_secrets"),
        sa.PrimaryKeyConstraint("id"),
    )
    if op.get_context().dialect.name == "postgresql":
        # With room on its page, the update for a step touches no index.
        op.execute("ALTER TABLE tasks SET (fillfactor = 70)")
    op.create_index(
        "tasks_backlog",
        "tasks",
        ["lane", "precedence", "rank", "created_at"],
        unique=False,
        postgresql_where=sa.text("state = 'ready'"),
        sqlite_where=sa.text("state = 'ready'"),
    )
    op.create_index(
        "tasks_by_agent", "tasks", ["agent", "tenant_id", "created_at", "id"], unique=False
    )
    op.create_index(
        "tasks_by_parent",
        "tasks",
        ["parent_id", "tenant_id", "created_at", "id"],
        unique=False,
        postgresql_where=sa.text("parent_id IS NOT NULL"),
        sqlite_where=sa.text("parent_id IS NOT NULL"),
    )
    op.create_index(
        "tasks_by_root",
        "tasks",
        ["root_id", "tenant_id", "created_at", "id"],
        unique=False,
        postgresql_where=sa.text("parent_id IS NOT NULL"),
        sqlite_where=sa.text("parent_id IS NOT NULL"),
    )
    op.create_index(
        "tasks_by_session", "tasks", ["session_id", "tenant_id", "created_at", "id"], unique=False
    )
    op.create_index(
        "tasks_by_state",
        "tasks",
        ["state", "tenant_id", "created_at", "id"],
        unique=False,
        postgresql_where=sa.text("state <> 'complete'"),
        sqlite_where=sa.text("state <> 'complete'"),
    )
    op.create_index(
        "tasks_deadlines",
        "tasks",
        ["deadline_at"],
        unique=False,
        postgresql_where=sa.text("deadline_at IS NOT NULL"),
        sqlite_where=sa.text("deadline_at IS NOT NULL"),
    )
    op.create_index(
        "tasks_ended_roots",
        "tasks",
        ["ended_at"],
        unique=False,
        postgresql_where=sa.text("ended_at IS NOT NULL AND parent_id IS NULL"),
        sqlite_where=sa.text("ended_at IS NOT NULL AND parent_id IS NULL"),
    )
    op.create_index("tasks_newest", "tasks", ["tenant_id", "created_at", "id"], unique=False)
    op.create_index(
        "tasks_one_turn_at_a_time",
        "tasks",
        ["tenant_id", "session_id"],
        unique=True,
        postgresql_where=sa.text(
            "is_turn AND state IN ('ready', 'admitted', 'running', 'waiting', 'paused')"
        ),
        sqlite_where=sa.text(
            "is_turn AND state IN ('ready', 'admitted', 'running', 'waiting', 'paused')"
        ),
    )
    op.create_index(
        "tasks_to_wake",
        "tasks",
        ["wake_at"],
        unique=False,
        postgresql_where=sa.text("wake_at IS NOT NULL"),
        sqlite_where=sa.text("wake_at IS NOT NULL"),
    )
    op.create_index(
        "tasks_turns",
        "tasks",
        ["session_id", "tenant_id", "started_at"],
        unique=False,
        postgresql_where=sa.text("is_turn"),
        sqlite_where=sa.text("is_turn"),
    )
    op.create_index(
        "tasks_unsettled",
        "tasks",
        ["session_id", "tenant_id"],
        unique=False,
        postgresql_where=sa.text("unsettled"),
        sqlite_where=sa.text("unsettled"),
    )
    op.create_table(
        "workers",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("name", _WORD, nullable=False),
        sa.Column("queues", sa.JSON(), nullable=False),
        sa.Column("slots", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("alive_until", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "artifacts",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("gate_id", _WORD, nullable=True),
        sa.Column("name", _WORD, nullable=False),
        sa.Column("type", _WORD, nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "artifacts_by_session", "artifacts", ["session_id", "tenant_id", "created_at"], unique=False
    )
    op.create_index(op.f("ix_artifacts_task_id"), "artifacts", ["task_id"], unique=False)
    op.create_table(
        "inbox",
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("key", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("about", _WORD, nullable=True),
        sa.Column("body", sa.JSON(), nullable=True),
        sa.Column("delivered", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("task_id", "key"),
    )
    op.create_table(
        "notices",
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("task_id"),
    )
    op.create_index("notices_by_session", "notices", ["session_id", "tenant_id"], unique=False)
    op.create_table(
        "patches",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("user_id", _WORD, nullable=True),
        sa.Column("owner_id", _WORD, nullable=False),
        sa.Column("status", _WORD, nullable=False),
        sa.Column("merge_strategy", _WORD, nullable=False),
        sa.Column("merge_key", _WORD, nullable=True),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.Column("spawned_at", sa.Double(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("decided_at", sa.Double(), nullable=True),
        sa.CheckConstraint(
            "status IN ('pending', 'applied', 'rejected', 'superseded')", name="patches_status"
        ),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_patches_task_id"), "patches", ["task_id"], unique=True)
    op.create_index(
        "patches_by_session",
        "patches",
        ["session_id", "tenant_id", "created_at", "id"],
        unique=False,
    )
    op.create_index(
        "patches_held",
        "patches",
        ["tenant_id", "created_at"],
        unique=False,
        postgresql_where=sa.text("status = 'pending'"),
        sqlite_where=sa.text("status = 'pending'"),
    )
    op.create_index("patches_newest", "patches", ["tenant_id", "created_at", "id"], unique=False)
    op.create_index(
        "patches_one_per_key",
        "patches",
        ["session_id", "tenant_id", "owner_id", "merge_key"],
        unique=True,
        postgresql_where=sa.text("status = 'applied' AND merge_strategy = 'replace'"),
        sqlite_where=sa.text("status = 'applied' AND merge_strategy = 'replace'"),
    )
    op.create_table(
        "questions",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("root_id", _WORD, nullable=False),
        sa.Column("status", _WORD, nullable=False),
        sa.Column("token", _WORD, nullable=True),
        sa.Column("stamp", sa.JSON(), nullable=False),
        sa.Column("question", sa.JSON(), nullable=False),
        sa.Column("answer", sa.JSON(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=True),
        sa.CheckConstraint(
            "status IN ('pending', 'approved', 'denied', 'expired')", name="questions_status"
        ),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_questions_task_id"), "questions", ["task_id"], unique=False)
    op.create_index("questions_by_root", "questions", ["root_id"], unique=False)
    op.create_index(
        "questions_by_status", "questions", ["tenant_id", "status", "created_at"], unique=False
    )
    op.create_index(
        "questions_by_token",
        "questions",
        ["token"],
        unique=True,
        postgresql_where=sa.text("token IS NOT NULL"),
        sqlite_where=sa.text("token IS NOT NULL"),
    )
    op.create_index(
        "questions_expiring",
        "questions",
        ["expires_at"],
        unique=False,
        postgresql_where=sa.text("status = 'pending'"),
        sqlite_where=sa.text("status = 'pending'"),
    )
    op.create_index(
        "questions_newest", "questions", ["tenant_id", "created_at", "id"], unique=False
    )
    op.create_table(
        "webhooks",
        sa.Column("id", _WORD, nullable=False),
        sa.Column("task_id", _WORD, nullable=False),
        sa.Column("tenant_id", _WORD, nullable=False),
        sa.Column("session_id", _WORD, nullable=False),
        sa.Column("type", _WORD, nullable=False),
        sa.Column("url", _WORD, nullable=False),
        sa.Column("receiver", _WORD, nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("callbacks", sa.LargeBinary(), nullable=True),
        sa.Column("status", _WORD, nullable=False),
        sa.Column("claim", _WORD, nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("last_error", _WORD, nullable=True),
        sa.Column("next_at", sa.Double(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.CheckConstraint("status IN ('pending', 'delivered', 'failed')", name="webhooks_status"),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_webhooks_task_id"), "webhooks", ["task_id"], unique=False)
    op.create_index(
        "webhooks_due",
        "webhooks",
        ["receiver", "next_at"],
        unique=False,
        postgresql_where=sa.text("next_at IS NOT NULL"),
        sqlite_where=sa.text("next_at IS NOT NULL"),
    )
    op.create_index("webhooks_newest", "webhooks", ["tenant_id", "created_at", "id"], unique=False)
    op.create_index(
        "webhooks_pending",
        "webhooks",
        ["session_id", "tenant_id"],
        unique=False,
        postgresql_where=sa.text("status = 'pending'"),
        sqlite_where=sa.text("status = 'pending'"),
    )
