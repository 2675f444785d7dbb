"""Removing what is no longer needed, in transactions that stay short."""

import asyncio
import time
from collections.abc import Sequence

import structlog

from taskloom_service.db.database import Database, Row, Transaction
from taskloom_service.db.json_columns import read_spec
from taskloom_service.db.rows import SessionKey
from taskloom_service.files.store import SCHEDULE_HAS_IT, FileStore, loosen
from taskloom_service.ids import lock_key
from taskloom_service.settings import Settings
from taskloom_service.spending.standing import SHARE_COUNTS

log = structlog.get_logger()

ROWS_PER_BATCH = 5000

_TREES_PER_BATCH = 100
_ROWS_PER_ARTIFACT = 100
_LEASES_BETWEEN_ROUNDS = 4
_TURN = lock_key("retention")

_REMOVABLE = """
    parent_id IS NULL AND ended_at IS NOT NULL AND ended_at < now_s() - $1
    AND NOT EXISTS (SELECT 1 FROM tasks other WHERE other.unsettled
                    AND other.session_id = root.session_id AND other.tenant_id = root.tenant_id)
    AND NOT EXISTS (SELECT 1 FROM webhooks due WHERE due.status = 'pending'
                    AND due.session_id = root.session_id AND due.tenant_id = root.tenant_id)
    AND NOT EXISTS (SELECT 1 FROM tasks below WHERE below.parent_id IS NOT NULL
                    AND below.root_id = root.id AND below.ended_at >= now_s() - $1)"""

WEIGHT = f"1 + last_seq + {_ROWS_PER_ARTIFACT} * artifacts AS weight"

_REMOVE_UPLOADS = f"""
    DELETE FROM artifacts WHERE id IN (
        SELECT id FROM artifacts WHERE task_id IS NULL AND created_at < now_s() - $1
        AND NOT EXISTS (SELECT 1 FROM task_files WHERE artifact_id = artifacts.id)
        AND NOT EXISTS (SELECT 1 FROM schedules WHERE {SCHEDULE_HAS_IT})
        LIMIT {_TREES_PER_BATCH} FOR UPDATE SKIP LOCKED)
    RETURNING location"""
# An artifact that another job was given outlives the task that made it, as an upload.
_SPARE_GIVEN = """
    UPDATE artifacts SET task_id = NULL, session_id = NULL, gate_id = NULL
    WHERE task_id = ANY($1) AND EXISTS (
        SELECT 1 FROM task_files WHERE artifact_id = artifacts.id AND NOT (task_id = ANY($1)))"""
_STORED_APART = "SELECT location FROM artifacts WHERE task_id = ANY($1) AND location IS NOT NULL"

# Each table's key, and which of its rows nothing will read again.
_LITTER = {
    "cache": ("tenant_id, key", "expires_at < now_s()"),
    "ended_passes": ("id", "expires_at < now_s()"),
    "spend_shares": ("tenant_id, worker_id", f"NOT {SHARE_COUNTS}"),
    "typed_secrets": (
        "task_id, key",
        """EXISTS (SELECT 1 FROM journal
                   WHERE journal.task_id = typed_secrets.task_id AND journal.key = step)
           OR EXISTS (SELECT 1 FROM tasks WHERE id = task_id AND ended_at < now_s() - {keep_s})""",
    ),
    "kept_secrets": ("task_id", "expires_at < now_s()"),
    "queued_model_calls": (
        "id",
        """state = 'returned' AND (
            NOT EXISTS (SELECT 1 FROM tasks WHERE tasks.id = task_id AND ended_at IS NULL)
            OR EXISTS (SELECT 1 FROM journal WHERE journal.task_id = queued_model_calls.task_id
                       AND journal.key = step))""",
    ),
    "signals": ("id", "expires_at < now_s()"),
    "workers": ("id", "alive_until < now_s()"),
    "permits": (
        "name, id",
        """NOT EXISTS (SELECT 1 FROM tasks WHERE tasks.id = permits.task_id
                       AND tasks.attempt = permits.attempt AND worker_id IS NOT NULL)""",
    ),
}


class Retention:
    """A chore. It does a round every few leases, and between them costs nothing."""

    def __init__(self, db: Database, settings: Settings, files: FileStore) -> None:
        self._db = db
        self._files = files
        self._settings = settings
        self._next_round_at = 0.0

    async def __call__(self) -> None:
        if time.monotonic() >= self._next_round_at:
            await clear_litter(self._db, self._settings.keep_tool_context_days * 86_400)
            if days := self._settings.retention_days:
                await remove_expired(self._db, days * 86_400)
                await remove_uploads(self._db, days * 86_400)
            self._next_round_at = time.monotonic() + _LEASES_BETWEEN_ROUNDS * self._settings.lease_s
            await self._files.remove_loose()


