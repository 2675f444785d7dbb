"""`taskloom schedules`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import compact, emit, emit_fields, emit_json, emit_table, moment

if TYPE_CHECKING:
    from taskloom_contract.resources import Schedule

group = typer.Typer(name="schedules", help="Run jobs on a cron schedule.")


@group.command()
def create(
    name: str,
    agent: str,
    cron: Annotated[str, typer.Option(help="When, such as '0 9 * * MON-FRI'.")],
    query: o.Query = None,
    given: o.Input = None,
    files: o.Files = None,
    timezone: Annotated[str, typer.Option(help="Such as Europe/Berlin.")] = "UTC",
    overlap: Annotated[
        Literal["skip", "queue", "allow", "replace"],
        typer.Option(help="What a tick does while the previous task still runs."),
    ] = "skip",
    tier: o.Tier = None,
    session: o.Session = None,
    tool: o.ToolName = None,
    args: o.ToolArgs = None,
    context: o.LlmContext = None,
    budget: o.BudgetLimits = None,
    label: o.Labels = None,
    priority: o.Priority = None,
    webhook: Annotated[str | None, typer.Option(metavar="URL", help="Whom to notify.")] = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Create a schedule."""
    client = o.connect(url)
    schedule = client.create_schedule(
        name, cron, agent, o.read_query(query), timezone=timezone, overlap=overlap,
        labels=o.read_labels(label),
        session_id=session, tool=tool, args=o.read_object(args, "--args"),
        llm_context=o.read_object(context, "--context"), budget=o.read_budget(budget),
        tier=tier, priority=priority, webhook_url=webhook, input=o.read_json(given, "--input"),
        files=o.upload(client, files),
    )  # fmt: skip
    _report(schedule, as_json)


@group.command("list")
def list_schedules(limit: o.Limit = 100, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """List schedules. Times are in your time zone."""
    found = o.listing(o.connect(url).schedules, limit)
    if as_json:
        return emit_json(found)
    rows = ((s.name, s.cron, s.timezone, _next(s), compact(s.job)) for s in found)
    return emit_table(("name", "cron", "zone", "next", "job"), rows, empty="No schedules.")


@group.command()
def get(name: str, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Show a schedule."""
    schedule = o.connect(url).schedule(name)
    if as_json:
        return emit_json(schedule)
    return emit_fields({
        "name": schedule.name,
        "cron": f"{schedule.cron} ({schedule.timezone})",
        "overlap": schedule.overlap,
        "next": _next(schedule),
        "last task": schedule.last_task_id,
        "job": compact(schedule.job),
    })  # fmt: skip


@group.command()
def pause(name: str, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Skip ticks until the schedule is resumed."""
    _report(o.connect(url).pause_schedule(name), as_json)


@group.command()
def resume(name: str, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Fire again from the next tick."""
    _report(o.connect(url).resume_schedule(name), as_json)


@group.command()
def delete(name: str, url: o.Url = None) -> None:
    """Delete a schedule. Its tasks stay."""
    o.connect(url).delete_schedule(name)
    emit(f"Schedule {name} is deleted.")


def _next(schedule: "Schedule") -> str:
    return "paused" if schedule.paused else moment(schedule.next_at) or "never"


def _report(schedule: "Schedule", as_json: bool) -> None:
    if as_json:
        emit_json(schedule)
    else:
        emit(f"Schedule {schedule.name}, next run: {_next(schedule)}.")
