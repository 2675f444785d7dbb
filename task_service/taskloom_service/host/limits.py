"""Caps on tools and rates for models, held over all workers."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from taskloom_contract.backoff import Backoff
from taskloom_planner.journal.halts import ForTime, Halted
from taskloom_service.db.database import Queries, retry_while_unavailable
from taskloom_service.ids import lock_key, new_id
from taskloom_service.lifecycle.attempts import Attempt
from taskloom_service.service import Service
from taskloom_service.signals.bus import SLOWED

# A task that must wait longer is parked, and gives up its slot.
_PATIENCE_S = 2.0
# How far ahead of its even pace a model may be used.
_BURST_S = 1.0
_PERMIT_BACKOFF = Backoff(0.015, 0.3)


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

    @asynccontextmanager
    async def permit(self, name: str, at_most: int) -> AsyncIterator[None]:
        permit_id, give_up_at = new_id(), time.monotonic() + _PATIENCE_S
        pauses_s = iter(_PERMIT_BACKOFF)
        while not await retry_while_unavailable(partial(self._acquire, name, permit_id, at_most)):
            if time.monotonic() > give_up_at:
                raise Halted(ForTime(random.uniform(0.5, 2) * _PATIENCE_S, "tool_concurrency"))
            await asyncio.sleep(next(pauses_s))
        try:
            yield
        finally:
            await retry_while_unavailable(partial(self._release, name, permit_id))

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
        self._service.signals.send(SLOWED, (model, seconds))
        if news:
            await retry_while_unavailable(partial(self._block, model, float(seconds)))

    async def _acquire(self, name: str, permit_id: str, at_most: int) -> bool:
        async with self._db.transaction(durable=False) as tx:
            await tx.lock([lock_key("permit", name)])
            await tx.execute(
                """DELETE FROM permits WHERE name = $1 AND (id = $2 OR NOT EXISTS (
                       SELECT 1 FROM tasks WHERE tasks.id = permits.task_id
                       AND tasks.attempt = permits.attempt AND worker_id IS NOT NULL))""",
                name,
                permit_id,
            )
            [held] = await tx.fetch("SELECT count(*) AS n FROM permits WHERE name = $1", name)
            if held["n"] >= at_most:
                return False
            await tx.execute(
                "INSERT INTO permits (name, id, task_id, attempt) VALUES ($1, $2, $3, $4)",
                name,
                permit_id,
                self._attempt.task_id,
                self._attempt.number,
            )
        return True

    async def _release(self, name: str, permit_id: str) -> None:
        async with self._db.transaction(durable=False) as tx:
            await tx.execute("DELETE FROM permits WHERE name = $1 AND id = $2", name, permit_id)

    async def _reserve(self, model: str, request_s: float, tokens_s: float) -> float:
        """How long to wait. A place is booked only if that is short enough to wait here."""
        async with self._db.transaction(durable=False) as tx:
            now, _ = await tx.lock([lock_key("pace", model)])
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
        async with self._db.transaction(durable=False) as tx:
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
