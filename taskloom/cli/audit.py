"""`taskloom audit`."""

from typing import Annotated

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import compact, emit_json, emit_table, moment


def audit(
    actor: Annotated[str | None, typer.Option(help="Only this actor's.")] = None,
    task: Annotated[str | None, typer.Option(help="Only this task's.")] = None,
    action: Annotated[str | None, typer.Option(help="Such as approval.approve.")] = None,
    limit: o.Limit = 20,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """List who changed what, newest first."""
    found = o.listing(o.connect(url).audit, limit, actor=actor, task_id=task, action=action)
    if as_json:
        return emit_json(found)
    rows = ((moment(e.at), e.actor, e.action, e.task_id or "", compact(e.details)) for e in found)
    return emit_table(("at", "actor", "action", "task", "details"), rows, empty="No entries.")
