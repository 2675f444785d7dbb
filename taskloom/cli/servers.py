"""The processes of a deployment."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from taskloom.cli import options as o
from taskloom.cli.exits import Exit
from taskloom.cli.terminal import remark
from taskloom_contract.errors import ConfigError

if TYPE_CHECKING:
    from taskloom.app import App
    from taskloom_service.settings import Settings

_Host = Annotated[str, typer.Option("--host", help="The address to listen on.")]
_Port = Annotated[int, typer.Option("--port", min=1, max=65535, help="The port to listen on.")]


def settings() -> "Settings":
    from taskloom_service.settings import load_settings

    return load_settings()


def migrate() -> None:
    """Create or upgrade the database's tables. Running it again is harmless."""
    configured = settings()
    from taskloom import processes

    processes.migrate(configured)
    remark("The database is up to date.")


def api(app: o.AppName = None, host: _Host = "127.0.0.1", port: _Port = 8000) -> None:
    """Serve the HTTP API and the console."""
    loaded = _load_for_serving(app)
    from taskloom import processes

    processes.serve_api(loaded, settings(), host=host, port=port)


def worker(
    app: o.AppName = None,
    concurrency: Annotated[
        int, typer.Option(min=1, max=10_000, help="How many tasks run at once.")
    ] = 200,
    queues: Annotated[
        str | None, typer.Option(metavar="A,B", help="Default: all of the app's queues.")
    ] = None,
    metrics_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve metrics and probes on this port.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(help="The address for that port.")] = "127.0.0.1",
    drain_s: Annotated[
        float, typer.Option(min=0, max=86_400, help="After SIGTERM, how long steps may finish.")
    ] = 25,
) -> None:
    """Run tasks."""
    loaded = _load_for_serving(app)
    from taskloom import processes

    processes.run_worker(
        loaded, settings(), concurrency=concurrency, metrics_port=metrics_port, drain_s=drain_s,
        metrics_host=metrics_host, queues=_chosen(queues, loaded.catalog.queues),
    )  # fmt: skip


def flower(app: o.AppName = None, host: _Host = "127.0.0.1", port: _Port = 5555) -> None:
    """Serve Flower, which shows the workers and what they run."""
    from taskloom.loading import load_app

    loaded = load_app(app) if app else None
    configured = settings()
    from taskloom import processes

    processes.run_flower(loaded, configured, host=host, port=port)


def check(
    app: o.AppName = None,
    models: Annotated[bool, typer.Option(help="Send each model one short request.")] = True,
    as_json: o.AsJson = False,
) -> None:
    """Test the app, database, schema, broker, bucket, workers and models, and say what to fix."""
    from taskloom.cli.check import run_checks

    raise typer.Exit(Exit.OK if run_checks(app, models=models, as_json=as_json) else Exit.ERROR)


def _load_for_serving(target: str | None) -> "App":
    from taskloom.breakpoints import ignore_breakpoints
    from taskloom.loading import load_app

    # The variable may name a remote debugger, which needs no terminal.
    if not (os.isatty(0) or os.environ.get("PYTHONBREAKPOINT")):
        ignore_breakpoints()
    return load_app(target)


def _chosen(queues: str | None, known: list[str]) -> list[str]:
    if queues is None:
        return known
    chosen = sorted({name.strip() for name in queues.strip(", ").split(",")})
    for name in chosen:
        if name not in known:
            raise ConfigError(f"The app has no queue {name!r}. Use some of: {', '.join(known)}.")
    return chosen
