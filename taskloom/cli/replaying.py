"""`taskloom replay` at work: its progress bar, and what it prints."""

import asyncio
import inspect
import pkgutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import cast

import structlog
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from taskloom.app import App
from taskloom.cli import options as o
from taskloom.cli.exits import Exit
from taskloom.cli.terminal import (
    compact,
    complain,
    console,
    counted,
    emit,
    emit_json,
    emit_table,
    one_line,
    remark,
)
from taskloom.client import Client
from taskloom.in_process.stack import run_aside
from taskloom.replay import in_flight, page
from taskloom.replay.options import Options, Score
from taskloom.replay.recorded import read_file
from taskloom.replay.report import ReplayReport, Totals, cost
from taskloom.replay.runs import Fetch, Replayed, replay_on_model
from taskloom_contract.errors import InvalidRequest, NotFound
from taskloom_contract.recordings import Recording
from taskloom_contract.resources import Resource, Task
from taskloom_contract.values import dollars

_IN_FLIGHT = ("pending", "running", "waiting", "paused")
_CHECKS_AT_ONCE = 8
_SHOWN_CALLS = 5


class Broken(Resource):
    task_id: str
    agent: str
    status: str
    faults: list[str]


def replay_jobs(
    app: App,
    client: Client,
    jobs: Sequence[str],
    options: Options,
    html: Path | None,
    as_json: bool,
) -> Exit:
    fetches = [_fetch_of(client, job) for job in dict.fromkeys(jobs)]
    with _progress("Replaying", len(fetches)) as progress:
        seen: list[ReplayReport] = []

        def on_report(report: ReplayReport) -> None:
            seen.append(report)
            changed = sum(each.changed for each in seen)
            progress.update(progress.task_ids[0], advance=1, description=f"{changed} changed")

        done = run_aside(partial(replay_on_model, app, fetches, options, on_report))
    notes = _notes(done, len(fetches))
    if as_json:
        emit_json(done.reports)
    elif done.reports:
        _print(done.reports)
    if html and done.reports:
        html.write_text(page.render(done.reports, model=options.model, notes=notes), "utf-8")
        notes.append(f"Wrote {html}")
    for note in notes:
        remark(note)
    for error in done.errors:
        complain(error)
    return Exit.ERROR if done.errors or done.why_stopped or not done.reports else Exit.OK


def check_in_flight(app: App, client: Client, agent: str | None, as_json: bool) -> Exit:
    # A task moves between these lists while they are read, so they are read twice.
    tasks = {
        task.id: task
        for status in (*_IN_FLIGHT, *_IN_FLIGHT)
        for task in o.each(client.tasks, status=status, agent=agent)
    }
    queue, broken = iter(tasks.values()), list[Broken]()
    unchecked: dict[str, int] = {}

    async def check(task: Task) -> None:
        try:
            recording = await asyncio.to_thread(client.task(task.id).recording, tree=False)
        except NotFound:  # It has ended, and retention has removed it.
            return
        [now] = recording.tasks
        note = partial(unchecked.__setitem__, task.id)
        if not now.task.ended and (faults := await in_flight.faults_of(app.catalog, now, note)):
            status = now.task.status
            broken.append(Broken(task_id=task.id, agent=task.agent, status=status, faults=faults))

    async def work(progress: Progress) -> None:
        for task in queue:
            await check(task)
            progress.advance(progress.task_ids[0])

    async def work_side_by_side(progress: Progress) -> None:
        await asyncio.gather(*(work(progress) for _ in range(_CHECKS_AT_ONCE)))

    with _progress("Checking", len(tasks)) as progress:
        run_aside(partial(work_side_by_side, progress))
    if as_json:
        emit_json(broken)
    for each in () if as_json else broken:
        emit(f"{each.task_id}  {each.agent}  {each.status}")
        for fault in each.faults:
            emit(f"  {one_line(fault, 600)}")
    for task_id, count in unchecked.items():
        remark(f"{task_id} is checked only up to a new call, with {counted(count, 'result')} left.")
    remark(f"This app would break {len(broken)} of {counted(len(tasks), 'task')} in flight.")
    return Exit.ERROR if broken else Exit.OK


