"""Putting the database's clock forward, so that a test need not wait for a timer."""

import asyncio
import time
from contextlib import suppress

from taskloom_contract.errors import Unavailable
from taskloom_planner.journal.records import WaitTimed
from taskloom_service.db.clock import clock_of
from taskloom_service.db.states import in_state
from taskloom_service.scheduling.sweeping import sweep
from taskloom_service.service import Service
from taskloom_service.telemetry.events import TaskEvent

_PAUSE_S = 0.003
_PATIENCE_S = 5
_PAST_THE_TIMER_S = 0.001

_TIMED_CALL = """CAST(waits AS TEXT) LIKE '%"until":%'"""
# A model's provider, a pause between tries and a tool's cap all take real time.
_BUSY = f"""
    EXISTS (SELECT 1 FROM tasks WHERE {in_state("ready", "admitted", "running")})
    OR EXISTS (SELECT 1 FROM tasks WHERE {in_state("waiting")} AND (
        CAST(waits AS TEXT) LIKE '%"calls":%'
        OR (wake_at IS NOT NULL AND (waits IS NULL OR NOT {_TIMED_CALL}))))
    OR EXISTS (SELECT 1 FROM signal_offers JOIN signals ON signals.id = signal_id
               JOIN signal_waits waits ON waits.name = signals.name
                    AND waits.tenant_id = signals.tenant_id
                    AND signals.task_id IN ('', waits.task_id)
               JOIN tasks ON tasks.id = waits.task_id WHERE taken_by IS NULL AND control IS NULL)"""
_LOOK = f"""
    SELECT {_BUSY} AS is_busy,
        EXISTS (SELECT 1 FROM tasks WHERE id = ANY($1) AND finish_reason IS NULL) AS is_awaited,
        EXISTS (SELECT 1 FROM tasks WHERE wake_at IS NOT NULL AND {_TIMED_CALL})
        OR EXISTS (SELECT 1 FROM questions JOIN tasks ON tasks.id = task_id
                   WHERE status = 'pending' AND expires_at IS NOT NULL
                     AND CAST(spec AS TEXT) LIKE '%"is_workflow":true%') AS has_timer,
        (SELECT min(due) FROM (
            SELECT min(wake_at) AS due FROM tasks UNION ALL SELECT min(deadline_at) FROM tasks
            UNION ALL SELECT min(expires_at) FROM questions WHERE status = 'pending'
        ) timers) - now_s() AS next_s"""


class Skipper:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._clock = clock_of(service.settings.database_url)
        self._turn = asyncio.Lock()
        self._may_be_needed = asyncio.Event()
        if len(service.catalog.with_models) < len(service.catalog.agents):
            self._may_be_needed.set()
        service.observers.append(self._observe)

    @property
    def may_be_needed(self) -> bool:
        return self._may_be_needed.is_set()

    async def skip_while_awaited(self) -> None:
        await self._may_be_needed.wait()
        while True:
            with suppress(Unavailable):
                if awaited := self._service.watchers.awaited:
                    await self.skip_if_idle(awaited)
            await asyncio.sleep(_PAUSE_S if awaited else 10 * _PAUSE_S)

    async def is_idle(self) -> bool:
        return not (await self._service.store.db.fetch(_LOOK, []))[0]["is_busy"]

    async def skip_if_idle(self, awaited: list[str]) -> None:
        """Skip to the next timer, if an awaited task has not ended and only timers are left."""
        async with self._turn:
            [found] = await self._service.store.db.fetch(_LOOK, awaited)
            if found["is_awaited"] and found["has_timer"] and not found["is_busy"]:
                await self._jump(found["next_s"] + _PAST_THE_TIMER_S)

    async def skip(self, seconds: float) -> None:
        """From timer to timer, so that what each sets off happens before the next."""
        async with self._turn:
            while True:
                next_s = await self._when_idle()
                if next_s is None or next_s > seconds:
                    await self._jump(seconds)
                    await self._when_idle()
                    return
                seconds -= (step_s := max(next_s + _PAST_THE_TIMER_S, 0))
                await self._jump(step_s)

    async def _when_idle(self) -> float | None:
        """The time to the next timer. A task that a test holds up is not waited for."""
        give_up_at = time.monotonic() + _PATIENCE_S
        while True:
            [found] = await self._service.store.db.fetch(_LOOK, [])
            if not found["is_busy"] or time.monotonic() > give_up_at:
                next_s: float | None = found["next_s"]
                return next_s
            await asyncio.sleep(_PAUSE_S)

    async def _jump(self, seconds: float) -> None:
        store, lease_s = self._service.store, self._service.settings.lease_s
        if seconds > 0:
            async with store.db.transaction(durable=False) as tx:  # No worker's lease runs out.
                await tx.execute("UPDATE workers SET alive_until = alive_until + $1", seconds)
                self._clock.skipped_s += seconds
        await sweep(store, lease_s, recover=False)

    def _observe(self, event: TaskEvent) -> None:
        if event.type == WaitTimed.type:
            self._may_be_needed.set()
