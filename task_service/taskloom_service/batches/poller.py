"""Looking after the batches. Every worker does so, and only the one with the claim acts."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import lru_cache

import structlog

from taskloom_contract.errors import Unavailable
from taskloom_planner.providers.batches.pools import Accounts, Pool
from taskloom_planner.providers.client import ModelClient
from taskloom_service.batches import rows
from taskloom_service.batches.rows import Batch
from taskloom_service.batches.stages import Stages
from taskloom_service.db.database import Row
from taskloom_service.drain import DrainLoop
from taskloom_service.pubsub import bus
from taskloom_service.service import Service

log = structlog.get_logger()

AT_ONCE = 32
"""How many batches and background responses one worker deals with at a time."""
ORPHANED_AFTER_S = 60
"""A batch that is this overdue has no worker with its key, so any worker takes it on."""

_AHEAD_S = 1
_SHORTEST_PAUSE_S = 0.02


class BatchPoller:
    def __init__(self, service: Service, client: ModelClient) -> None:
        self._service = service
        self._db = service.store.db
        self._lease_s = service.settings.lease_s
        self._accounts = Accounts(client, [use.llm for use in service.catalog.models])
        self._advancing: set[asyncio.Task[None]] = set()
        self._claims = DrainLoop("batches", self._claim_due)
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._service.pubsub.listening(bus.BATCHES, self._wake):
            try:
                yield
            finally:
                await self.close(0)

    async def close(self, patience_s: float) -> None:
        """A batch that is being sent gets a moment to commit the provider's id."""
        self._closed = True
        await self._claims.close(patience_s)
        if self._advancing and patience_s:
            await asyncio.wait(self._advancing, timeout=patience_s)
        for advancing in self._advancing:
            advancing.cancel()
        await asyncio.gather(*self._advancing, return_exceptions=True)

    async def look(self) -> None:
        """The chore: it finds what has become due, and makes up for lost wake-ups."""
        self._wake()

    def _wake(self, _: object = None) -> None:
        if not self._closed:
            self._claims.wake()

    async def _claim_due(self) -> None:
        if (room := AT_ONCE - len(self._advancing)) <= 0:
            return
        ready: dict[str, bool] = {}
        soonest = float(_AHEAD_S)
        for kind, batch_id, pool, in_s in map(_fields, await rows.due(self._db, _AHEAD_S)):
            if in_s > 0:
                soonest = min(soonest, in_s)
            elif kind == "pool":
                await rows.gather(self._db, pool)
                soonest = 0
            elif self._has_key(pool) or -in_s > ORPHANED_AFTER_S:
                ready[batch_id] = kind == "unwanted"
        if chosen := list(ready)[:room]:
            unwanted = [batch_id for batch_id in chosen if ready[batch_id]]
            for batch in await rows.claim(self._db, chosen, unwanted, self._lease_s):
                self._advancing.add(advancing := asyncio.create_task(self._advance(batch)))
                advancing.add_done_callback(self._finished)
        if self._timer:
            self._timer.cancel()
        if soonest < _AHEAD_S:
            pause_s = max(soonest, _SHORTEST_PAUSE_S)
            self._timer = asyncio.get_running_loop().call_later(pause_s, self._wake)

    def _has_key(self, pool: str) -> bool:
        account = self._accounts.of(_read_pool(pool))
        return account is not None and account.has_its_key

    def _finished(self, advancing: asyncio.Task[None]) -> None:
        self._advancing.discard(advancing)
        if len(self._advancing) <= AT_ONCE // 2:  # So that claims are made many at a time.
            self._wake()

    async def _advance(self, batch: Batch) -> None:
        advancing = asyncio.create_task(self._take_on(batch))
        try:
            while not (await asyncio.wait([advancing], timeout=self._lease_s / 3))[0]:
                with suppress(Unavailable):
                    await rows.renew(self._db, batch, self._lease_s)
            if (pause_s := advancing.result()) is None:
                await rows.remove(self._db, batch)
            else:
                await rows.release(self._db, batch, pause_s)
        except Unavailable:
            pass  # It is taken up again when its lease is over.
        except Exception:
            log.exception("batch.crashed", batch_id=batch.id)
        finally:
            advancing.cancel()

    async def _take_on(self, batch: Batch) -> float | None:
        pool, members = _read_pool(batch.pool), await rows.members(self._db, batch)
        return await Stages(self._service, batch, members, pool, self._accounts.of(pool)).advance()


def _fields(row: Row) -> tuple[str, str, str, float]:
    return row["kind"], row["id"], row["pool"], row["in_s"]


@lru_cache(maxsize=256)
def _read_pool(text: str) -> Pool:
    return Pool.model_validate_json(text)
