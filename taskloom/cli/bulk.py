"""`taskloom bulk`."""

import time
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from taskloom.cli import filters
from taskloom.cli import options as o
from taskloom.cli.terminal import counted, emit, emit_json, emit_table, moment, remark

if TYPE_CHECKING:
    from taskloom.client.filters import TaskFilters

group = typer.Typer(name="bulk", help="Retry, cancel, pause or resume many tasks.")

_POLL_S = 1


@group.command()
def start(
    action: Literal["retry", "cancel", "pause", "resume"],
    status: filters.Status = None,
    agent: filters.Agent = None,
    session: filters.Session = None,
    user: filters.User = None,
    label: o.Labels = None,
    error: filters.Error = None,
    after: filters.After = None,
    before: filters.Before = None,
    parent: filters.Parent = None,
    search: filters.Search = None,
    roots: filters.Roots = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
    detach: Annotated[bool, typer.Option("--detach", "-d", help="Do not wait for it.")] = False,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Act on all the tasks that match, and show the progress."""
    client = o.connect(url)
    wanted: TaskFilters = {
        "status": status, "agent": agent, "session_id": session, "user_id": user, "label": label,
        "error_code": error, "parent_id": parent, "q": search, "roots": roots,
        **filters.times(after, before),
    }  # fmt: skip
    bulk = client.bulk(action, dry_run=True, **wanted)
    tasks = counted(bulk.matched, "task")
    if dry_run:
        return emit_json(bulk) if as_json else emit(f"The filter matches {tasks}.")
    o.confirm(f"{action.capitalize()} {tasks}?", yes)
    wanted["created_before"] = wanted["created_before"] or bulk.created_at
    bulk = client.bulk(action, **wanted)
    while bulk.status == "running" and not detach:
        remark(str(bulk))
        time.sleep(_POLL_S)
        bulk = client.bulk_action(bulk.id)
    return emit_json(bulk) if as_json else emit(f"Bulk action {bulk.id} is {bulk.status}: {bulk}.")


@group.command("list")
def list_actions(limit: o.Limit = 20, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """List bulk actions with their progress, newest first."""
    found = o.listing(o.connect(url).bulk_actions, limit)
    if as_json:
        return emit_json(found)
    rows = ((b.id, b.action, b.status, b.actor, moment(b.created_at), str(b)) for b in found)
    headings = ("id", "action", "status", "actor", "started", "progress")
    return emit_table(headings, rows, empty="No bulk actions.")


@group.command()
def stop(bulk_id: Annotated[str, typer.Argument(metavar="BULK_ID")], url: o.Url = None) -> None:
    """Stop a bulk action. What it has done stays done."""
    bulk = o.connect(url).stop_bulk_action(bulk_id)
    emit(f"Bulk action {bulk.id} is {bulk.status}: {bulk}.")
