"""Backlog and spend, for the console and the gauges."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from taskloom_contract.resources import Usage
from taskloom_service.db.database import Queries
from taskloom_service.db.states import UNENDED, State, in_state
from taskloom_service.reads.queries import Reads

HOURS = 24
MAX_SUMMED_TASKS = 20_000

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
    """How long the first of its ready tasks has waited."""


@dataclass
class Sum:
    tasks: int = 0
    failed: int = 0
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float = 0.0
    unpriced_calls: int = 0
    cache_saved_usd: float = 0.0
    tier_saved_usd: float = 0.0


@dataclass(frozen=True)
class Spend:
    total: Sum
    by_agent: dict[str, Sum]
    by_hour: list[Sum]
    """The latest hour comes first."""

    @property
    def is_whole(self) -> bool:
        return self.total.tasks < MAX_SUMMED_TASKS


async def unended_tasks(db: Queries) -> list[TaskCount]:
    """Of all tenants."""
    return [TaskCount(**row) for row in await db.fetch(COUNT_ALL)]


async def queues(reads: Reads) -> dict[str, Queue]:
    found: defaultdict[str, Queue] = defaultdict(Queue)
    for row in await reads.db.fetch(_COUNT_OF_TENANT, reads.tenant_id):
        found[row["queue"]].tasks[row["state"]] = row["tasks"]
        if row["state"] == "ready":
            found[row["queue"]].oldest_s = row["oldest_s"]
    return dict(found)


async def running_by_worker(reads: Reads) -> dict[str, int]:
    rows = await reads.db.fetch(
        f"SELECT worker_id, count(*) AS tasks FROM tasks WHERE {in_state('running')} "
        "AND tenant_id = $1 GROUP BY worker_id",
        reads.tenant_id,
    )
    return {row["worker_id"]: row["tasks"] for row in rows}


async def spend(reads: Reads) -> Spend:
    """Of the tasks that were created in the last `HOURS`, and at most `MAX_SUMMED_TASKS`."""
    [clock] = await reads.db.fetch("SELECT now_s() AS now")
    if reads.db.dialect == "sqlite":
        number, hour = "json_extract(usage, '$.{}')", "CAST(($2 - created_at) / 3600 AS integer)"
    else:
        number, hour = "CAST(usage ->> '{}' AS float8)", "floor(($2 - created_at) / 3600)"
    spent = [name for name in vars(Sum()) if name in Usage.model_fields]
    sums = ", ".join(f"coalesce(sum({number.format(name)}), 0) AS {name}" for name in spent)
    rows = await reads.db.fetch(
        f"""SELECT agent, {hour} AS hour, count(*) AS tasks,
                   count(*) FILTER (WHERE state = 'failed') AS failed, {sums}
            FROM (SELECT agent, state, usage, created_at FROM tasks
                  WHERE tenant_id = $1 AND created_at <= $2 AND created_at > $3
                  ORDER BY created_at DESC LIMIT {MAX_SUMMED_TASKS}) latest
            GROUP BY 1, 2""",
        reads.tenant_id,
        clock["now"],
        clock["now"] - HOURS * 3600,
    )
    found = Spend(Sum(), {}, [Sum() for _ in range(HOURS)])
    for row in rows:
        agent = found.by_agent.setdefault(row["agent"], Sum())
        for total in (found.total, agent, found.by_hour[min(int(row["hour"]), HOURS - 1)]):
            for name, so_far in vars(total).items():
                setattr(total, name, so_far + row[name])
    return found
