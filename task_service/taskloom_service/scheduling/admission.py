"""Admission: which tasks of the backlog get the free slots.

The backlog waits in SQL, where priorities, fairness and caps can be applied, and Redis holds only
the messages of admitted tasks.
"""

import asyncio
import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from taskloom_planner.catalog import Catalog
from taskloom_service.db.database import Database, LockTimeout
from taskloom_service.drain import DrainLoop
from taskloom_service.ids import lock_key
from taskloom_service.scheduling.lanes import FEW_TENANTS, Backlog, Front, Read
from taskloom_service.scheduling.room import LOAD, Room, caps_of

_ROUND = 200
# Under load, requests for admission come faster than it is worth answering them.
_PAUSE_S = 0.005
# A round counts the tasks in flight, so rounds get rarer as those get more.
_PAUSE_FOR_EACH_TASK_S = 0.00001
# Among many tenants that are at their caps, one that is not is looked for at this pace.
_SEARCH_PAUSE_S = 0.1
_MAX_HINTS = 8
_MAX_TENANTS_REMEMBERED = 50_000
_LOCK_PATIENCE_S = 0.1

# A row that another transaction is changing is skipped. If it stays ready, the sweeper admits it.
# Losing this commit loses nothing: the tasks would still be ready.
_ADMIT = """
    UPDATE tasks SET state = 'admitted', admitted_at = now_s(), admissions = admissions + 1
    WHERE id = ANY($1) AND (SELECT not_durable()) AND id || '' IN (
        SELECT id FROM tasks WHERE id = ANY($1) AND state || '' = 'ready' FOR UPDATE SKIP LOCKED)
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


class Admission:
    def __init__(self, db: Database, catalog: Catalog, dispatch: Dispatch) -> None:
        self._db = db
        self._catalog = catalog
        self._dispatch = dispatch
        self._backlog = Backlog(db)
        self._rounds = DrainLoop("admission", self._admit_and_dispatch)
        self._search: asyncio.TimerHandle | None = None
        self._hints: set[tuple[str, str]] = set()
        self._room = Room(catalog, ())
        self._sees_all = self._found_any = True
        self._limit = _ROUND
        self._turns = itertools.count(1)
        self._last_served: dict[str, int] = {}

    def request(self, hints: Collection[tuple[str, str]] = ()) -> None:
        """Admit soon. `hints` are the queues and tenants in which something has changed."""
        self._hints.update(itertools.islice(hints, _MAX_HINTS - len(self._hints)))
        self._rounds.wake()

    async def close(self) -> None:
        await self._rounds.close(patience_s=2)
        if self._search:
            self._search.cancel()

    async def admit(self) -> list[Admitted]:
        """One round. Only caps need a lock: a slot that is given twice delays one message."""
        fronts = await self._look()
        uncapped = [f for f in fronts if not any(caps_of(self._catalog, f.lane).values())]
        if len(uncapped) < len(fronts):
            with suppress(LockTimeout):
                async with self._db.transaction(brief=True) as tx:
                    await tx.try_lock([lock_key("admission")], patience_s=_LOCK_PATIENCE_S)
                    return await self._admit(tx.fetch, fronts)
            self._search_later()
        return await self._admit(self._db.statement, uncapped) if uncapped else []

    async def _admit_and_dispatch(self) -> None:
        if admitted := await self.admit():
            self._dispatch(admitted)
        is_full = len(admitted) == self._limit
        if not self._sees_all:
            self._limit = min(max(2 * len(admitted), FEW_TENANTS), _ROUND)
        if is_full:
            self._rounds.wake()
            return
        if not self._sees_all and any(map(self._room.slots, self._room.queues)):
            self._search_later()
        pause_s = _PAUSE_S * self._rounds.woken + _PAUSE_FOR_EACH_TASK_S * self._room.busy
        if pause_s >= 0.001:
            await asyncio.sleep(pause_s)

    def _search_later(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = asyncio.get_running_loop().call_later(_SEARCH_PAUSE_S, self._rounds.wake)

    async def _look(self) -> list[Front]:
        """All lanes, or else those of the next tenants in turn and of those that were hinted at."""
        hints, self._hints = self._hints, set()
        whole = await self._backlog.whole()
        self._sees_all = whole is not None
        if whole is not None:
            self._limit, self._room = _ROUND, self._room if whole else Room(self._catalog, ())
            return whole
        if not self._room.queues or not self._found_any:
            self._room = Room(self._catalog, await self._db.statement(LOAD, []))
        fronts: list[Front] = []
        for queue in self._room.queues:
            fronts += await self._backlog.next_window(queue, self._limit)
        # While slots are short, each goes to whoever's turn it is.
        for queue, tenant_id in hints - {front.lane[:2] for front in fronts}:
            if self._room.slots(queue):
                fronts += await self._backlog.of_tenant(queue, tenant_id)
        self._found_any = bool(fronts)
        return list({front.lane: front for front in fronts}.values())

    async def _admit(self, read: Read, fronts: list[Front]) -> list[Admitted]:
        tenants = list({front.lane.tenant_id for front in fronts})
        self._room = Room(self._catalog, await read(LOAD, tenants))
        chosen = await self._choose(read, self._room, fronts)
        rows = {row["id"]: row for row in await read(_ADMIT, chosen)} if chosen else {}
        return [Admitted(*rows[task_id].values()) for task_id in chosen if task_id in rows]

    async def _choose(self, read: Read, room: Room, fronts: list[Front]) -> list[str]:
        """Give each slot to the tenant that has the fewest, for its most urgent task."""
        by_tenant: defaultdict[str, list[Front]] = defaultdict(list)
        for front in fronts:
            by_tenant[front.lane.tenant_id].append(front)
        served = self._last_served
        line = [(room.used[t], served.get(t, 0), at, t) for at, t in enumerate(by_tenant)]
        heapq.heapify(line)
        chosen: list[str] = []
        while line and len(chosen) < self._limit:
            *_, at, tenant = heapq.heappop(line)
            candidates = []
            for front in by_tenant[tenant]:
                if free := min(room.free(front.lane), self._limit - len(chosen)):
                    await front.fill(read, free // (len(line) + 1) + 1)
                    candidates += [front] if front.tasks else []
            if candidates:
                front = min(candidates, key=lambda front: front.urgency)
                chosen.append(front.take())
                room.take(front.lane)
                served.pop(tenant, None)
                served[tenant] = next(self._turns)
                heapq.heappush(line, (room.used[tenant], served[tenant], at, tenant))
        if len(served) > _MAX_TENANTS_REMEMBERED:
            self._last_served = dict(itertools.islice(served.items(), len(served) // 2, None))
        return chosen
