"""The backlog, for the console and the gauges."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from taskloom_service.db.database import Queries
from taskloom_service.db.states import UNENDED, State, in_state
from taskloom_service.reads.queries import Reads

# It reads no ended task, so its cost does not grow with the history.
_COUNT_UNENDED = f"""
    SELECT queue, state, count(*) AS tasks, now_s() - min(ready_at) AS oldest_s
    FROM tasks WHERE {in_state(*UNENDED)} {{}} GROUP BY state, queue"""
COUNT_ALL = _COUNT_UNENDED.format("")
_COUNT_OF_TENANT = _COUNT_UNENDED.format("AND tenant_id = $1")


@dataclass(frozen=True)
class TaskCount:
    queue: str
    state: State
    tasks: int
    oldest_s: float | None
    """How long ago the first of them became ready."""


@dataclass
class Queue:
    tasks: Counter[str] = field(default_factory=Counter)
    """By state."""
    oldest_s: float | None = None
    """How long the first of its ready or admitted tasks has waited."""


async def unended_tasks(db: Queries) -> list[TaskCount]:
    """Of all tenants."""
    return [TaskCount(**row) for row in await db.fetch(COUNT_ALL)]


async def queues(reads: Reads) -> dict[str, Queue]:
    found: defaultdict[str, Queue] = defaultdict(Queue)
    for row in await reads.db.fetch(_COUNT_OF_TENANT, reads.tenant_id):
        found[row["queue"]].tasks[row["state"]] = row["tasks"]
        if row["state"] in ("ready", "admitted"):
            queue = found[row["queue"]]
            queue.oldest_s = max(queue.oldest_s or 0, row["oldest_s"] or 0)
    return dict(found)


async def running_by_worker(reads: Reads) -> dict[str, int]:
    rows = await reads.db.fetch(
        f"SELECT worker_id, count(*) AS tasks FROM tasks WHERE {in_state('running')} "
        "AND tenant_id = $1 GROUP BY worker_id",
        reads.tenant_id,
    )
    return {row["worker_id"]: row["tasks"] for row in rows}


async def unread_queues(reads: Reads, patience_s: float) -> set[str]:
    """Those with a message that no worker has taken in time, or that had to be sent again."""
    rows = await reads.db.fetch(
        f"""SELECT DISTINCT queue FROM tasks WHERE {in_state("admitted")} AND tenant_id = $1
            AND ready_at < now_s() - $2
            AND (admitted_at < now_s() - $2 OR admissions - attempt > 1)""",
        reads.tenant_id,
        float(patience_s),
    )
    return {row["queue"] for row in rows}
