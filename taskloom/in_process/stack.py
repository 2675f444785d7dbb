"""An app's service and one worker on the current event loop, with a database that does not last."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import copy_context
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, Protocol, TypeVar

from taskloom.in_process.database import new_sqlite, own_settings
from taskloom_planner.catalog import Catalog
from taskloom_service.db.rows import SessionKey
from taskloom_service.host.task_host import TaskHost
from taskloom_service.scheduling.admission import Admitted
from taskloom_service.service import Service, open_service
from taskloom_service.telemetry.events import Observer
from taskloom_workers.runtime.event_loop import new_loop, run_until_done
from taskloom_workers.runtime.lifespan import Lifespan
from taskloom_workers.runtime.runner import NewHost, Runner
from taskloom_workers.runtime.tool_context import ToolContextProvider

T = TypeVar("T")

SLOTS = 500


class AppParts(Protocol):
    """What is needed of an `App`."""

    catalog: Catalog
    lifespan: Lifespan | None
    tool_context: ToolContextProvider | None
    on_event: Observer | None


@asynccontextmanager
async def open_in_process(app: AppParts, new_host: NewHost = TaskHost) -> AsyncIterator[Service]:
    """It reads no `TASKLOOM_*` variable, so it cannot reach a real database, broker or webhook."""
    runs: set[asyncio.Task[object]] = set()
    context = copy_context()  # And not that of the step which leads to a task.

    def dispatch(admitted: Sequence[Admitted]) -> None:
        for task in admitted:
            session = SessionKey(task.tenant_id, task.session_id)
            runs.add(
                run := asyncio.create_task(
                    runner.run(task.task_id, session), context=context.copy()
                )
            )
            run.add_done_callback(runs.discard)

    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="taskloom-")))
        settings = own_settings(new_sqlite(folder), secret_key=token_urlsafe(32))
        service = await stack.enter_async_context(
            open_service(app.catalog, settings, dispatch, on_event=app.on_event, observers=())
        )
        runner = Runner(
            service,
            name="in-process",
            queues=app.catalog.queues,
            slots=SLOTS,
            tool_context=app.tool_context,
            lifespan=app.lifespan,
            new_host=new_host,
        )
        await stack.enter_async_context(runner.serving())
        stack.push_async_callback(runner.drain, 0)
        yield service


def run_aside(work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """Run it on an event loop of its own, since the caller's thread may have one, as in a notebook.

    Ctrl-C cancels it, and waits for it to clean up.
    """
    loop = new_loop(SLOTS)
    task, over = loop.create_task(work()), Future[None]()

    def serve() -> None:
        # Not `asyncio.run`: it would wait for the thread of a tool that never returns.
        run_until_done(loop, task)
        loop.close()
        over.set_result(None)

    Thread(target=serve, name="taskloom", daemon=True).start()
    try:
        over.result()
    except KeyboardInterrupt:
        loop.call_soon_threadsafe(task.cancel)
        over.result()
        raise
    return task.result()
