"""A tool's cap over all workers, with a queue of the calls that wait for it.

A permit that comes free is granted to the call at the head of the queue, and kept for it a moment.
If that call's task gets no slot in time, and the permit is gone, it goes back to its old place.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from taskloom_service.db.database import Row, Transaction
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.states import ENDED
from taskloom_service.db.store import Prefetch, Store
from taskloom_service.ids import lock_key
from taskloom_service.lifecycle.attempts import Attempt
from taskloom_service.lifecycle.permit_waits import waits_for_permit, wake_for_permit
from taskloom_service.pubsub.bus import Bus, news_for

# A task that was ended from outside may run on until its worker hears, which then releases.
_DROP_DEAD_PERMITS = """
    DELETE FROM permits WHERE name = $1 AND NOT EXISTS (
        SELECT 1 FROM tasks WHERE tasks.id = permits.task_id AND tasks.attempt = permits.attempt
        AND (worker_id IS NOT NULL OR ended_at > now_s() - $2))"""
_TAKE = """INSERT INTO permits (name, id, task_id, attempt) VALUES ($1, $2, $3, $4)
           ON CONFLICT DO NOTHING"""
_RELEASE = "DELETE FROM permits WHERE name = $1 AND id = $2 AND attempt = $3"
_KEEP_S = 2
_STANDING = f"""
    SELECT (SELECT count(*) FROM permits WHERE name = $1) AS held,
           (SELECT count(*) FROM permit_queue WHERE name = $1 AND granted_at > now_s() - {_KEEP_S})
           AS kept,
           EXISTS (SELECT 1 FROM permit_queue WHERE name = $1 AND granted_at IS NULL) AS has_line,
           EXISTS (SELECT 1 FROM permit_queue WHERE id = $2 AND granted_at > 0) AS is_mine"""
_JOIN = """
    INSERT INTO permit_queue (id, name, task_id, tenant_id, session_id, at_most, created_at)
    VALUES ($1, $2, $3, $4, $5, $6, now_s()) ON CONFLICT (id) DO UPDATE SET granted_at = NULL"""
_PLACES = """
    SELECT id, task_id, tenant_id, session_id, now_s() - granted_at AS kept_s,
           (SELECT state FROM tasks WHERE tasks.id = task_id) AS state,
           (SELECT control FROM tasks WHERE tasks.id = task_id) AS control,
           (SELECT waits FROM tasks WHERE tasks.id = task_id) AS waits
    FROM permit_queue WHERE name = $1 AND granted_at IS"""
_HEAD = f"{_PLACES} NULL ORDER BY created_at LIMIT $2"
_GRANTED = f"{_PLACES} NOT NULL"
_LEAVE = "DELETE FROM permit_queue WHERE id = ANY($1)"
_QUEUES = "SELECT name, max(at_most) AS at_most FROM permit_queue GROUP BY name"


@dataclass(frozen=True)
class PermitRequest:
    name: str
    at_most: int
    id: str
    """Of its place and then of its permit. It is the same in every attempt."""
    attempt: Attempt


class Permits:
    def __init__(self, store: Store, pubsub: Bus, lease_s: float) -> None:
        self._store = store
        self._pubsub = pubsub
        self._lease_s = lease_s

    async def acquire(self, request: PermitRequest) -> bool:
        """Take a permit, or else a place in the queue."""
        name, at_most, attempt = request.name, request.at_most, request.attempt
        async with self._locked(name) as tx:
            # It has one already if the answer to its last commit was lost.
            await tx.execute(_RELEASE, name, request.id, attempt.number)
            [now] = await tx.fetch(_STANDING, name, request.id)
            free = at_most - now["held"] - now["kept"]
            if (now["is_mine"] and now["held"] < at_most) or (free > 0 and not now["has_line"]):
                if now["is_mine"]:
                    await tx.execute(_LEAVE, [request.id])
                await tx.execute(_TAKE, name, request.id, attempt.task_id, attempt.number)
                return True
            await tx.execute(_JOIN, request.id, name, attempt.task_id, *attempt.session, at_most)
            granted = await _grant(tx, name, free)
        self._tell(granted)
        return False

    async def release(self, request: PermitRequest) -> None:
        async with self._locked(request.name) as tx:
            await tx.execute(_RELEASE, request.name, request.id, request.attempt.number)
            granted = await _pass_on(tx, request.name, request.at_most)
        self._tell(granted)

    async def forgo(self, request: PermitRequest) -> None:
        """Give up a place, if the call has one."""
        if await self._store.db.statement("SELECT 1 FROM permit_queue WHERE id = $1", request.id):
            async with self._locked(request.name) as tx:
                await tx.execute(_LEAVE, [request.id])
                granted = await _pass_on(tx, request.name, request.at_most)
            self._tell(granted)

    async def sweep(self) -> None:
        """Make up for holders that have died, and for tasks that have not come for their permit."""
        for name, at_most in [row.values() for row in await self._store.db.fetch(_QUEUES)]:
            async with self._locked(name) as tx:
                kept = await tx.fetch(_GRANTED, name)
                asleep = [place for place in kept if _is_asleep(place)]
                await tx.execute(_LEAVE, [place["id"] for place in kept if self._is_stale(place)])
                granted = await _pass_on(tx, name, at_most)
            self._tell([*asleep, *granted])

    @asynccontextmanager
    async def _locked(self, name: str) -> AsyncIterator[Transaction]:
        async with self._store.fleet_locks.holding(lock_key("permit", name)) as tx:
            await tx.execute(_DROP_DEAD_PERMITS, name, float(self._lease_s))
            yield tx

    def _is_stale(self, place: Row) -> bool:
        is_coming = place["state"] in ("ready", "admitted") or _is_asleep(place)
        return _has_left(place) or (place["kept_s"] > self._lease_s and not is_coming)

    def _tell(self, places: Sequence[Row]) -> None:
        """Each task may be waiting on its worker, or be parked, or be just between the two."""
        for place in places:
            task_id, session = place["task_id"], SessionKey(place["tenant_id"], place["session_id"])
            self._pubsub.send(news_for(task_id), place["id"])
            wake = partial(wake_for_permit, task_id=task_id)
            self._store.post(session, wake, Prefetch([task_id]))  # Or else the sweep wakes it.


async def _pass_on(tx: Transaction, name: str, at_most: int) -> list[Row]:
    [now] = await tx.fetch(_STANDING, name, "")
    return await _grant(tx, name, at_most - now["held"] - now["kept"]) if now["has_line"] else []


async def _grant(tx: Transaction, name: str, free: int) -> list[Row]:
    while free > 0 and (head := await tx.fetch(_HEAD, name, free + 10)):
        if left := [place["id"] for place in head if _has_left(place)]:
            await tx.execute(_LEAVE, left)
            continue
        sql = "UPDATE permit_queue SET granted_at = now_s() WHERE id = ANY($1)"
        await tx.execute(sql, [place["id"] for place in head[:free]])
        return list(head[:free])
    return []


def _has_left(place: Row) -> bool:
    """A task that an operator has paused joins the queue anew when it is resumed."""
    return place["state"] in (None, *ENDED) or (
        place["state"] == "paused" and place["control"] == "pause"
    )


def _is_asleep(place: Row) -> bool:
    return waits_for_permit(place["waits"]) and not _has_left(place)
