"""`taskloom tasks`."""

import json
import sys
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from taskloom.cli import filters
from taskloom.cli import options as o
from taskloom.cli.terminal import (
    compact,
    emit,
    emit_fields,
    emit_json,
    emit_table,
    moment,
    one_line,
    remark,
)
from taskloom_contract.errors import InvalidRequest

if TYPE_CHECKING:
    from taskloom_contract.resources import Task

group = typer.Typer(name="tasks", help="Look at tasks, and control them.")


@group.command("list")
def list_tasks(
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
    limit: o.Limit = 20,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """List tasks, newest first."""
    from taskloom.cli.tree import subject

    found = o.listing(
        o.connect(url).tasks, limit, status=status, agent=agent, session_id=session,
        user_id=user, label=label, error_code=error, parent_id=parent, q=search, roots=roots,
        **filters.times(after, before),
    )  # fmt: skip
    if as_json:
        return emit_json(found)
    rows = ((t.id, t.status, t.agent, moment(t.created_at), subject(t)) for t in found)
    return emit_table(("id", "status", "agent", "created", "query"), rows, empty="No tasks.")


@group.command()
def get(task_id: o.TaskId, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Show a task, its answer, and what it waits for."""
    from taskloom.cli.blockers import describe_blockers
    from taskloom.cli.tree import read_tree, savings, spending, subject, tool_errors, waiting

    client = o.connect(url)
    task = client.task(task_id).get()
    if as_json:
        return emit_json(task)
    result = task.result
    emit_fields({
        "id": task.id,
        "status": task.status + (f" ({task.finish_reason})" if task.finish_reason else ""),
        "waits for": waiting(task),
        "agent": task.agent,
        "tier": task.tier,
        "version": task.version,
        "query": subject(task),
        "files": "\n".join(f"{file.id}  {file.name}" for file in task.files),
        "session": task.session_id,
        "user": task.user_id,
        "labels": " ".join(f"{name}:{value}" for name, value in task.labels.items()),
        "started by": task.submitted_by,
        "parent": task.parent_id,
        "created": moment(task.created_at),
        "starts": moment(task.run_at) if task.status == "pending" else None,
        "ended": moment(task.ended_at),
        "progress": task.progress,
        "spent": spending(task.tree_usage),
        "saved": savings(task.tree_usage),
        "error": task.error and f"{task.error.message} ({task.error.code})",
        "raised": tool_errors(client, task),
        "artifacts": result and "\n".join(f"{a.id}  {a.name}" for a in result.artifacts),
        "output": compact(result.output) if result and result.output is not None else None,
        "answer": result and result.answer,
    })  # fmt: skip
    for blocker in describe_blockers(client, read_tree(client, task)):
        emit(f"\n{blocker}")
    return None


@group.command()
def watch(
    task_id: o.TaskId, timeout: o.Timeout = None, as_json: o.AsJson = False, url: o.Url = None
) -> None:
    """Show a task and its children until it ends, and print the answer."""
    from taskloom.cli import watching

    raise typer.Exit(watching.watch(o.connect(url), task_id, timeout=timeout, as_json=as_json))


@group.command()
def conversation(
    task_id: o.TaskId,
    turn: Annotated[
        int | None, typer.Option(min=1, help="Only this turn's request, as it was sent.")
    ] = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Print what a task's model was sent, and what it replied."""
    found = o.connect(url).task(task_id).conversation(turn)
    if as_json:
        return emit_json(found)
    for message in found.messages:
        calls = (f"{call.name} {call.arguments}" for call in message.tool_calls)
        images = f"[images: {message.images}]" if message.images else ""
        said = "\n".join(filter(None, (message.content, *calls, images)))
        who = f"{message.role} {message.tool}" if message.tool else message.role
        emit(f"{who}, turn {message.turn}:\n{indent(said, '  ')}\n")
    if not found.exact:
        remark("An earlier release took some of these turns, so long prompts are cut.")
    return None


@group.command()
def export(
    task_id: o.TaskId,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    url: o.Url = None,
) -> None:
    """Write an ended task and its descendants as one JSON file, for `replay` or a test."""
    from taskloom.replay.recorded import require_ended

    recording = require_ended(o.connect(url).task(task_id).recording())
    if out is None:
        return emit_json(recording)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(recording.model_dump_json(indent=2) + "\n", "utf-8")
    except OSError as error:
        raise InvalidRequest(f"Cannot write {out}: {error.strerror}. Choose another.") from None
    return remark(f"Wrote {out}. In a test: loom(app).replay({str(out)!r})")


@group.command()
def events(
    task_id: o.TaskId,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on until it ends.")] = False,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Print a task's journal, one event to a line."""
    task = o.connect(url).task(task_id)
    for event in task.events() if follow else o.collect(task.journal, sys.maxsize):
        if as_json:
            emit(json.dumps(event.model_dump(mode="json")))
        elif event.id is not None:
            data = one_line(compact(event.data), 160)
            emit(f"{event.id:>4}  {moment(event.at)}  {event.type:<20}  {data}")


@group.command()
def download(
    artifact_id: str,
    file: Annotated[Path, typer.Argument(help="A new file to write.")],
    url: o.Url = None,
) -> None:
    """Save an artifact. `tasks get` lists their ids."""
    data = o.connect(url).download(artifact_id)
    try:
        with file.open("xb") as target:
            target.write(data)
    except OSError as error:
        raise InvalidRequest(f"Cannot write {file}: {error.strerror}. Name another.") from None
    remark(f"Wrote {len(data):,} bytes to {file}.")


@group.command()
def cancel(task_id: o.TaskId, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """End a task and its descendants at once."""
    report(o.connect(url).task(task_id).cancel(), as_json)


@group.command()
def stop(task_id: o.TaskId, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """End a task after its current step, and keep its partial result."""
    task = o.connect(url).task(task_id).stop()
    report(task, as_json, "" if task.ended else "It stops after its current step.")


@group.command()
def pause(task_id: o.TaskId, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Pause a task after its current step."""
    task = o.connect(url).task(task_id).pause()
    report(task, as_json, "It pauses after its current step." if task.status == "running" else "")


@group.command()
def resume(task_id: o.TaskId, as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Resume a task that `tasks pause` has paused."""
    report(o.connect(url).task(task_id).resume(), as_json)


@group.command()
def steer(
    task_id: o.TaskId,
    text: Annotated[str, typer.Argument(help="What to say. `-` reads it from stdin.")],
    kind: Annotated[
        Literal["user_message", "add_context", "redirect"], typer.Option(help="How it is meant.")
    ] = "user_message",
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Put a message into the model's next request."""
    task = o.connect(url).task(task_id).steer(o.read_query(text) or "", kind=kind)
    report(task, as_json, "The model gets the message with its next request.")


@group.command()
def patch(
    task_id: o.TaskId,
    priority: o.Priority = None,
    budget: o.BudgetLimits = None,
    context: o.LlmContext = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Change a task's priority, budget or context, from its next step on."""
    if priority is None and not budget and context is None:
        raise InvalidRequest("There is nothing to change. Pass --priority, --budget or --context.")
    handle = o.connect(url).task(task_id)
    llm_context = o.read_object(context, "--context")
    task = handle.change(priority=priority, budget=o.read_budget(budget), llm_context=llm_context)
    report(task, as_json, "The change holds from its next step.")


@group.command()
def retry(
    task_id: o.TaskId,
    budget: o.BudgetLimits = None,
    tool_context: o.ToolContext = None,
    all_failures: Annotated[
        bool, typer.Option("--all-failures", help="Also those that a workflow has gone past.")
    ] = False,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Continue a failed task from its last step."""
    secrets = o.read_object(tool_context, "--tool-context")
    handle = o.connect(url).task(task_id)
    limits = o.read_budget(budget)
    report(handle.retry(budget=limits, tool_context=secrets, all_failures=all_failures), as_json)


@group.command()
def fork(
    task_id: o.TaskId,
    keep_iters: Annotated[int, typer.Option(min=0, help="How many model turns to keep.")],
    instruction: Annotated[str | None, typer.Option(help="What to do from there.")] = None,
    model: Annotated[str | None, typer.Option(help="Replaces the agent's model.")] = None,
    budget: o.BudgetLimits = None,
    tool_context: o.ToolContext = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Start a new task that keeps this task's first model turns, and print its id."""
    original = o.connect(url).task(task_id)
    forked = original.fork(
        keep_iters, instruction=instruction, model=model, budget=o.read_budget(budget),
        tool_context=o.read_object(tool_context, "--tool-context"),
    )  # fmt: skip
    if as_json:
        emit_json(forked.get())
    else:
        emit(forked.id)


def report(task: "Task", as_json: bool, outlook: str = "") -> None:
    if as_json:
        emit_json(task)
    else:
        emit(f"Task {task.id} is {task.status}. {outlook}".rstrip())
