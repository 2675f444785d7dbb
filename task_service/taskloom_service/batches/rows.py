"""The table of batches. A worker claims a row under a lease, takes it a stage on, and lets go."""

from collections.abc import Sequence
from dataclasses import dataclass

from taskloom_service.db.database import Database, Queries, Row, Transaction
from taskloom_service.db.rows import SessionKey
from taskloom_service.ids import lock_key, new_id
from taskloom_service.lifecycle.queued_calls import new_batch

MAX_CALLS = 10_000
MAX_BYTES = 50_000_000
"""Well within every provider's limits, since a worker holds a batch in memory to send it."""

_DUE = f"""
    SELECT * FROM (SELECT 'batch' AS kind, id, pool, next_at - now_s() AS in_s FROM model_batches
                   WHERE next_at <= now_s() + $1 ORDER BY next_at LIMIT 500) batches
    UNION ALL
    SELECT 'pool', '', pool,
           CASE WHEN count(*) >= {MAX_CALLS} OR sum(size) >= {MAX_BYTES} THEN 0
                ELSE min(send_by) - now_s() END
    FROM queued_model_calls WHERE state = 'gathering' GROUP BY pool
    UNION ALL
    SELECT 'unwanted', id, pool, 0 FROM model_batches batch
    WHERE id IN (SELECT batch_id FROM queued_model_calls WHERE state = 'dropped')
      AND NOT cancelled AND claim IS NULL AND failures = 0 AND remote_id IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM queued_model_calls
                      WHERE batch_id = batch.id AND state = 'sent')"""

_CLAIM = """
    WITH free AS MATERIALIZED (
        SELECT id FROM model_batches
        WHERE id = ANY($1) AND (next_at <= now_s() OR (claim IS NULL AND id = ANY($2)))
        FOR UPDATE SKIP LOCKED)
    UPDATE model_batches SET claim = $3, next_at = now_s() + $4 WHERE id IN (SELECT id FROM free)
    RETURNING id, pool, remote_id, sent_at, failures, cancelled, claim, poll_s,
              now_s() - created_at AS age_s"""


@dataclass
class Batch:
    id: str
    pool: str
    remote_id: str | None
    sent_at: float | None
    """Committed before it is sent. Without a `remote_id`, the provider may or may not have it."""
    failures: int
    """In a row."""
    cancelled: bool
    claim: str
    poll_s: float
    age_s: float


@dataclass(frozen=True)
class Member:
    """One call of a batch."""

    id: str
    task_id: str
    session: SessionKey
    is_wanted: bool
    size: int
    prices: str | None


async def due(db: Queries, within_s: float) -> Sequence[Row]:
    """The batches to look at, the pools that are gathering, and the batches that nobody wants."""
    return await db.fetch(_DUE, float(within_s))


async def gather(db: Database, pool: str) -> None:
    """Make one batch of the pool's calls, unless another worker is doing so."""
    async with db.transaction() as tx:
        now, held = await tx.lock([lock_key("batches", pool)])
        waiting = await tx.fetch(
            "SELECT id, size, poll_s, send_by FROM queued_model_calls WHERE state = 'gathering' "
            f"AND pool = $1 ORDER BY send_by LIMIT {MAX_CALLS} FOR UPDATE SKIP LOCKED",
            pool,
        ) if held else ()  # fmt: skip
        taken: list[Row] = []
        size = 0
        for call in waiting:
            if (size := size + call["size"]) > MAX_BYTES and taken:
                break
            taken.append(call)
        if taken and (taken[0]["send_by"] <= now or size >= MAX_BYTES or len(taken) == MAX_CALLS):
            poll_s = min(call["poll_s"] for call in taken)
            await _move_to_new(tx, [call["id"] for call in taken], pool, poll_s, now)


async def claim(
    db: Database, ids: Sequence[str], unwanted: Sequence[str], lease_s: float
) -> list[Batch]:
    async with db.transaction(durable=False) as tx:
        rows = await tx.fetch(_CLAIM, list(ids), list(unwanted), new_id(), float(lease_s))
    return [Batch(**row) for row in rows]


