"""Emptying the outbox. Every worker has a courier, and a row's claim keeps them apart."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeAlias

import structlog

from taskloom_contract.errors import Unavailable
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.outbox import deliveries
from taskloom_service.outbox.deliveries import ClaimedDelivery, Undelivered
from taskloom_service.outbox.enqueue import CELERY
from taskloom_service.outbox.webhooks import Poster
from taskloom_service.service import Service
from taskloom_service.signals import bus

log = structlog.get_logger()

Sender: TypeAlias = Callable[[ClaimedDelivery], Awaitable[None]]
"""Makes one try, and raises `Undelivered` if that fails."""

AT_ONCE_PER_RECEIVER = 16


class OutboxSender:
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
        async with aclosing(self._poster), self._signals.listening(bus.OUTBOX, self._wake):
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
                for receiver in await deliveries.receivers_with_due(self._db):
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
            for delivery in await deliveries.claim(self._db, receiver, room, self._lease_s):
                self._busy[receiver] += 1
                self._start(self._deliver(delivery, send))

    async def _deliver(self, delivery: ClaimedDelivery, send: Sender) -> None:
        trying = asyncio.create_task(_try(delivery, send))
        try:
            while not (await asyncio.wait([trying], timeout=self._lease_s / 3))[0]:
                with suppress(Unavailable):
                    await deliveries.renew(self._db, delivery, self._lease_s)
            await retry_while_unavailable(
                partial(deliveries.settle, self._db, delivery, trying.result())
            )
        finally:
            trying.cancel()
            self._busy[delivery.receiver] -= 1
        self._wake()  # More may have waited for this place.


async def _try(delivery: ClaimedDelivery, send: Sender) -> Undelivered | None:
    facts = {"webhook_id": delivery.id, "task_id": delivery.task_id, "tries": delivery.tries}
    try:
        await send(delivery)
    except Undelivered as failure:
        log.warning("webhook.undelivered", **facts, error=str(failure))
        return failure
    except Exception as error:
        log.exception("webhook.undelivered", **facts)
        return Undelivered(f"Sending met a {type(error).__name__}; the worker's log has more.")
    return None
