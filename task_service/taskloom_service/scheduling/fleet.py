"""How a worker says that it is alive, and that it leaves."""

from taskloom_service.db.database import Database, as_json
from taskloom_service.db.states import in_state
from taskloom_service.reads.workers import Worker


async def beat(db: Database, worker: Worker, lease_s: float) -> None:
    """One statement, so that a process which freezes in the middle holds no lock on its row."""
    await db.statement(
        """INSERT INTO workers (id, name, queues, slots, started_at, alive_until)
           VALUES ($1, $2, $3, $4, now_s(), now_s() + $5)
           ON CONFLICT (id) DO UPDATE SET slots = $4, alive_until = now_s() + $5
           WHERE not_durable()""",
        worker.id,
        worker.name,
        as_json(worker.queues),
        worker.slots,
        float(lease_s),
    )


async def give_up_unclaimed(db: Database, worker: Worker) -> None:
    """For a worker that is stalled: let the next sweep send again what it may have been sent.

    Nobody knows which messages it holds. Sending one twice is harmless, and a healthy worker
    claims its own at once.
    """
    await db.statement(
        f"""UPDATE tasks SET admitted_at = 0 WHERE id IN (
                SELECT id FROM tasks WHERE {in_state("admitted")} AND queue = ANY($1)
                AND admitted_at > 0 AND admitted_at < now_s() - 0.5 FOR UPDATE SKIP LOCKED)""",
        list(worker.queues),
    )


async def leave(db: Database, worker: Worker) -> None:
    await db.statement("DELETE FROM workers WHERE id = $1 OR alive_until < now_s()", worker.id)
