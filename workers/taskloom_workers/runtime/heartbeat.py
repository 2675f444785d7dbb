"""A worker's sign of life, from a thread of its own. The sidecar stands in for it."""

import asyncio
import threading
import time
from contextlib import suppress
from dataclasses import replace

import structlog

from taskloom_contract.errors import Unavailable
from taskloom_service.db.abandoned import end_abandoned_transactions
from taskloom_service.db.connect import connect
from taskloom_service.db.database import Database
from taskloom_service.reads.workers import Worker
from taskloom_service.scheduling import fleet
from taskloom_service.settings import Settings

log = structlog.get_logger()

_BEATS_PER_LEASE = 4


class Heartbeat:
    def __init__(self, settings: Settings, worker: Worker) -> None:
        self._settings = settings
        self._worker = worker
        self._stopping = self._held = False
        self._nudge = threading.Event()
        self._beaten = threading.Event()
        self._last_beat = self._last_beat_began = self._steady_since = float("-inf")
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._run()), name="heartbeat", daemon=True
        )

    @property
    def heard(self) -> bool:
        return time.monotonic() - self._last_beat < self._settings.lease_s

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() - self._last_beat_began > self._settings.lease_s / 3

    @property
    def steady(self) -> bool:
        """Whether this worker has been heard for long enough to judge the silence of others.

        After a database outage all look dead, until each has had its chance to beat.
        """
        now, lease_s = time.monotonic(), self._settings.lease_s
        return now - self._last_beat < lease_s / 2 and now - self._steady_since > lease_s * 0.6

    async def start(self) -> None:
        self._thread.start()
        await asyncio.to_thread(self._beaten.wait, 10)

    def offer(self, slots: int) -> None:
        self._worker = replace(self._worker, slots=slots)
        self._nudge.set()

    def hold(self, held: bool) -> None:
        """While it is held, the worker is alive and offers no slots."""
        if held != self._held:
            self._held = held
            self._nudge.set()

    async def stop(self) -> None:
        self._stopping = True
        self._nudge.set()
        await asyncio.to_thread(self._thread.join, 5)

    async def _run(self) -> None:
        db, lease_s = await connect(self._settings, connections=1), self._settings.lease_s
        reachable, patience_s = True, max(lease_s / 2, 2)
        while not self._stopping:
            self._nudge.clear()
            began = time.monotonic()
            try:
                async with asyncio.timeout(patience_s):
                    await self._beat(db)
            except Exception as error:
                if reachable:
                    cause = str(error) or f"The database has not replied for {patience_s:g} s."
                    log.warning("database.unreachable", error=cause)
                reachable = False
            else:
                now = time.monotonic()
                if not reachable:
                    log.info("database.reachable")
                if not reachable or now - self._last_beat > lease_s / 2:
                    self._steady_since = now
                self._last_beat_began, self._last_beat, reachable = began, now, True
                self._beaten.set()
            # This loop has nothing else to run.
            is_calm = reachable and not self._held
            self._nudge.wait(lease_s / _BEATS_PER_LEASE if is_calm else min(lease_s / 8, 0.5))
        with suppress(Unavailable):
            await fleet.leave(db, self._worker)
        await db.close()

    async def _beat(self, db: Database) -> None:
        worker = replace(self._worker, slots=0) if (held := self._held) else self._worker
        await fleet.beat(db, worker, self._settings.lease_s)
        if held:
            await fleet.give_up_unclaimed(db, worker)
        # On this connection, since all the others may be waiting for such a transaction's locks.
        await end_abandoned_transactions(db)
