"""`taskloom signals`."""

from typing import Annotated, Literal

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import compact, emit, emit_json, emit_table, moment

group = typer.Typer(name="signals", help="Send what workflows and tools wait for.")


@group.command()
def send(
    name: str,
    payload: Annotated[
        str | None, typer.Option(metavar="JSON", help="JSON, or @FILE, or @- for stdin.")
    ] = None,
    task: Annotated[str | None, typer.Option(help="Keep it for this task alone.")] = None,
    once: Annotated[str | None, typer.Option("--id", help="The same id again counts once.")] = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Send a signal. It is kept until one waiter takes it."""
    signal = o.connect(url).signal(name, o.read_json(payload, "--payload"), task_id=task, id=once)
    if as_json:
        return emit_json(signal)
    return emit(f"Signal {signal.id} is stored.")


@group.command("list")
def list_signals(
    status: Annotated[
        Literal["unclaimed", "taken", "all"], typer.Option(help="Only these.")
    ] = "unclaimed",
    name: Annotated[str | None, typer.Option(help="Only those of this name.")] = None,
    task: Annotated[str | None, typer.Option(help="Only those for or taken by this task.")] = None,
    limit: o.Limit = 100,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """List signals, newest first."""
    wanted = None if status == "all" else status
    found = o.listing(o.connect(url).signals, limit, name=name, task_id=task, status=wanted)
    if as_json:
        return emit_json(found)
    rows = ((s.id, s.name, s.status, moment(s.created_at), compact(s.payload)) for s in found)
    return emit_table(("id", "name", "status", "sent", "payload"), rows, empty="No signals.")


@group.command()
def delete(
    signal_id: Annotated[str, typer.Argument(metavar="SIGNAL_ID")], url: o.Url = None
) -> None:
    """Take back a signal that is unclaimed."""
    o.connect(url).delete_signal(signal_id)
    emit(f"Signal {signal_id} is deleted.")
