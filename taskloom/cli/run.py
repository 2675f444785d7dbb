"""Starting a job."""

from typing import Annotated

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import emit, emit_json, emit_table


def run(
    agent: Annotated[str, typer.Argument(help="One of those that `taskloom agents` lists.")],
    query: o.Query = None,
    given: o.Input = None,
    files: o.Files = None,
    planner: Annotated[str | None, typer.Option(help="Replaces the agent's planner.")] = None,
    tier: o.Tier = None,
    session: o.Session = None,
    user: Annotated[str | None, typer.Option(help="Whom the job is for.")] = None,
    label: o.Labels = None,
    tool: o.ToolName = None,
    args: o.ToolArgs = None,
    context: o.LlmContext = None,
    tool_context: o.ToolContext = None,
    budget: o.BudgetLimits = None,
    priority: o.Priority = None,
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help="Start then: 2030-01-31T09:00, local time.")
    ] = None,
    webhook: Annotated[str | None, typer.Option(metavar="URL", help="Whom to notify.")] = None,
    idempotency_key: Annotated[
        str | None, typer.Option(help="Running again with the same key finds the same task.")
    ] = None,
    detach: Annotated[
        bool, typer.Option("--detach", "-d", help="Print the task's id and return.")
    ] = False,
    timeout: o.Timeout = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Start a job, show it and its children as they work, and print the answer."""
    from taskloom.cli.watching import watch

    client = o.connect(url)
    task = client.submit(
        agent,
        o.read_query(query),
        input=o.read_json(given, "--input"),
        planner=planner,
        tier=tier,
        session_id=session,
        user_id=user,
        labels=o.read_labels(label),
        tool=tool,
        args=o.read_object(args, "--args"),
        llm_context=o.read_object(context, "--context"),
        tool_context=o.read_object(tool_context, "--tool-context"),
        budget=o.read_budget(budget),
        priority=priority,
        run_at=o.read_time(at or None, "--at"),
        webhook_url=webhook,
        idempotency_key=idempotency_key,
        files=o.upload(client, files),
    )
    if not detach:
        raise typer.Exit(watch(client, task.id, timeout=timeout, as_json=as_json))
    if as_json:
        emit_json(task.get())
    else:
        emit(task.id)


def agents(as_json: o.AsJson = False, url: o.Url = None) -> None:
    """List the app's agents."""
    found = o.connect(url).agents().items
    if as_json:
        return emit_json(found)
    rows = ((a.name, a.queue, a.planner, ", ".join(a.tools)) for a in found)
    return emit_table(("agent", "queue", "planner", "tools"), rows, empty="No agents.")
