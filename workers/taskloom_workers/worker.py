"""A worker process: Celery on the main thread, and the tasks on the engine's."""

import os
import resource
import signal
import socket
import sys
import warnings
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import wait
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, NoReturn

import structlog
from celery import Celery, signals
from celery.app.task import Context
from celery.exceptions import Reject, SecurityWarning

from taskloom_planner.catalog import Catalog
from taskloom_planner.providers.client import ModelClient
from taskloom_service.service import open_service
from taskloom_service.settings import Settings
from taskloom_service.telemetry.counters import Counters
from taskloom_service.telemetry.events import Observer
from taskloom_service.telemetry.traces import exporting_traces
from taskloom_workers.celery.broker import RUN, celery_queue, create_celery
from taskloom_workers.celery.consumer import SlotGate, WorkerConsumer, broker_lost, broker_reached
from taskloom_workers.celery.pool import LoopPool, RunRequest
from taskloom_workers.celery.publisher import Publisher
from taskloom_workers.celery.revoking import cancel_on_revoke
from taskloom_workers.celery.sharing import shares_broker
from taskloom_workers.mounting.calls import limit_mounted_waits
from taskloom_workers.mounting.consumer import MountedBrokerConsumer, consume_own_broker
from taskloom_workers.mounting.replies import Replier
from taskloom_workers.mounting.submissions import store_submission
from taskloom_workers.runtime.engine import Engine
from taskloom_workers.runtime.garbage import tune_collector
from taskloom_workers.runtime.lifespan import Lifespan
from taskloom_workers.runtime.probes import Probes
from taskloom_workers.runtime.runner import Runner
from taskloom_workers.runtime.sidecar.launch import Sidecar
from taskloom_workers.runtime.tool_context import ToolContextProvider

log = structlog.get_logger()


@dataclass(frozen=True)
class WorkerOptions:
    queues: Sequence[str]
    concurrency: int
    drain_s: float
    tool_context: ToolContextProvider | None = None
    on_event: Observer | None = None
    mounted: Celery | None = None
    probes: socket.socket | None = None
    """Where to serve metrics and probes."""
    lifespan: Lifespan | None = None
    on_started: Callable[[Engine], None] | None = None
    """Called when the lifespan is open, before any task is taken."""
    reads_mounted_broker: bool = True
    plain_logs: bool = False


def run_worker(catalog: Catalog, settings: Settings, options: WorkerOptions) -> NoReturn:
    with exporting_traces("taskloom-worker"):
        status = _work(catalog, settings, options)
    sys.stdout.flush()
    # Python would wait for the threads of tools that have outlived their tasks.
    os._exit(status)


def _work(catalog: Catalog, settings: Settings, options: WorkerOptions) -> int:
    sidecar = Sidecar(settings, drain_s=options.drain_s, plain_logs=options.plain_logs)
    # Until Celery starts there is nothing to drain. A container's first process needs a handler.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    celery, mounted = create_celery(settings, options.mounted), options.mounted
    if mounted is not None:
        limit_mounted_waits(mounted, settings.broker_patience_s)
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
                lifespan=options.lifespan,
                to_celery=None if mounted is None else Replier(mounted, service.vault),
            )
            async with runner.serving():
                yield runner

    _tune_process()
    engine = Engine(open_runner, slots=options.concurrency, drain_s=options.drain_s)
    engine.start()
    sidecar.introduce(engine.runner.worker)
    engine.watchdog.start(sidecar.pulse, give_up=lambda: os.kill(os.getpid(), signal.SIGTERM))
    if options.on_started:
        options.on_started(engine)
    if options.probes:
        _serve_probes(options.probes, engine, counters)

    def store(request: Context) -> None:
        engine.submit(store_submission(engine.runner.service, mounted, request)).result()

    def store_or_pass_on(request: Context) -> None:
        storing = engine.submit(store_submission(engine.runner.service, mounted, request))
        while wait([storing], timeout=0.25).not_done:
            if engine.watchdog.loop_is_blocked:  # Storing one twice is harmless.
                raise Reject("The event loop is blocked.", requeue=True)
        storing.result()

    consume_own_broker(celery, store_or_pass_on)
    worker = _celery_worker(celery, engine, name, options)
    if mounted is not None:
        # The worker has made itself the default, and would get the `shared_task`s that tools send.
        mounted.set_default()
        if options.reads_mounted_broker and not shares_broker(mounted, settings):
            jobs = MountedBrokerConsumer(mounted, settings, store, lambda: engine.runner.draining)
            jobs.start(counters.registry)
    log.info("worker.started", name=name, queues=options.queues, slots=options.concurrency)
    try:
        worker.start()
    finally:
        engine.stop()
        publisher.close()
    log.info("worker.stopped", name=name)
    return int(worker.exitcode or engine.watchdog.has_given_up)


def _serve_probes(listener: socket.socket, engine: Engine, counters: Counters) -> None:
    probes = Probes(listener, engine, counters.registry)
    broker_reached.connect(lambda **_: probes.consuming.set(), weak=False)
    broker_lost.connect(lambda **_: probes.consuming.clear(), weak=False)
    probes.start()


def _celery_worker(celery: Celery, engine: Engine, name: str, options: WorkerOptions) -> Any:
    def run(**_: object) -> NoReturn:
        raise NotImplementedError("`LoopPool` runs this task. Start it with `taskloom worker`.")

    celery.task(run, name=RUN, shared=False, Request=RunRequest)
    celery.conf.task_queues = [celery_queue(queue) for queue in options.queues]
    celery.conf.task_default_queue = celery.conf.task_queues[0].name
    celery.steps["consumer"].add(SlotGate)
    cancel_on_revoke(engine)
    signals.worker_shutting_down.connect(lambda **_: engine.begin_stopping(), weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # Celery then leaves logs alone.
    worker = celery.Worker(
        hostname=name,
        pool_cls=LoopPool,
        consumer_cls=WorkerConsumer,
        concurrency=options.concurrency,
        without_gossip=True,
        without_mingle=True,
        quiet=True,
    )
    worker.pool.engine = engine
    return worker


def _tune_process() -> None:
    # Each model call in flight holds a socket.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536) if most > 0 else 10240, most))
    # Celery's thread needs the GIL after every socket call, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
    # uvloop looks names up in libuv's threads, two at a time, so two slow ones would stall all.
    os.environ.setdefault("UV_THREADPOOL_SIZE", "32")
    tune_collector()
    # No message is unpickled, which is what Celery's warning about root is for.
    warnings.filterwarnings("ignore", category=SecurityWarning)
