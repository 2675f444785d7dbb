"""The workers that are alive, and what they run. All tenants share them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic_core import from_json

from taskloom_service.db.database import Queries
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.states import in_state


@dataclass(frozen=True)
class Worker:
    id: str
    name: str
    queues: Sequence[str]
    slots: int
    """0 while it drains or is stalled."""


@dataclass(frozen=True)
class HeldTask:
    """A task that the database has down as running on a worker."""

    id: str
    session: SessionKey
    attempt: int
    claim: str


async def live_workers(db: Queries) -> list[Worker]:
    rows = await db.fetch("SELECT id, name, queues, slots FROM workers WHERE alive_until > now_s()")
    return [Worker(r["id"], r["name"], from_json(r["queues"]), r["slots"]) for r in rows]


async def tasks_held_by(db: Queries, worker_id: str) -> list[HeldTask]:
    rows = await db.fetch(
        "SELECT id, tenant_id, session_id, attempt, claim FROM tasks "
        f"WHERE {in_state('running')} AND worker_id = $1",
        worker_id,
    )
    return [
        HeldTask(r["id"], SessionKey(r["tenant_id"], r["session_id"]), r["attempt"], r["claim"])
        for r in rows
    ]
