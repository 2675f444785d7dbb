"""`taskloom patches`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import compact, emit, emit_fields, emit_json, emit_table, moment

if TYPE_CHECKING:
    from taskloom_contract.resources import Patch

group = typer.Typer(name="patches", help="Read children's results, and decide on held ones.")

_Id = Annotated[str, typer.Argument(metavar="PATCH_ID")]


@group.command("list")
def list_patches(
    status: Annotated[
        Literal["pending", "applied", "rejected", "superseded"] | None,
        typer.Option(help="Only these. Held results are pending."),
    ] = None,
    session: Annotated[str | None, typer.Option(help="Only this session's.")] = None,
    task: Annotated[str | None, typer.Option(help="Only this task's.")] = None,
    limit: o.Limit = 20,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """List patches."""
    fetch = o.connect(url).patches
    found = o.listing(fetch, limit, status=status, session_id=session, task_id=task)
    if as_json:
        return emit_json(found)
    rows = ((p.id, p.status, p.merge_strategy, p.digest) for p in found)
    return emit_table(("id", "status", "strategy", "digest"), rows, empty="No patches.")


@group.command()
def get(patch_id: _Id, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Show a patch in full."""
    patch = o.connect(url).patch(patch_id)
    if as_json:
        return emit_json(patch)
    return emit_fields({
        "id": patch.id,
        "status": patch.status,
        "task": patch.task_id,
        "session": patch.session_id,
        "strategy": patch.merge_strategy,
        "key": patch.merge_key,
        "created": moment(patch.created_at),
        "note": "The session has had another turn since." if patch.context_diverged else None,
        "artifacts": "\n".join(f"{a.id}  {a.name}" for a in patch.artifacts),
        "facts": None if patch.facts is None else compact(patch.facts),
        "digest": patch.digest,
    })  # fmt: skip


@group.command()
def apply(
    patch_id: _Id,
    digest: Annotated[
        str | None, typer.Option(help="Replaces the result's text. `-` reads it from stdin.")
    ] = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Merge a held result."""
    _report(o.connect(url).apply_patch(patch_id, digest=o.read_query(digest)), as_json)


@group.command()
def reject(patch_id: _Id, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Discard a held result."""
    _report(o.connect(url).reject_patch(patch_id), as_json)


def _report(patch: "Patch", as_json: bool) -> None:
    if as_json:
        emit_json(patch)
    else:
        emit(f"Patch {patch.id} is {patch.status}.")
