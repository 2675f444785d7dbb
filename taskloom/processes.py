"""Starting each kind of process. Each imports only what it runs."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import structlog

from taskloom_contract.errors import ConfigError
from taskloom_service.settings import Settings, misspelt_variables
from taskloom_service.telemetry.logs import configure_logs

if TYPE_CHECKING:
    from taskloom.app import App


def migrate(settings: Settings) -> None:
    from taskloom_service.db import migrate as migrations

    asyncio.run(migrations.migrate(settings))


def serve_api(app: "App", settings: Settings, *, host: str, port: int) -> None:
    import uvicorn
    import uvloop

    from taskloom_service.service import open_service
    from taskloom_service.telemetry.traces import exporting_traces
    from taskloom_service.web.application import create_api
    from taskloom_workers.celery.broker import create_celery
    from taskloom_workers.celery.publisher import Publisher
    from taskloom_workers.celery.sharing import with_broker_of

    configure_logs(settings.log_level)
    settings = with_broker_of(app.mounted_on, settings)
    publisher = Publisher(create_celery(settings, app.mounted_on))

    async def serve() -> None:
        async with open_service(app.catalog, settings, publisher, on_event=app.on_event) as service:
            config = uvicorn.Config(
                create_api(service),
                log_config=None,
                access_log=False,
                lifespan="off",
                server_header=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=3,
            )
            listener = _listen(host, port)
            structlog.get_logger().info("api.started", url=f"http://{host}:{port}")
            gc.freeze()
            await uvicorn.Server(config).serve([listener])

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
) -> None:
    from taskloom_workers import worker
    from taskloom_workers.celery.sharing import with_broker_of

    configure_logs(settings.log_level)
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
    )
    worker.run_worker(app.catalog, with_broker_of(app.mounted_on, settings), options)


def run_flower(app: "App | None", settings: Settings, *, host: str, port: int) -> None:
    from taskloom_workers import flower
    from taskloom_workers.celery.sharing import with_broker_of

    _listen(host, port).close()
    mounted = app.mounted_on if app else None
    flower.run_flower(with_broker_of(mounted, settings), mounted, host=host, port=port)


def _listen(host: str, port: int, flag: str = "--") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        raise ConfigError(
            f"Cannot listen on {host}:{port} ({error.strerror}). "
            f"Choose another {flag}host or {flag}port."
        ) from None
