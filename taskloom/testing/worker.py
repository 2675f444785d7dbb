"""The real task runner without Celery, which a test can kill as if it were a process."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from contextvars import copy_context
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


class _KillableStore(Store):
    dead = False

    async def write(
        self, session: SessionKey, perform: Callable[..., Awaitable[T]], *args: Any, **options: Any
    ) -> T:
        # Cancelled code runs its `finally` blocks, which a killed process would not.
        if self.dead:
            raise asyncio.CancelledError
        return await super().write(session, perform, *args, **options)


class SharedModelClient(ModelClient):
    """Shared by a test's workers, so a crashed worker's client is closed with the test."""

    async def aclose(self) -> None:
        pass

    async def close_for_good(self) -> None:
        await super().aclose()


class InProcessWorker:
    """One worker, from its start to its crash. It crashes where `is_fatal(point)` is true."""

    def __init__(self, is_fatal: Callable[[str], bool]) -> None:
        self._is_fatal = is_fatal
        self._runs: set[asyncio.Task[object]] = set()
        self._open = AsyncExitStack()
        self._context = copy_context()  # And not that of the step which leads to a task.
        self.died = asyncio.Event()

    async def start(self, app: App, service: Service, client: ModelClient, slots: int) -> None:
        # The worker has its own store, so that killing it aborts none of the API's commits.
        self._store = _KillableStore(await connect(service.settings), service.settings)
        self._store.on_commit, self._store.crash_hook = service.after_commit, self._at_crash_point
        self._open.push_async_callback(self._store.close)
        self._runner = Runner(
            replace(service, store=self._store),
            name="loom",
            queues=app.catalog.queues,
            slots=slots,
            client=client,
            tool_context=app.tool_context,
            lifespan=app.lifespan,
        )
        await self._open.enter_async_context(self._runner.serving())

    def take(self, admitted: Sequence[Admitted]) -> None:
        for task in () if self.died.is_set() else admitted:
            session = SessionKey(task.tenant_id, task.session_id)
            run = asyncio.create_task(
                self._runner.run(task.task_id, session), context=self._context.copy()
            )
            self._runs.add(run)
            run.add_done_callback(self._runs.discard)

    def die(self) -> None:
        if not self.died.is_set():
            self._store.dead = True
            self.died.set()
            for run in self._runs:
                run.cancel()

    async def aclose(self) -> None:
        self.die()
        if self._runs:
            await asyncio.wait(self._runs, timeout=2)
        await self._open.aclose()

    def _at_crash_point(self, point: str) -> None:
        if self.died.is_set() or self._is_fatal(point):
            self.die()
            # Before a commit, this rolls it back. After a commit, it skips the notifications.
            raise asyncio.CancelledError