def load_score(name: str) -> Score:
    remedy = "Give it as MODULE:NAME, such as scoring:score."
    try:
        with redirect_stdout(sys.stderr):
            found = pkgutil.resolve_name(name)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InvalidRequest(f"--score {name!r} does not load ({cause}). {remedy}") from None
    try:
        inspect.signature(found).bind("run", "recorded")
    except (TypeError, ValueError):
        raise InvalidRequest(
            f"--score {name!r} must be a function of two arguments: a run, and the recorded one."
        ) from None
    return cast(Score, found)


def is_file(job: str) -> bool:
    return job.endswith(".json") or Path(job).is_file()


def _fetch_of(client: Client, job: str) -> Fetch:
    def fetch() -> Recording:
        return read_file(job) if is_file(job) else client.task(job).recording()

    return partial(asyncio.to_thread, fetch)


@contextmanager
def _progress(verb: str, total: int) -> Iterator[Progress]:
    """A progress bar, with no logs: the report says the same, and stdout may have to be JSON."""
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    columns = TextColumn(verb), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    out = console(stderr=True)
    bar = Progress(
        *columns, TextColumn("{task.description}"), console=out, transient=True,
        disable=not out.is_terminal,
    )  # fmt: skip
    with redirect_stdout(sys.stderr), bar:
        bar.add_task("", total=total)
        yield bar


def _notes(done: Replayed, jobs: int) -> list[str]:
    notes = list(done.warnings)
    if saved := sum(report.before.usage.tier_saved_usd for report in done.reports):
        notes.append(f"Tiers took {dollars(saved)} off the cost before. A replay pays in full.")
    usages = ((report.before.usage, report.after.usage) for report in done.reports)
    if any(after.cache_read_tokens > before.cache_read_tokens for before, after in usages):
        notes.append("The replay read more from the provider's prompt cache, so it paid less.")
    if done.why_stopped:
        notes.append(f"Stopped after {len(done.reports)} of {jobs} jobs: {done.why_stopped}.")
    return notes


def _print(reports: Sequence[ReplayReport]) -> None:
    for report in reports:
        before, after = report.before, report.after
        what = ", ".join(report.changes).replace("_", " ") or "no change"
        scores = "" if after.score is None else f", score {before.score:.3g} → {after.score:.3g}"
        reads = before.usage.cache_read_tokens, after.usage.cache_read_tokens
        cached = f"{reads[0]:,} → {reads[1]:,} cached, " if any(reads) else ""
        emit(
            f"{report.task_id}  {what}  ({before.tokens:,} → {after.tokens:,} tokens, {cached}"
            f"{cost(before.usage)} → {cost(after.usage)}{scores})"
        )
        for sign, run in (("-", before), ("+", after)):
            if {"status", "answer"} & {*report.changes}:
                said = f"{run.error.code}: {run.error.message}" if run.error else run.answer
                emit(f"  {sign} {one_line(said, 200)}")
        for sign, calls in (("-", report.dropped_calls), ("+", report.added_calls)):
            for call in calls[:_SHOWN_CALLS]:
                error = call.error and f"{call.error.code.replace('_', ' ')}: {call.error.message}"
                note = f"  ({one_line(error)})" if error else ""
                note += "  (needs approval)" if call.needs_approval else ""
                emit(f"  {sign} {one_line(f'{call.tool} {compact(call.args)}', 160)}{note}")
            if len(calls) > _SHOWN_CALLS:
                emit(f"  {sign} and {len(calls) - _SHOWN_CALLS} more calls")
        for call in after.tool_calls:
            if call.source == "ran" and call.traceback:
                emit(f"  {call.tool} raised:\n{indent(call.traceback.rstrip(), '    ')}")
    sides = [Totals.of([getattr(r, side) for r in reports]) for side in ("before", "after")]
    rows = [
        ["failed jobs", *(str(side.failed) for side in sides)],
        ["tool calls", *(f"{side.tool_calls:,}" for side in sides)],
        ["not recorded, not run", "", f"{sides[1].not_run:,}"],
        ["input tokens", *(f"{side.usage.input_tokens:,}" for side in sides)],
        ["of those, cached", *(f"{side.usage.cache_read_tokens:,}" for side in sides)],
        ["output tokens", *(f"{side.usage.output_tokens:,}" for side in sides)],
        ["cost", *(cost(side.usage) for side in sides)],
    ]
    if sides[1].score is not None:
        rows.append(["mean score", *(f"{side.score:.3g}" for side in sides)])
    changed = sum(report.changed for report in reports)
    emit(f"\n{changed} of {counted(len(reports), 'job')} changed.\n")
    emit_table(("in sum", "before", "after"), rows, empty="")