async def members(db: Queries, batch: Batch) -> list[Member]:
    rows = await db.fetch(
        "SELECT id, task_id, tenant_id, session_id, state, size, prices FROM queued_model_calls "
        "WHERE batch_id = $1 ORDER BY send_by",
        batch.id,
    )
    return [
        Member(
            row["id"],
            row["task_id"],
            SessionKey(row["tenant_id"], row["session_id"]),
            row["state"] == "sent",
            row["size"],
            row["prices"],
        )
        for row in rows
    ]


async def contents(db: Queries, call_ids: Sequence[str]) -> Sequence[Row]:
    sql = "SELECT id, content FROM queued_model_calls WHERE id = ANY($1) AND state = 'sent'"
    return await db.fetch(sql, list(call_ids))


async def known_remote_ids(db: Queries) -> set[str]:
    sql = "SELECT remote_id FROM model_batches WHERE remote_id IS NOT NULL"
    return {row["remote_id"] for row in await db.fetch(sql)}


async def start_sending(db: Database, batch: Batch, lease_s: float) -> bool:
    """False if another worker has taken the row over, or has sent the batch."""
    async with db.transaction() as tx:
        marked = await tx.fetch(
            "UPDATE model_batches SET sent_at = now_s(), next_at = now_s() + $3 "
            "WHERE id = $1 AND claim = $2 AND remote_id IS NULL RETURNING sent_at",
            batch.id,
            batch.claim,
            float(lease_s),
        )
    for row in marked:
        batch.sent_at = row["sent_at"]
    return bool(marked)


async def save_remote_id(db: Database, batch: Batch, remote_id: str) -> bool:
    """Even if the lease is over. False if another worker has sent the batch too, and was first."""
    async with db.transaction() as tx:
        return bool(await tx.fetch(
            "UPDATE model_batches SET remote_id = $2 "
            "WHERE id = $1 AND (remote_id IS NULL OR remote_id = $2) RETURNING id",
            batch.id,
            remote_id,
        ))  # fmt: skip


async def renew(db: Database, batch: Batch, lease_s: float) -> None:
    await _update(db, batch, "next_at = now_s() + $3", float(lease_s))


async def release(db: Database, batch: Batch, pause_s: float) -> None:
    changes = "claim = NULL, next_at = now_s() + $3, failures = $4, cancelled = $5"
    await _update(db, batch, changes, float(pause_s), batch.failures, bool(batch.cancelled))


async def start_again(db: Database, batch: Batch, split_off: Sequence[str] = ()) -> None:
    """Make it unsent, less these calls, which get a batch of their own."""
    async with db.transaction() as tx:
        again = await tx.fetch(
            "UPDATE model_batches SET remote_id = NULL, sent_at = NULL "
            "WHERE id = $1 AND claim = $2 RETURNING now_s() AS now",
            batch.id,
            batch.claim,
        )
        if again and split_off:
            await _move_to_new(tx, split_off, batch.pool, batch.poll_s, again[0]["now"])


async def remove(db: Database, batch: Batch) -> None:
    async with db.transaction(durable=False) as tx:
        await tx.execute("DELETE FROM model_batches WHERE id = $1", batch.id)


async def end_all_leases(db: Database) -> None:
    """For a caller who knows that no other worker is alive."""
    async with db.transaction() as tx:
        await tx.execute("UPDATE model_batches SET next_at = now_s() WHERE claim IS NOT NULL")


async def _move_to_new(
    tx: Transaction, call_ids: Sequence[str], pool: str, poll_s: float, now: float
) -> None:
    row = new_batch(new_id(), pool, poll_s, now)
    marks = ", ".join(f"${n}" for n in range(1, len(row) + 1))
    await tx.execute(
        f"INSERT INTO model_batches ({', '.join(row)}) VALUES ({marks})", *row.values()
    )
    await tx.execute(
        "UPDATE queued_model_calls SET batch_id = $1, "
        "state = CASE WHEN state = 'gathering' THEN 'sent' ELSE state END WHERE id = ANY($2)",
        row["id"],
        list(call_ids),
    )


async def _update(db: Database, batch: Batch, changes: str, *args: object) -> None:
    """Does nothing once another worker has taken the row over."""
    async with db.transaction(durable=False) as tx:
        sql = f"UPDATE model_batches SET {changes} WHERE id = $1 AND claim = $2"
        await tx.execute(sql, batch.id, batch.claim, *args)
