"""Which workers are alive."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic_core import from_json

from taskloom_service.db.database import Database, Queries, as_json
from taskloom_service.db.store import Store


@dataclass(frozen=True)
class Worker:
    id: str
    name: str
    queues: Sequence[str]
    slots: int
    """0 while it drains."""


async def beat(db: Database, worker: Worker, lease_s: float) -> None:
    async with db.transaction(durable=False) as tx:
        await tx.execute(
            """INSERT INTO workers (id, name, queues, slots, started_at, alive_until)
               VALUES ($1, $2, $3, $4, now_s(), now_s() + $5)
               ON CONFLICT (id) DO UPDATE SET slots = $4, alive_until = now_s() + $5""",
            worker.id,
            worker.name,
            as_json(worker.queues),
            worker.slots,
            float(lease_s),
        )


async def leave(db: Database, worker: Worker) -> None:
    async with db.transaction() as tx:
        await tx.execute("DELETE FROM workers WHERE id = $1 OR alive_until < now_s()", worker.id)


async def alive(db: Queries) -> list[Worker]:
    rows = await db.fetch("SELECT * FROM workers WHERE alive_until > now_s()")
    return [Worker(r["id"], r["name"], from_json(r["queues"]), r["slots"]) for r in rows]


async def live_workers(store: Store) -> list[Worker]:
    return await alive(store.db)
