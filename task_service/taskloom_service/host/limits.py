"""Caps on tools and rates for models, held over all workers."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from taskloom_planner.journal.halts import ForPermit, ForTime, Halted
from taskloom_planner.journal.keys import StepKey
from taskloom_service.db.database import Queries, retry_while_unavailable
from taskloom_service.host.news import hearing
from taskloom_service.ids import lock_key
from taskloom_service.lifecycle.attempts import Attempt
from taskloom_service.pubsub.bus import SLOWED
from taskloom_service.scheduling.permits import PermitRequest
from taskloom_service.service import Service

# A task that must wait longer is parked, and gives up its slot.
_PATIENCE_S = 2.0
# For a permit, while there is no Redis to say that it has come.
_LOOK_EVERY_S = 0.25
# How far ahead of its even pace a model may be used.
_BURST_S = 1.0


class Slowdowns:
    """Until when each model has asked to be left alone, as this worker knows it."""

    def __init__(self) -> None:
        self._until: dict[str, float] = {}

    def on_slowed(self, item: tuple[str, float]) -> None:
        model, seconds = item
        self._until[model] = max(self._until.get(model, 0), time.monotonic() + seconds)

    def left_s(self, model: str) -> float:
        return self._until.get(model, 0) - time.monotonic()

    async def refresh(self, db: Queries) -> None:
        self._until = {model: at for model, at in self._until.items() if at > time.monotonic()}
        for row in await db.fetch(
            "SELECT model, blocked_until - now_s() AS left_s FROM model_paces "
            "WHERE blocked_until > now_s()"
        ):
            self.on_slowed((row["model"], row["left_s"]))


class FleetLimits:
    def __init__(self, service: Service, attempt: Attempt, slowdowns: Slowdowns) -> None:
        self._service = service
        self._db = service.store.db
        self._attempt = attempt
        self._slowdowns = slowdowns
        self._permits_held = 0

    @asynccontextmanager
    async def permit(self, name: str, at_most: int, step: StepKey) -> AsyncIterator[None]:
        permits = self._service.permits
        request = self._request(name, at_most, step)
        await self._acquire(request)
        self._permits_held += 1
        try:
            yield
        finally:
            await retry_while_unavailable(partial(permits.release, request))
            self._permits_held -= 1

    async def forgo_permit(self, name: str, at_most: int, step: StepKey) -> None:
        if self._attempt.number > 1:
            request = self._request(name, at_most, step)
            await retry_while_unavailable(partial(self._service.permits.forgo, request))

    async def pace(
        self,
        model: str,
        *,
        requests_per_minute: int | None,
        tokens_per_minute: int | None,
        tokens: int,
    ) -> None:
        while (left_s := self._slowdowns.left_s(model)) > 0:
            await _wait(left_s)
        if requests_per_minute or tokens_per_minute:
            request_s = 60 / requests_per_minute if requests_per_minute else 0.0
            tokens_s = 60 * tokens / tokens_per_minute if tokens_per_minute else 0.0
            await _wait(
                await retry_while_unavailable(partial(self._reserve, model, request_s, tokens_s))
            )

    async def slow_down(self, model: str, seconds: float) -> None:
        news = self._slowdowns.left_s(model) < seconds / 2
        self._slowdowns.on_slowed((model, seconds))
        self._service.pubsub.send(SLOWED, (model, seconds))
        if news:
            await retry_while_unavailable(partial(self._block, model, float(seconds)))

    def _request(self, name: str, at_most: int, step: StepKey) -> PermitRequest:
        return PermitRequest(name, at_most, f"{self._attempt.task_id} {step}", self._attempt)

    async def _acquire(self, request: PermitRequest) -> None:
        acquire = partial(self._service.permits.acquire, request)
        pubsub, give_up_at = self._service.pubsub, None
        async with hearing(pubsub, self._attempt.task_id) as news:
            while not await retry_while_unavailable(acquire):
                now = time.monotonic()
                give_up_at = give_up_at or now + _PATIENCE_S
                # While another call of the task has a permit, the task has its slot anyway.
                if now >= give_up_at and not self._permits_held:
                    raise Halted(ForPermit(request.id))
                look_in_s = _PATIENCE_S if pubsub.connected else _LOOK_EVERY_S
                if await news.until(lambda heard: request.id in heard, look_in_s):
                    news.heard.discard(request.id)
                    give_up_at = None

    async def _reserve(self, model: str, request_s: float, tokens_s: float) -> float:
        """How long to wait. A place is booked only if that is short enough to wait here."""
        locks = self._service.store.fleet_locks
        async with locks.holding(lock_key("pace", model), durable=False) as tx:
            now = (await tx.fetch("SELECT now_s() AS now"))[0]["now"]
            rows = await tx.fetch(
                "SELECT requests_at, tokens_at FROM model_paces WHERE model = $1", model
            )
            requests_at = max(now, rows[0]["requests_at"]) if rows else now
            tokens_at = max(now, rows[0]["tokens_at"]) if rows else now
            wait_s: float = max(requests_at, tokens_at) - now - _BURST_S
            if wait_s <= _PATIENCE_S:
                await tx.execute(
                    """INSERT INTO model_paces (model, requests_at, tokens_at, blocked_until)
                       VALUES ($1, $2, $3, 0)
                       ON CONFLICT (model) DO UPDATE SET requests_at = $2, tokens_at = $3""",
                    model,
                    requests_at + request_s,
                    tokens_at + tokens_s,
                )
        return wait_s

    async def _block(self, model: str, seconds: float) -> None:
        async with self._db.transaction(durable=False, brief=True) as tx:
            await tx.execute(
                """INSERT INTO model_paces (model, requests_at, tokens_at, blocked_until)
                   VALUES ($1, 0, 0, now_s() + $2)
                   ON CONFLICT (model) DO UPDATE SET blocked_until = now_s() + $2
                   WHERE model_paces.blocked_until < now_s() + $2""",
                model,
                seconds,
            )


async def _wait(seconds: float) -> None:
    if seconds > _PATIENCE_S:
        # Spread out, so that those who wait do not all come back together.
        raise Halted(ForTime(seconds * random.uniform(1, 1.25), "model_rate"))
    if seconds > 0:
        await asyncio.sleep(seconds)
