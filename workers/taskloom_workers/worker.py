"""A worker process: Celery on the main thread, and the tasks on the engine's."""

import gc
import os
import resource
import socket
import sys
import warnings
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import structlog
from celery import Celery, signals
from celery.app.task import Context
from celery.exceptions import SecurityWarning

from taskloom_planner.catalog import Catalog
from taskloom_planner.providers.client import ModelClient
from taskloom_service.service import open_service
from taskloom_service.settings import Settings
from taskloom_service.telemetry.counters import Counters
from taskloom_service.telemetry.events import Observer
from taskloom_service.telemetry.traces import exporting_traces
from taskloom_workers.celery.broker import RUN, SUBMIT, celery_queue, create_celery
from taskloom_workers.celery.consumer import EagerConsumer, SlotGate, Submissions
from taskloom_workers.celery.pool import LoopPool, QuietRequest, RunRequest
from taskloom_workers.celery.publisher import Publisher
from taskloom_workers.celery.revoking import cancel_on_revoke
from taskloom_workers.mounting.consumer import SubmissionConsumer
from taskloom_workers.mounting.replies import CONTINUATIONS, Replier
from taskloom_workers.mounting.sharing import shares_broker
from taskloom_workers.mounting.submissions import store_submission
from taskloom_workers.runtime.engine import Engine
from taskloom_workers.runtime.probes import Probes
from taskloom_workers.runtime.runner import Runner
from taskloom_workers.runtime.tool_context import ToolContextProvider

log = structlog.get_logger()


@dataclass(frozen=True)
class WorkerOptions:
    queues: Sequence[str]
    concurrency: int
    drain_s: float
    tool_context: ToolContextProvider | None = None
    on_event: Observer | None = None
    shop: Celery | None = None
    probes: socket.socket | None = None
    """Where to serve metrics and probes."""


def run_worker(catalog: Catalog, settings: Settings, options: WorkerOptions) -> NoReturn:
    with exporting_traces("taskloom-worker"):
        status = _work(catalog, settings, options)
    sys.stdout.flush()
    # Python would wait for the threads of tools that have outlived their tasks.
    os._exit(status)


def _work(catalog: Catalog, settings: Settings, options: WorkerOptions) -> int:
    celery, shop = create_celery(settings, options.shop), options.shop
    name = f"taskloom-{os.getpid()}@{socket.gethostname()}"
    publisher, client = Publisher(celery), ModelClient()
    client.warm_up(use.llm for use in catalog.models)
    counters = Counters(catalog)

    @asynccontextmanager
    async def open_runner() -> AsyncIterator[Runner]:
        async with open_service(
            catalog, settings, publisher, on_event=options.on_event, watch=False
        ) as service:
            if options.probes:
                service.observers.append(counters)
            runner = Runner(
                service,
                name=name,
                queues=options.queues,
                slots=options.concurrency,
                client=client,
                tool_context=options.tool_context,
                to_celery=None if shop is None else Replier(shop, service.vault),
            )
            async with runner.serving():
                yield runner

    # A task's parallel calls each take a thread. Threads are made only as they are needed.
    engine = Engine(
        open_runner, tool_threads=2 * options.concurrency + 128, drain_s=options.drain_s
    )
    _tune_process()
    engine.start()
    if options.probes:
        _serve_probes(options.probes, engine, counters)
    worker = _celery_worker(celery, engine, name, options)
    if shop is not None:
        # The worker has made itself the default, and would get the `shared_task`s that tools send.
        shop.set_default()
        if not shares_broker(shop, settings):
            SubmissionConsumer(
                shop, partial(_store, engine, shop), lambda: engine.runner.draining
            ).start()
    log.info("worker.started", name=name, queues=options.queues, slots=options.concurrency)
    try:
        worker.start()
    finally:
        engine.stop()
        publisher.close()
    log.info("worker.stopped", name=name)
    return int(worker.exitcode or 0)


def _serve_probes(listener: socket.socket, engine: Engine, counters: Counters) -> None:
    probes = Probes(listener, engine, counters.registry)
    signals.worker_ready.connect(lambda **_: probes.consuming.set(), weak=False)
    probes.start()


def _celery_worker(celery: Celery, engine: Engine, name: str, options: WorkerOptions) -> Any:
    def run(**_: object) -> NoReturn:
        raise NotImplementedError("`LoopPool` runs this task. Start it with `taskloom worker`.")

    def submit(task: Any, /, *_args: object, **_job: object) -> str:
        _store(engine, options.shop, task.request)
        # They are for the job's end, and Celery would act on them now.
        task.request.update(dict.fromkeys(CONTINUATIONS))
        return str(task.request.id)

    celery.task(run, name=RUN, shared=False, Request=RunRequest)
    celery.task(
        submit, name=SUBMIT, shared=False, bind=True, acks_late=True, typing=False,
        Request=QuietRequest,
    )  # fmt: skip
    celery.conf.task_queues = [celery_queue(queue) for queue in options.queues]
    celery.conf.task_default_queue = celery.conf.task_queues[0].name
    celery.steps["consumer"].update([SlotGate, Submissions])
    cancel_on_revoke(engine)
    signals.worker_shutting_down.connect(lambda **_: engine.begin_stopping(), weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # Celery then leaves logs alone.
    worker = celery.Worker(
        hostname=name,
        pool_cls=LoopPool,
        consumer_cls=EagerConsumer,
        concurrency=options.concurrency,
        without_gossip=True,
        without_mingle=True,
        quiet=True,
    )
    worker.pool.engine = engine
    return worker


def _store(engine: Engine, shop: Celery | None, request: Context) -> None:
    engine.submit(store_submission(engine.runner.service, shop, request)).result()


def _tune_process() -> None:
    # Each model call in flight holds a socket.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536) if most > 0 else 10240, most))
    # Celery's thread needs the GIL after every socket call, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
    gc.freeze()
    # Nothing is unpickled, which is what Celery's warning about root is for.
    warnings.filterwarnings("ignore", category=SecurityWarning)
