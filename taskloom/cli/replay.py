"""`taskloom replay`: its options, and choosing the jobs."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import remark
from taskloom_contract.errors import InvalidRequest

if TYPE_CHECKING:
    from taskloom.app import App
    from taskloom.client import Client
    from taskloom_contract.resources import Task

DEFAULT_JOBS = 20
DEFAULT_MAX_COST_USD = 5

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def replay(
    jobs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[JOB]...", help="Task ids, or files from `tasks export`."),
    ] = None,
    agent: Annotated[str | None, typer.Option(help="Take this agent's latest jobs.")] = None,
    last: Annotated[
        int | None, typer.Option(min=1, max=10_000, help=f"How many. Default: {DEFAULT_JOBS}.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="AGE", help="Only jobs as recent as 36h, 7d or 2w.")
    ] = None,
    status: Annotated[
        Literal["complete", "failed", "cancelled"] | None,
        typer.Option(help="Default: complete and failed."),
    ] = None,
    model: Annotated[str | None, typer.Option(help="Replaces every agent's model.")] = None,
    run_reads: Annotated[
        bool, typer.Option("--run-reads", help="Run `pure` and `read` calls that are not recorded.")
    ] = False,
    rerun: Annotated[
        list[str] | None,
        typer.Option(metavar="TOOL", help="Always run this `pure` or `read` tool. Repeatable."),
    ] = None,
    tool_context: o.ToolContext = None,
    score: Annotated[
        str | None, typer.Option(metavar="MODULE:NAME", help="Your scoring function.")
    ] = None,
    max_cost: Annotated[
        float | None,
        typer.Option(metavar="USD", help=f"Stop at this cost. Default: {DEFAULT_MAX_COST_USD}."),
    ] = None,
    concurrency: Annotated[
        int | None, typer.Option(min=1, max=200, help="Jobs at once. Default: 8.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the runs side by side.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Instead, name the tasks in flight that would break.")
    ] = False,
    app: o.AppName = None,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Run recorded jobs again on the local code, with no effects, and show what changes."""
    from taskloom.cli import replaying
    from taskloom.cli.development import OFFLINE
    from taskloom.replay.options import Options

    if check:
        chosen = (jobs, last, since, status, model, rerun, tool_context, score, html, concurrency)
        if any(chosen) or run_reads or max_cost is not None:
            raise InvalidRequest("--check takes only --agent, --app, --json and --url.")
        local, client = _load(app), o.connect(url)
        remark(f"Reading tasks from {client.url}.")
        raise typer.Exit(replaying.check_in_flight(local, client, agent, as_json))
    if jobs and (agent or last or since or status):
        raise InvalidRequest("Name the jobs, or choose them with --agent and --last, but not both.")
    if max_cost is not None and not 0 < max_cost <= 1_000_000:
        raise InvalidRequest("--max-cost is in US dollars, above 0 and up to 1,000,000.")
    if model is not None and not re.fullmatch(r"[^\x00-\x1f\x7f]{1,200}", model):
        raise InvalidRequest("--model is a model's name, of 1 to 200 characters.")
    if html and (html.is_dir() or not os.access(html.parent, os.W_OK)):
        raise InvalidRequest(f"Cannot write {html}. Give --html a file in a folder that exists.")
    oldest, local = _oldest(since), _load(app)
    options = Options(
        model=model,
        run_reads=run_reads,
        rerun=frozenset(rerun or ()),
        tool_context=o.read_object(tool_context, "--tool-context") or {},
        concurrency=concurrency or Options.concurrency,
        max_cost_usd=max_cost or DEFAULT_MAX_COST_USD,
        needs_prices=max_cost is not None,
        score=replaying.load_score(score) if score else None,
    )
    client = o.connect(url)
    options = replace(options, download=client.download)
    if not (jobs and all(map(replaying.is_file, jobs))):
        remark(f"Reading jobs from {client.url}.")
    if os.environ.get(OFFLINE):
        remark("As in `taskloom dev`, the offline model stands in. Set a key for a real one.")
    if not jobs:
        if agent:
            local.catalog.agent(agent)
        latest = takewhile(lambda task: task.created_at >= oldest, _roots(client, agent, status))
        jobs = [task.id for task in islice(latest, last or (10_000 if since else DEFAULT_JOBS))]
    if not jobs:
        raise InvalidRequest("No ended job fits. Check --agent, --since and --status, and the API.")
    raise typer.Exit(replaying.replay_jobs(local, client, jobs, options, html, as_json))


def _load(target: str | None) -> "App":
    from taskloom.cli.development import adopt_local_stack, local_app
    from taskloom.loading import load_app

    adopt_local_stack(uses_database=False)
    with redirect_stdout(sys.stderr):
        return load_app(target or os.environ.get("TASKLOOM_APP") or local_app())


def _roots(client: "Client", agent: str | None, status: str | None) -> Iterator["Task"]:
    for task in o.each(client.tasks, agent=agent, status=status, roots=True):
        was_refused = not (task.query or task.tool or task.started_at)
        if (status or task.status in ("complete", "failed")) and not was_refused:
            yield task


def _oldest(since: str | None) -> datetime:
    if since is None:
        return datetime.min.replace(tzinfo=UTC)
    if not (found := re.fullmatch(r"([0-9]{1,4})([mhdw])", since)):
        raise InvalidRequest(f"--since {since!r} is no age. Write it like 90m, 36h, 7d or 2w.")
    return datetime.now(UTC) - timedelta(**{_UNITS[found[2]]: int(found[1])})
