"""Starting each kind of process. Each imports only what it runs."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import structlog

from taskloom_contract.errors import ConfigError
from taskloom_service.settings import Settings, misspelt_variables
from taskloom_service.telemetry.logs import configure_logs

if TYPE_CHECKING:
    from taskloom.api_server import Handover
    from taskloom.app import App
    from taskloom_workers.runtime.engine import Engine


def migrate(settings: Settings) -> None:
    from taskloom_service.db import migrate as migrations

    asyncio.run(migrations.migrate(settings))


def serve_api(
    app: "App",
    settings: Settings,
    *,
    host: str,
    port: int,
    plain_logs: bool = False,
    handover: "Handover | None" = None,
) -> None:
    import uvloop

    from taskloom.api_server import ApiServer
    from taskloom_service.service import open_service
    from taskloom_service.telemetry.traces import exporting_traces
    from taskloom_workers.celery.broker import create_celery
    from taskloom_workers.celery.publisher import Publisher

    configure_logs(settings.log_level, as_text=plain_logs)
    settings = _with_broker(app, settings)
    publisher = Publisher(create_celery(settings, app.mounted_on))

    async def serve() -> None:
        async with open_service(app.catalog, settings, publisher, on_event=app.on_event) as service:
            server = ApiServer(service, handover)
            listener = handover.listener if handover else _listen(host, port)
            structlog.get_logger().info("api.started", url=f"http://{host}:{port}")
            gc.freeze()
            await server.serve([listener])

    # After its shutdown uvicorn raises the signal again, which would skip all that follows.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        with exporting_traces("taskloom-api"):
            uvloop.run(serve())
    finally:
        publisher.close()


def run_worker(
    app: "App",
    settings: Settings,
    *,
    concurrency: int,
    queues: Sequence[str],
    metrics_port: int | None,
    metrics_host: str = "127.0.0.1",
    drain_s: float,
    plain_logs: bool = False,
    on_started: "Callable[[Engine], None] | None" = None,
    reads_mounted_broker: bool = True,
) -> None:
    from taskloom_workers import worker

    configure_logs(settings.log_level, as_text=plain_logs)
    for doubt in (*app.catalog.doubts, *misspelt_variables()):
        structlog.get_logger().warning("app.doubtful", message=doubt)
    probes = _listen(metrics_host, metrics_port, "--metrics-") if metrics_port else None
    options = worker.WorkerOptions(
        queues,
        concurrency,
        drain_s,
        tool_context=app.tool_context,
        on_event=app.on_event,
        mounted=app.mounted_on,
        probes=probes,
        lifespan=app.lifespan,
        on_started=on_started,
        reads_mounted_broker=reads_mounted_broker,
        plain_logs=plain_logs,
    )
    worker.run_worker(app.catalog, _with_broker(app, settings), options)


def run_flower(app: "App | None", settings: Settings, *, host: str, port: int) -> None:
    from taskloom_workers import flower

    _listen(host, port).close()
    mounted = app.mounted_on if app else None
    flower.run_flower(_with_broker(app, settings), mounted, host=host, port=port)


def _with_broker(app: "App | None", settings: Settings) -> Settings:
    from taskloom_service.pubsub.redis_checks import check_at_start
    from taskloom_workers.celery.sharing import with_broker_of

    settings = with_broker_of(app.mounted_on if app else None, settings)
    # With a factory, the thread's own loop is left alone, for Flower.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(check_at_start(settings))
    return settings


def _listen(host: str, port: int, flag: str = "--") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        raise ConfigError(
            f"Cannot listen on {host}:{port} ({error.strerror}). "
            f"Choose another {flag}host or {flag}port."
        ) from None
