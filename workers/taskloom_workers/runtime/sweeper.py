"""The chores that every worker does in the background."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import chain, repeat
from typing import TypeAlias

import structlog

from taskloom_contract.errors import Unavailable
from taskloom_service.scheduling.sweeping import BATCH, sweep
from taskloom_service.service import Service
from taskloom_workers.runtime.heartbeat import Heartbeat

log = structlog.get_logger()

Chore: TypeAlias = Callable[[], Awaitable[object]]


class Sweeper:
    def __init__(self, service: Service, heartbeat: Heartbeat, chores: Sequence[Chore]) -> None:
        self._service = service
        self._heartbeat = heartbeat
        self._chores = [self._sweep, self._admit, *chores]
        self._every_s = min(service.settings.lease_s / 5, 1)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Each chore has its own loop, so that a slow one delays no other.

        They are spread over the period. All at once they would take every connection of the pool.
        """
        apart_s = self._every_s / len(self._chores)
        loops = [
            asyncio.create_task(self._repeat(chore, first_pause_s=number * apart_s))
            for number, chore in enumerate(self._chores, 1)
        ]
        try:
            yield
        finally:
            for loop in loops:
                loop.cancel()
            await asyncio.wait(loops)

    async def _repeat(self, chore: Chore, first_pause_s: float) -> None:
        for pause_s in chain([first_pause_s], repeat(self._every_s)):
            try:
                await chore()
            except Unavailable:
                pass  # The heartbeat reports it.
            except Exception:
                log.exception("sweeper.failed")
            await asyncio.sleep(pause_s)

    async def _sweep(self) -> None:
        store, lease_s = self._service.store, self._service.settings.lease_s
        while await sweep(store, lease_s, recover=self._heartbeat.steady) >= BATCH:
            pass

    async def _admit(self) -> None:
        self._service.admission.request()
