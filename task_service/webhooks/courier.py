"""Emptying the outbox. Every worker has a courier, and a row's claim keeps them apart."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeAlias

import structlog

from task_service import signals
from task_service.service import Service
from task_service.store import outlast
from task_service.webhooks import parcels
from task_service.webhooks.outbox import CELERY
from task_service.webhooks.parcels import Parcel, Undelivered
from task_service.webhooks.posting import Poster
from taskloom_contract.errors import Unavailable

log = structlog.get_logger()

Sender: TypeAlias = Callable[[Parcel], Awaitable[None]]
"""Makes one try, and raises `Undelivered` if that fails."""

AT_ONCE_PER_RECEIVER = 16


class Courier:
    def __init__(self, service: Service, to_celery: Sender | None = None) -> None:
        self._db = service.store.db
        self._signals = service.signals
        self._lease_s = service.settings.lease_s
        self._poster = Poster(service.settings)
        self._to_celery = to_celery
        self._busy: Counter[str] = Counter()
        self._errands: set[asyncio.Task[None]] = set()
        self._news = False
        self._collecting = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """What is cut off at the end is tried again by another worker, when its lease is over."""
        async with aclosing(self._poster), self._signals.listening(signals.OUTBOX, self._wake):
            try:
                yield
            finally:
                while self._errands:
                    for errand in self._errands:
                        errand.cancel()
                    await asyncio.wait(self._errands)

    async def look(self) -> None:
        """The chore: it finds the retries that have become due, and makes up for lost signals."""
        self._wake()

    def _wake(self, _: object = None) -> None:
        self._news = True
        if not self._collecting:
            self._collecting = True
            self._start(self._collect())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        errand = asyncio.create_task(work)
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)

    async def _collect(self) -> None:
        try:
            while self._news:
                self._news = False
                for receiver in await parcels.receivers_with_due(self._db):
                    await self._collect_for(receiver)
        except Unavailable:
            pass  # The heartbeat reports it.
        except Exception:
            log.exception("sweeper.failed")
        finally:
            self._collecting = False

    async def _collect_for(self, receiver: str) -> None:
        send = self._to_celery if receiver == CELERY else self._poster
        room = AT_ONCE_PER_RECEIVER - self._busy[receiver]
        if send and room:
            for parcel in await parcels.claim(self._db, receiver, room, self._lease_s):
                self._busy[receiver] += 1
                self._start(self._deliver(parcel, send))

    async def _deliver(self, parcel: Parcel, send: Sender) -> None:
        trying = asyncio.create_task(_try(parcel, send))
        try:
            while not (await asyncio.wait([trying], timeout=self._lease_s / 3))[0]:
                with suppress(Unavailable):
                    await parcels.renew(self._db, parcel, self._lease_s)
            await outlast(partial(parcels.settle, self._db, parcel, trying.result()))
        finally:
            trying.cancel()
            self._busy[parcel.receiver] -= 1
        self._wake()  # More may have waited for this place.


async def _try(parcel: Parcel, send: Sender) -> Undelivered | None:
    facts = {"webhook_id": parcel.id, "task_id": parcel.task_id, "tries": parcel.tries}
    try:
        await send(parcel)
    except Undelivered as failure:
        log.warning("webhook.undelivered", **facts, error=str(failure))
        return failure
    except Exception as error:
        log.exception("webhook.undelivered", **facts)
        return Undelivered(f"Sending met a {type(error).__name__}; the worker's log has more.")
    return None