async def clear_litter(db: Database, keep_secrets_s: float = 0) -> None:
    for table, (key, useless) in _LITTER.items():
        some = f"SELECT {key} FROM {table} WHERE {useless.format(keep_s=keep_secrets_s)} LIMIT"
        removed = await db.fetch(f"{some} 1")
        while removed:
            async with db.transaction(durable=False) as tx:
                removed = await tx.fetch(
                    f"DELETE FROM {table} WHERE ({key}) IN "
                    f"({some} {ROWS_PER_BATCH} FOR UPDATE SKIP LOCKED) RETURNING 1"
                )


async def remove_expired(db: Database, age_s: float) -> None:
    """Remove the trees whose last task ended more than `age_s` ago, oldest first."""
    since, tasks = 0.0, 0
    while roots := await db.fetch(
        f"SELECT id, tenant_id, session_id, ended_at FROM tasks root "
        f"WHERE {_REMOVABLE} AND ended_at >= $2 ORDER BY ended_at LIMIT {_TREES_PER_BATCH}",
        float(age_s),
        since,
    ):
        started = time.monotonic()
        async with db.transaction(durable=False) as tx:
            removed = await _remove_batch(tx, roots, float(age_s))
        if not removed:
            break  # Another worker is at it.
        # The next query starts here, so a round looks only once at older trees that have to stay.
        since, tasks = roots[0]["ended_at"], tasks + removed
        # Running tasks get at least half of the database's time.
        await asyncio.sleep(time.monotonic() - started)
    if tasks:
        log.info("retention.removed", tasks=tasks)


async def remove_uploads(db: Database, age_s: float) -> None:
    """Those that are that old, and that neither a task nor a schedule has among its files."""
    while True:
        async with db.transaction(durable=False) as tx:
            removed = await tx.fetch(_REMOVE_UPLOADS, float(age_s))
            await loosen(tx, removed)
        if len(removed) < _TREES_PER_BATCH:
            return


async def _remove_batch(tx: Transaction, candidates: Sequence[Row], age_s: float) -> int:
    if not (await tx.lock([_TURN]))[1]:
        return 0
    locks = {row["id"]: lock_key(*_session(row)) for row in candidates}
    _, held = await tx.lock(set(locks.values()))
    # A retry or a new turn may have come since they were found. Under the lock, none can.
    roots = await tx.fetch(
        f"SELECT id, tenant_id, session_id, spec, descendants, {WEIGHT} FROM tasks root "
        f"WHERE {_REMOVABLE} AND id = ANY($2) ORDER BY ended_at",
        age_s,
        [root_id for root_id, lock in locks.items() if lock in held],
    )
    doomed = await _choose(tx, roots)
    await tx.execute(_SPARE_GIVEN, doomed)
    await remove_tasks(tx, doomed)
    await tx.execute_many(
        """DELETE FROM summaries WHERE tenant_id = $1 AND session_id = $2 AND NOT EXISTS (
               SELECT 1 FROM tasks WHERE tenant_id = $1 AND session_id = $2)""",
        list({_session(root) for root in roots}),
    )
    return len(doomed)


async def remove_tasks(tx: Transaction, task_ids: list[str]) -> None:
    """Delete them with all that is theirs. The caller holds their sessions' locks."""
    await loosen(tx, await tx.fetch(_STORED_APART, task_ids))
    # A task and its journal go together, since its idempotency key may bring its id back.
    await tx.execute("DELETE FROM journal WHERE task_id = ANY($1)", task_ids)
    await tx.execute("DELETE FROM tasks WHERE id = ANY($1)", task_ids)


async def _choose(tx: Transaction, roots: Sequence[Row]) -> list[str]:
    """As many tasks as make one batch. A root goes last, so that the rest is found again."""
    doomed: list[str] = []
    room = ROWS_PER_BATCH
    for root in roots:
        below = await _descendants(tx, root) if root["descendants"] else ()
        for number, task in enumerate([*below, root]):
            if doomed and task["weight"] > room:
                if number:
                    await _mark_expired(tx, root)
                return doomed
            doomed.append(task["id"])
            room -= task["weight"]
    return doomed


async def _descendants(tx: Transaction, root: Row) -> Sequence[Row]:
    return await tx.fetch(
        f"SELECT id, {WEIGHT} FROM tasks WHERE parent_id IS NOT NULL AND root_id = $1 "
        f"AND tenant_id = $2 ORDER BY created_at DESC LIMIT {ROWS_PER_BATCH + 1}",
        root["id"],
        root["tenant_id"],
    )


async def _mark_expired(tx: Transaction, root: Row) -> None:
    """What is left of the tree must not be retried: it would miss its children."""
    spec = read_spec(root["spec"]).model_copy(update={"expired": True})
    await tx.execute("UPDATE tasks SET spec = $2 WHERE id = $1", root["id"], spec.dump())


def _session(row: Row) -> SessionKey:
    return SessionKey(row["tenant_id"], row["session_id"])
