"""Waking the tasks that wait for a cap, once it has room: by a new day, a change, or a release."""

import asyncio
from functools import partial

from taskloom_contract.spending import Caps
from taskloom_service.db.database import Row
from taskloom_service.db.rows import DAY_S, SessionKey
from taskloom_service.db.store import Prefetch, Store
from taskloom_service.lifecycle.cap_waits import wake_for_cap
from taskloom_service.spending.caps import TenantCaps
from taskloom_service.spending.standing import standing

_AT_ONCE = 500

# Hops from tenant to tenant in the index, so that its cost does not grow with their waiting tasks.
_TENANTS = """
    WITH RECURSIVE tenants (name) AS (
        SELECT min(tenant_id) FROM spend_waits
        UNION ALL
        SELECT (SELECT min(tenant_id) FROM spend_waits WHERE tenant_id > name)
        FROM tenants WHERE name IS NOT NULL)
    SELECT name, (SELECT min(usd) FROM spend_waits WHERE tenant_id = name) AS least, now_s() AS now
    FROM tenants WHERE name IS NOT NULL"""
_OLDEST = (
    f"SELECT * FROM spend_waits WHERE tenant_id = $1 AND usd <= $2 ORDER BY rank LIMIT {_AT_ONCE}"
)


class CapWaiters:
    """A chore. A task that it wakes reserves for itself, so several workers may wake too many."""

    def __init__(self, store: Store, caps: TenantCaps) -> None:
        self._store = store
        self._caps = caps
        self._spent: set[tuple[object, ...]] = set()
        """Cases without room. Only another day, another cap or a smaller call can change that."""

    async def __call__(self) -> None:
        db, spent = self._store.db, set[tuple[object, ...]]()
        for tenant in await db.fetch(_TENANTS):
            caps = await self._caps.of(tenant["name"]) or Caps()
            case = tenant["name"], caps, tenant["now"] // DAY_S, tenant["least"]
            now = None if case in self._spent else await standing(db, tenant["name"], caps)
            if now is None or now.left_usd < tenant["least"]:
                spent.add(case)
            elif (room := min(now.room_usd, 1e12)) >= tenant["least"]:
                waiting = await db.fetch(_OLDEST, tenant["name"], room)
                await asyncio.gather(
                    *(self._wake(each) for each in waiting if (room := room - each["usd"]) >= 0)
                )
        self._spent = spent

    async def _wake(self, waiting: Row) -> None:
        session = SessionKey(waiting["tenant_id"], waiting["session_id"])
        task_id = waiting["task_id"]
        await self._store.write(
            session, partial(wake_for_cap, task_id=task_id), Prefetch([task_id], lock=True)
        )
