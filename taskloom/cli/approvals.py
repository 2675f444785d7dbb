"""Answering a task that waits for a person: `taskloom approvals` and `taskloom resume`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from taskloom.cli import options as o
from taskloom.cli.tasks import report
from taskloom.cli.terminal import compact, emit, emit_fields, emit_json, emit_table, moment
from taskloom_contract.errors import InvalidRequest

if TYPE_CHECKING:
    from taskloom_contract.resources import Approval

group = typer.Typer(name="approvals", help="Decide on tool calls that wait for a person.")

_Id = Annotated[str, typer.Argument(metavar="APPROVAL_ID")]
_Feedback = Annotated[str | None, typer.Option("--feedback", help="What to tell the model.")]


@group.command("list")
def list_approvals(
    status: Annotated[
        Literal["pending", "approved", "denied", "expired", "all"], typer.Option(help="Only these.")
    ] = "pending",
    task: Annotated[str | None, typer.Option(help="Only this task's.")] = None,
    limit: o.Limit = 20,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """List approvals."""
    wanted = None if status == "all" else status
    found = o.listing(o.connect(url).approvals, limit, status=wanted, task_id=task)
    if as_json:
        return emit_json(found)
    rows = (
        (a.id, a.status, a.reason, f"{a.tool} {compact(a.args)}" if a.tool else a.detail or "")
        for a in found
    )
    empty = f"No {wanted} approvals." if wanted else "No approvals."
    return emit_table(("id", "status", "reason", "call"), rows, empty=empty)


@group.command()
def get(approval_id: _Id, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Show an approval with all of its arguments."""
    approval = o.connect(url).approval(approval_id)
    if as_json:
        return emit_json(approval)
    return emit_fields({
        "id": approval.id,
        "status": approval.status,
        "task": approval.task_id,
        "reason": approval.reason,
        "detail": approval.detail,
        "tool": approval.tool,
        "args": None if approval.args is None else compact(approval.args),
        "approvers": ", ".join(approval.approvers),
        "decided by": approval.decided_by,
        "feedback": approval.feedback,
        "created": moment(approval.created_at),
        "expires": moment(approval.expires_at),
    })  # fmt: skip


@group.command()
def approve(
    approval_id: _Id,
    args: o.ToolArgs = None,
    feedback: _Feedback = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Let the tool run. --args replaces all of the model's arguments."""
    edited = o.read_object(args, "--args")
    _report(o.connect(url).approve(approval_id, args=edited, feedback=feedback), as_json)


@group.command()
def deny(
    approval_id: _Id, feedback: _Feedback = None, as_json: o.AsJson = False, url: o.Url = None
) -> None:
    """Refuse the call. The task goes on without it."""
    _report(o.connect(url).deny(approval_id, feedback=feedback), as_json)


def resume(
    token: Annotated[str, typer.Argument(help="The paused task's resume token.")],
    text: Annotated[str | None, typer.Argument(help="The answer, as plain text.")] = None,
    payload: Annotated[
        str | None, typer.Option(metavar="JSON", help="The answer as JSON, or @FILE.")
    ] = None,
    tool_context: o.ToolContext = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Answer a task that has paused with a question."""
    if text is not None and payload is not None:
        raise InvalidRequest("Give the answer either as text or with --payload, not both.")
    answer = o.read_json(payload, "--payload") if text is None else o.read_query(text)
    secrets = o.read_object(tool_context, "--tool-context")
    report(o.connect(url).resume(token, answer, tool_context=secrets), as_json)


def _report(approval: "Approval", as_json: bool) -> None:
    if as_json:
        emit_json(approval)
    else:
        emit(f"Approval {approval.id} is {approval.status}.")
