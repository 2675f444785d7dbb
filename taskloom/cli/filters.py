"""The options that choose tasks, for `tasks list` and `bulk`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from taskloom.cli import options as o

if TYPE_CHECKING:
    from taskloom.client.filters import TaskFilters

_Status = Literal["pending", "running", "waiting", "paused", "complete", "failed", "cancelled"]

Status = Annotated[_Status | None, typer.Option("--status", help="Only these.")]
Agent = Annotated[str | None, typer.Option("--agent", help="Only this agent's.")]
Session = Annotated[str | None, typer.Option("--session", help="Only this session's.")]
User = Annotated[str | None, typer.Option("--user", help="Only this user's.")]
Parent = Annotated[str | None, typer.Option("--parent", help="Only this task's children.")]
Search = Annotated[str | None, typer.Option("--search", help="Words in the id, query or error.")]
Roots = Annotated[bool, typer.Option("--roots", help="Leave out children.")]
Error = Annotated[str | None, typer.Option("--error", help="Only those with this error code.")]
After = Annotated[str | None, typer.Option("--after", metavar="TIME", help="Created after.")]
Before = Annotated[str | None, typer.Option("--before", metavar="TIME", help="Created before.")]


def times(after: str | None, before: str | None) -> "TaskFilters":
    return {
        "created_after": o.read_time(after, "--after"),
        "created_before": o.read_time(before, "--before"),
    }
