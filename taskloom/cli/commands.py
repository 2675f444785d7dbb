"""The command tree."""

from typing import Annotated

import typer

from taskloom.cli import (
    approvals,
    audit,
    bulk,
    erase,
    keys,
    local,
    mcp,
    patches,
    replay,
    run,
    schedules,
    servers,
    signals,
    spending,
    tasks,
)
from taskloom.cli.terminal import emit

cli = typer.Typer(
    help="Durable background jobs for LLM agents. New here? Try `taskloom demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        emit(f"taskloom {version('taskloom')}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


for _command in (local.demo, local.init, local.dev):
    cli.command(rich_help_panel="On this machine")(_command)

for _work in (run.run, approvals.resume, run.agents, replay.replay, mcp.mcp):
    cli.command(rich_help_panel="Through the API")(_work)
for _module in (tasks, bulk, approvals, signals, patches, schedules):
    cli.add_typer(_module.group, no_args_is_help=True, rich_help_panel="Through the API")

for _report in (spending.usage, audit.audit, erase.erase):
    cli.command(rich_help_panel="For customers")(_report)
cli.add_typer(spending.caps, no_args_is_help=True, rich_help_panel="For customers")

for _server in (servers.migrate, servers.check, servers.api, servers.worker, servers.flower):
    cli.command(rich_help_panel="In production")(_server)
cli.add_typer(keys.group, no_args_is_help=True, rich_help_panel="In production")
