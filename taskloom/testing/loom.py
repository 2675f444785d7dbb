"""An app on the real service, API and task runner, inside the test's process."""

import asyncio
import socket
import threading
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, suppress
from datetime import timedelta
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, Self, TypeVar, Unpack

import uvicorn

from taskloom.app import App
from taskloom.client import Client, TaskHandle
from taskloom.in_process.database import migrate, new_sqlite, own_settings
from taskloom.in_process.stack import run_aside
from taskloom.replay.options import Options
from taskloom.replay.recorded import read_file
from taskloom.replay.report import ReplayReport
from taskloom.replay.runs import replay_offline
from taskloom.testing import waiting
from taskloom.testing.model import ScriptedModel
from taskloom.testing.options import LoomOptions, SettingsFields
from taskloom.testing.skipping import Skipper
from taskloom.testing.worker import InProcessWorker, SharedModelClient
from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_contract.resources import Status, Task
from taskloom_planner.tools.waits import checked_seconds
from taskloom_service.batches.rows import end_all_leases
from taskloom_service.scheduling.admission import Admitted
from taskloom_service.scheduling.sweeping import sweep
from taskloom_service.service import Service, open_service
from taskloom_service.telemetry.logs import configure_logs
from taskloom_service.web.application import create_api
from taskloom_workers.runtime.event_loop import new_loop, run_until_done

T = TypeVar("T")

_TICK_S = 0.05


