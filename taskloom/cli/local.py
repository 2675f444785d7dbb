"""Commands that need no server."""

from pathlib import Path
from typing import Annotated

import typer

from taskloom.cli import options as o


def demo(
    folder: Annotated[Path, typer.Argument(help="What to review.")] = Path(),
    model: Annotated[
        str | None,
        typer.Option(envvar="OPENAI_MODEL", help="NAME at OpenAI, or PROVIDER/NAME."),
    ] = None,
    max_files: Annotated[
        int, typer.Option(min=1, max=100, help="How many files get a reviewer.")
    ] = 20,
    offline: Annotated[
        bool, typer.Option("--offline", help="Use the offline model even if a key is set.")
    ] = False,
    as_json: o.AsJson = False,
) -> None:
    """Review a folder, with one child task per file. Needs no server and no key."""
    from taskloom.cli.demo import run_demo

    raise typer.Exit(
        run_demo(folder, model=model, max_files=max_files, offline=offline, as_json=as_json)
    )


def init(
    folder: Annotated[Path, typer.Argument(help="Where to write it.")] = Path(),
) -> None:
    """Write a starter project: children, a write tool, an approval, a webhook and a test."""
    from taskloom.cli.scaffold import write_starter

    write_starter(folder)


def dev(
    app: o.AppName = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The API's port.")] = 8000,
    flower_port: Annotated[int, typer.Option(min=1, max=65535, help="Flower's port.")] = 5555,
    flower: Annotated[bool, typer.Option(help="Run Flower.")] = True,
    state: Annotated[Path, typer.Option(help="Where the database is kept.")] = Path(".taskloom"),
    reload: Annotated[bool, typer.Option(help="Load the app again when it is saved.")] = True,
) -> None:
    """Run your app on this machine: API, console, worker and Flower, with nothing to install."""
    from taskloom.cli.development import develop

    develop(
        app, port=port, flower_port=flower_port if flower else None, folder=state, reload=reload
    )
