"""The real task runner without Celery, made so that it can die like a process."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any, TypeVar

from taskloom.app import App
from taskloom_planner.providers.client import ModelClient
from taskloom_service.db.connect import connect
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Store
from taskloom_service.scheduling.admission import Admitted
from taskloom_service.service import Service
from taskloom_workers.runtime.runner import Runner

T = TypeVar("T")


class _MortalStore(Store):
    dead = False

    async def write(
        self, session: SessionKey, perform: Callable[..., Awaitable[T]], *args: Any, **options: Any
    ) -> T:
        # Cancelled code runs its `finally` blocks, which a killed process would not.
        if self.dead:
            raise asyncio.CancelledError
        return await super().write(session, perform, *args, **options)


class LastingClient(ModelClient):
    """Outlives workers: loading certificates for a new one would be most of a crash's cost."""

    async def aclose(self) -> None:
        pass

    async def retire(self) -> None:
        await super().aclose()


class Worker:
    """One life of a worker. `is_fatal` is asked at each crash point that it comes to."""

    def __init__(self, is_fatal: Callable[[str], bool]) -> None:
        self._is_fatal = is_fatal
        self._runs: set[asyncio.Task[object]] = set()
        self._open = AsyncExitStack()
        self.died = asyncio.Event()

    async def start(self, app: App, service: Service, client: ModelClient, slots: int) -> None:
        # A store of its own, so that its death takes no commit of the API's with it.
        self._store = _MortalStore(await connect(service.settings))
        self._store.on_commit, self._store.crash_hook = service.after_commit, self._reach
        self._open.push_async_callback(self._store.close)
        self._runner = Runner(
            replace(service, store=self._store),
            name="loom",
            queues=app.catalog.queues,
            slots=slots,
            client=client,
            tool_context=app.tool_context,
        )
        await self._open.enter_async_context(self._runner.serving())

    def take(self, admitted: Sequence[Admitted]) -> None:
        for task in () if self.died.is_set() else admitted:
            session = SessionKey(task.tenant_id, task.session_id)
            run = asyncio.create_task(self._runner.run(task.task_id, session))
            self._runs.add(run)
            run.add_done_callback(self._runs.discard)

    def die(self) -> None:
        if not self.died.is_set():
            self._store.dead = True
            self.died.set()
            for run in self._runs:
                run.cancel()

    async def bury(self) -> None:
        self.die()
        if self._runs:
            await asyncio.wait(self._runs, timeout=2)
        await self._open.aclose()

    def _reach(self, point: str) -> None:
        if self.died.is_set() or self._is_fatal(point):
            self.die()
            # Before the commit this rolls it back. After it, nobody hears of it.
            raise asyncio.CancelledError