class Loom:
    """What the `loom` fixture starts. Outside pytest, use it as a context manager."""

    until = staticmethod(waiting.until)
    service: Service
    url: str

    def __init__(
        self,
        app: App,
        *,
        database_url: str | None = None,
        concurrency: int = 200,
        worker: bool = True,
        skip_time: bool = True,
        **settings: Unpack[SettingsFields],
    ) -> None:
        if not isinstance(app, App):
            raise ConfigError(f"{app!r:.80} is no App. Pass `App(agents=[...])`.")
        self.crashes = 0
        self.crash_points: list[str] = []
        """The crash points that workers have reached, in order."""
        self._app = app
        self._skips_time = skip_time
        self._concurrency = concurrency
        self._worker: InProcessWorker | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._ready = asyncio.Event()
        self._planned_crash = ("", 0)
        self._services = AsyncExitStack()
        with ExitStack() as opened:
            if database_url:
                migrate(database_url)
            else:
                database_url = new_sqlite(Path(opened.enter_context(TemporaryDirectory())))
            settings.setdefault("secret_key", "a key that is only for tests")
            self.settings = own_settings(database_url, **settings)
            if "log_level" in settings:
                configure_logs(self.settings.log_level)
            self.model = opened.enter_context(ScriptedModel())
            self._start_loop(opened)
            opened.callback(lambda: self.call(self._services.aclose()))
            self.call(self._serve())
            self.client = opened.enter_context(Client(self.url, outage_s=10))
            if worker:
                self.start_worker()
            self._opened = opened.pop_all()

    def reaches(
        self,
        task: TaskHandle[object],
        *statuses: Status,
        timeout_s: float = waiting.DEFAULT_TIMEOUT_S,
    ) -> Task:
        """Return the task once it has one of these statuses, skipping time if it needs that."""
        __tracebackhide__ = True

        def skip_if_stuck() -> None:
            if not self._skipper.may_be_needed:
                return
            # In this order, the status that is seen is the one that the task has come to rest in.
            if self.call(self._skipper.is_idle()) and task.get().status not in statuses:
                self.call(self._skipper.skip_if_idle([task.id]))

        skips = self._skips_time and "waiting" not in statuses
        return waiting.reaches_with(task, statuses, timeout_s, skip_if_stuck if skips else None)

    def skip(self, how_long: float | timedelta) -> None:
        """Put the clock forward, by seconds or a `timedelta`, and let what is then due happen."""
        self.call(self._skipper.skip(checked_seconds(how_long, "The time to skip")))

    def start_worker(self) -> None:
        """Start the worker that `worker=False` left out. Until then, tasks stay pending."""
        self.call(self._worker_up())

    def crash(self) -> None:
        """Kill the worker with no graceful shutdown. Returns when another has taken over."""

        async def crash() -> None:
            await self._worker_up()
            assert self._worker
            self._ready.clear()
            self._worker.die()
            await self._worker_up()

        self.call(crash())

    def crash_at(self, point: str = "commit_step.after_commit", nth: int = 1) -> None:
        """Crash once, at the `nth` crash point from now on that matches the glob `point`."""
        if nth < 1 or not point.endswith((".before_commit", ".after_commit", "*")):
            raise ConfigError(
                f"Cannot crash at number {nth} of {point!r}. Count from 1, and name a point such "
                "as `commit_step.before_commit`; `crash_points` lists those that a run came to."
            )
        self._planned_crash = (point, nth)

    def replay(
        self,
        path: str | Path,
        *,
        rerun: Iterable[str] = (),
        run_reads: bool = False,
        tool_context: Mapping[str, object] | None = None,
    ) -> ReplayReport:
        """Run a job from `taskloom tasks export` again, on its recorded replies and results.

        The `pure` or `read` tools named in `rerun` really run. With `run_reads`, so does any such
        call that was not recorded.
        """
        options = Options(
            offline=True,
            rerun=frozenset([rerun] if isinstance(rerun, str) else rerun),
            run_reads=run_reads,
            tool_context=tool_context or {},
        )
        return run_aside(partial(replay_offline, self._app, read_file(path), options))

    def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine on the event loop of the service and the app's tools."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start_loop(self, opened: ExitStack) -> None:
        self._loop = new_loop(self._concurrency)
        closing = self._loop.create_future()
        serve = partial(run_until_done, self._loop, closing)
        thread = threading.Thread(target=serve, name="loom", daemon=True)
        thread.start()
        # Not `asyncio.run`: it would wait for the thread of a tool that never returns.
        opened.callback(self._loop.close)
        opened.callback(thread.join)
        opened.callback(self._loop.call_soon_threadsafe, closing.set_result, None)

    async def _serve(self) -> None:
        app, services = self._app, self._services
        services.push_async_callback(_cancel_all_others)
        self._models = SharedModelClient(base_url=self.model.url)
        services.push_async_callback(self._models.close_for_good)
        self.service = await services.enter_async_context(
            open_service(app.catalog, self.settings, self._dispatch, on_event=app.on_event)
        )
        self._skipper = Skipper(self.service)
        if self._skips_time:
            skipping = asyncio.create_task(self._skipper.skip_while_awaited())
            services.push_async_callback(_cancel, skipping)
        config = uvicorn.Config(
            create_api(self.service),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=3600,
        )
        config.load()
        # `Server.serve` would add a fifth of a second to every test.
        server, listener = uvicorn.Server(config), socket.create_server(("127.0.0.1", 0))
        server.lifespan = config.lifespan_class(config)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        await server.startup([listener])
        services.push_async_callback(_shut, server)

    async def _worker_up(self) -> None:
        if self._supervisor is None:
            self._supervisor = asyncio.create_task(self._restart_worker_after_crashes())
            self._services.push_async_callback(_cancel, self._supervisor)
        ready = asyncio.create_task(self._ready.wait())
        await asyncio.wait([ready, self._supervisor], return_when=asyncio.FIRST_COMPLETED)
        if self._supervisor.done():
            self._supervisor.result()

    async def _restart_worker_after_crashes(self) -> None:
        store = self.service.store
        while True:
            worker = InProcessWorker(self._is_fatal)
            if self.crashes:
                await end_all_leases(store.db)
            try:
                self._worker = worker  # Its first sweep may admit before `start` returns.
                await worker.start(self._app, self.service, self._models, self._concurrency)
                if self.crashes:
                    # Recover its tasks without waiting for the lease: the last worker is dead.
                    await sweep(store, 0, recover=True)
                self.service.admission.request()
                self._ready.set()
                while not await _is_set_within(worker.died, _TICK_S):
                    # Sweep more often than a real worker, so that deadlines and timers fire
                    # promptly.
                    with suppress(Unavailable):
                        await sweep(store, self.settings.lease_s, recover=False)
                self._ready.clear()
                self.crashes += 1
            finally:
                await worker.aclose()

    def _dispatch(self, admitted: Sequence[Admitted]) -> None:
        if self._worker:
            self._worker.take(admitted)

    def _is_fatal(self, point: str) -> bool:
        self.crash_points.append(point)
        pattern, left = self._planned_crash
        if not fnmatchcase(point, pattern):
            return False
        self._planned_crash = (pattern, left - 1)
        return left == 1


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


async def _shut(server: uvicorn.Server) -> None:
    for listening in server.servers:
        listening.close()
    for connection in list(server.server_state.connections):
        connection.transport.abort()
    await asyncio.sleep(0)
    if requests := server.server_state.tasks:
        await asyncio.wait(requests, timeout=0.2)


async def _cancel(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=10)


async def _cancel_all_others() -> None:
    await _cancel(*(asyncio.all_tasks() - {asyncio.current_task()}))


class LoomFixture(Protocol):
    """The type of the `loom` fixture: `def test_refund(loom: LoomFixture) -> None`."""

    def __call__(self, app: App, **options: Unpack[LoomOptions]) -> Loom:
        """Run the app in this process, on a scripted model, until the test ends."""
        ...
