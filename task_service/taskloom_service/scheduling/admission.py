"""Admission: which tasks of the backlog get the free slots.

The backlog waits in SQL, where priorities, fairness and caps can be applied, and Redis holds only
the messages of admitted tasks. Slots are counted from the rows, so none can leak.
"""

import asyncio
import itertools
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from taskloom_planner.catalog import Catalog
from taskloom_service.db.database import Database, Row, Transaction
from taskloom_service.db.states import in_state
from taskloom_service.drain import DrainLoop
from taskloom_service.ids import lock_key
from taskloom_service.reads.workers import Worker, live_workers

_ROUND = 200
# Under load, requests for admission come faster than it is worth answering them.
_PAUSE_S = 0.005

# Steps through the index from lane to lane, however long the lanes are.
_LANES = """
    WITH RECURSIVE lanes (lane) AS (
        SELECT min(lane) FROM tasks WHERE state = 'ready'
        UNION ALL
        SELECT (SELECT min(t.lane) FROM tasks t WHERE t.state = 'ready' AND t.lane > lanes.lane)
        FROM lanes WHERE lane IS NOT NULL)
    SELECT lane FROM lanes WHERE lane IS NOT NULL"""
_BUSY = f"""
    SELECT lane, worker_id, count(*) AS tasks FROM tasks
    WHERE {in_state("admitted", "running")} GROUP BY lane, worker_id"""
_HEAD = """
    SELECT id, precedence, rank, created_at FROM tasks WHERE state = 'ready' AND lane = $1
    ORDER BY precedence, rank, created_at LIMIT $2"""
# A row that another transaction is changing is skipped. If it stays ready, the sweeper admits it.
_ADMIT = """
    UPDATE tasks SET state = 'admitted', admitted_at = now_s(), admissions = admissions + 1
    WHERE id IN (SELECT id FROM tasks WHERE id = ANY($1) AND state || '' = 'ready'
                 FOR UPDATE SKIP LOCKED)
    RETURNING id, tenant_id, session_id, agent, tool, queue, admissions"""


@dataclass(frozen=True)
class Admitted:
    """What a worker is sent."""

    task_id: str
    tenant_id: str
    session_id: str
    agent: str
    tool: str | None
    queue: str
    number: int
    """How often the task has been admitted."""


Dispatch: TypeAlias = Callable[[Sequence[Admitted]], None]
"""Must not block. It may lose what it is given, which is admitted again after the lease."""


class Lane(NamedTuple):
    queue: str
    tenant_id: str
    agent: str
    tool: str


class Admission:
    def __init__(self, db: Database, catalog: Catalog, dispatch: Dispatch) -> None:
        self._db = db
        self._catalog = catalog
        self._dispatch = dispatch
        self._rounds = DrainLoop("admission", self._admit_and_dispatch)
        self._turns = itertools.count(1)
        self._last_served: dict[str, int] = {}

    def request(self) -> None:
        """Admit soon. Requests that come during a round share the next one."""
        self._rounds.wake()

    async def close(self) -> None:
        await self._rounds.close(patience_s=2)

    async def admit(self) -> list[Admitted]:
        lanes = [row["lane"] for row in await self._db.fetch(_LANES)]
        if not lanes:
            return []
        # Losing this commit loses nothing: the tasks would still be ready.
        async with self._db.transaction(durable=False) as tx:
            await tx.lock([lock_key("admission")])
            room = _Room(self._catalog, await live_workers(tx), await tx.fetch(_BUSY))
            chosen = await self._choose(tx, room, [Lane(*lane.split(" ")) for lane in lanes])
            rows = {row["id"]: row for row in await tx.fetch(_ADMIT, chosen)} if chosen else {}
        return [Admitted(*rows[task_id].values()) for task_id in chosen if task_id in rows]

    async def _admit_and_dispatch(self) -> None:
        if admitted := await self.admit():
            self._dispatch(admitted)
        if len(admitted) == _ROUND:
            self._rounds.wake()
        elif self._rounds.woken:
            await asyncio.sleep(_PAUSE_S)

    async def _choose(self, tx: Transaction, room: "_Room", lanes: list[Lane]) -> list[str]:
        """Give each slot to the tenant that has the fewest, for its most urgent task."""
        by_tenant: defaultdict[str, list[Lane]] = defaultdict(list)
        for lane in lanes:
            by_tenant[lane.tenant_id].append(lane)
        heads: dict[Lane, deque[Row]] = {}
        chosen: list[str] = []
        while by_tenant and len(chosen) < _ROUND:
            tenant = min(by_tenant, key=lambda t: (room.used[t], self._last_served.get(t, 0)))
            candidates = []
            for lane in by_tenant[tenant]:
                if free := room.free(lane):
                    if lane not in heads:
                        head = await tx.fetch(_HEAD, " ".join(lane), min(free, _ROUND))
                        heads[lane] = deque(head)
                    if heads[lane]:
                        candidates.append(lane)
            if not candidates:
                del by_tenant[tenant]
                continue
            lane = min(candidates, key=lambda lane: _urgency(heads[lane][0]))
            chosen.append(heads[lane].popleft()["id"])
            room.take(lane)
            self._last_served[tenant] = next(self._turns)
        return chosen


def _urgency(row: Row) -> tuple[int, float, float]:
    return row["precedence"], row["rank"], row["created_at"]


class _Room:
    """The slots that the workers have free, and what the caps leave of them."""

    def __init__(self, catalog: Catalog, workers: Sequence[Worker], busy: Sequence[Row]) -> None:
        self._catalog = catalog
        self._slots = {worker.id: worker.slots for worker in workers}
        # Workers with few queues are filled first, which leaves the others for the rest.
        self._serving: defaultdict[str, list[str]] = defaultdict(list)
        for worker in sorted(workers, key=lambda worker: len(worker.queues)):
            for queue in worker.queues:
                self._serving[queue].append(worker.id)
        self.used: Counter[object] = Counter()
        for row in sorted(busy, key=lambda row: row["worker_id"] is None):
            self.take(Lane(*row["lane"].split(" ")), row["tasks"], row["worker_id"])

    def free(self, lane: Lane) -> int:
        free = sum(self._slots[worker_id] for worker_id in self._serving[lane.queue])
        for holder, cap in self._caps(lane):
            if cap is not None:
                free = min(free, cap - self.used[holder])
        return max(free, 0)

    def take(self, lane: Lane, count: int = 1, worker_id: str | None = None) -> None:
        for holder, _ in self._caps(lane):
            self.used[holder] += count
        for each in [worker_id] if worker_id else self._serving[lane.queue]:
            if taken := min(count, self._slots.get(each, 0)):
                self._slots[each] -= taken
                count -= taken

    def _caps(self, lane: Lane) -> list[tuple[object, int | None]]:
        caps: list[tuple[object, int | None]] = [
            (lane.tenant_id, self._catalog.tenant(lane.tenant_id).max_concurrent)
        ]
        if agent := self._catalog.agents.get(lane.agent):
            caps.append((("agent", agent.name), agent.max_concurrent))
            if lane.tool and (tool := agent.tool(lane.tool)):
                caps.append((("tool", tool.name), tool.max_concurrent))
        return caps
