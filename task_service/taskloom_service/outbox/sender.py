"""Emptying the outbox. Every worker does so, and only the one that has claimed a row sends it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import TypeAlias

import structlog

from taskloom_contract.errors import Unavailable
from taskloom_service.db.database import Database, retry_while_unavailable
from taskloom_service.drain import DrainLoop
from taskloom_service.outbox import deliveries
from taskloom_service.outbox.deliveries import ClaimedDelivery, Undelivered
from taskloom_service.outbox.receivers import DeliveryKind, Receiver
from taskloom_service.outbox.webhooks import WebhookSender
from taskloom_service.pubsub import bus
from taskloom_service.pubsub.bus import Bus
from taskloom_service.settings import Settings

log = structlog.get_logger()

Sender: TypeAlias = Callable[[ClaimedDelivery], Awaitable[None]]
"""Makes one try, and raises `Undelivered` if that fails."""

AT_ONCE_PER_RECEIVER = 16


class OutboxSender:
    """Without `to_celery`, it leaves Celery's replies to other workers."""

    def __init__(
        self, db: Database, pubsub: Bus, settings: Settings, to_celery: Sender | None = None
    ) -> None:
        self._db = db
        self._pubsub = pubsub
        self._lease_s = settings.lease_s
        self._webhooks = WebhookSender(settings)
        self._senders: dict[DeliveryKind, Sender | None] = {
            DeliveryKind.WEBHOOK: self._webhooks,
            DeliveryKind.CELERY_REPLY: to_celery,
        }
        self._busy: Counter[Receiver] = Counter()
        self._sending: set[asyncio.Task[None]] = set()
        self._claims = DrainLoop("outbox", self._claim_due)
        self._closed = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """What is cut off at the end is tried again by another worker, when its lease is over."""
        async with aclosing(self._webhooks), self._pubsub.listening(bus.OUTBOX, self._wake):
            try:
                yield
            finally:
                self._closed = True
                await self._claims.close()
                for sending in self._sending:
                    sending.cancel()
                await asyncio.gather(*self._sending, return_exceptions=True)

    async def look(self) -> None:
        """The chore: it finds the retries that have become due, and makes up for lost wake-ups."""
        self._wake()

    def _wake(self, _: object = None) -> None:
        if not self._closed:
            self._claims.wake()

    async def _claim_due(self) -> None:
        for receiver in await deliveries.receivers_with_due(self._db):
            room = AT_ONCE_PER_RECEIVER - self._busy[receiver]
            if (send := self._senders[receiver.kind]) and room:
                for delivery in await deliveries.claim(self._db, receiver, room, self._lease_s):
                    self._busy[receiver] += 1
                    self._sending.add(sending := asyncio.create_task(self._deliver(delivery, send)))
                    sending.add_done_callback(self._sending.discard)

    async def _deliver(self, delivery: ClaimedDelivery, send: Sender) -> None:
        trying = asyncio.create_task(_try(delivery, send))
        try:
            while not (await asyncio.wait([trying], timeout=self._lease_s / 3))[0]:
                with suppress(Unavailable):
                    await deliveries.renew_claim(self._db, delivery, self._lease_s)
            await retry_while_unavailable(
                partial(deliveries.record_try, self._db, delivery, trying.result())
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
