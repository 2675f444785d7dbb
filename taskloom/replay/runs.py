"""Running recorded jobs again, several at once, on the real service in this process."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from taskloom.app import App
from taskloom.in_process.stack import open_in_process
from taskloom.replay.apps import for_replay
from taskloom.replay.files import copy_files
from taskloom.replay.hosts import ModelHost, OfflineHost
from taskloom.replay.job import ReplayedJob
from taskloom.replay.options import Options, Score
from taskloom.replay.recorded import Original, require_ended
from taskloom.replay.report import ReplayReport, ReplayRun
from taskloom.replay.spending import OVER_LIMIT, Spending
from taskloom_contract.errors import ConfigError, InvalidRequest, TaskloomError
from taskloom_contract.recordings import Recording
from taskloom_contract.resources import Artifact
from taskloom_contract.values import plain
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.threads import in_thread
from taskloom_service.db.json_columns import Input, Spec
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.unit import Unit
from taskloom_service.host.limits import Slowdowns
from taskloom_service.host.task_host import TaskHost
from taskloom_service.lifecycle import creation, files
from taskloom_service.lifecycle.attempts import Claim
from taskloom_service.reads.recordings import recording
from taskloom_service.service import Service

Fetch: TypeAlias = Callable[[], Awaitable[Recording]]


class _Skipped(Exception):
    pass


@dataclass
class Replayed:
    reports: list[ReplayReport] = field(default_factory=list)
    """In the order of the jobs. One that the cost limit has cut off has none."""
    why_stopped: str | None = None
    cost_usd: float = 0
    errors: list[str] = field(default_factory=list)
    """One message for each job that could not be replayed or scored."""
    warnings: list[str] = field(default_factory=list)


async def replay_offline(app: App, recorded: Recording, options: Options) -> ReplayReport:
    job = ReplayedJob(require_ended(recorded), options)
    for each in recorded.tasks:
        app.catalog.agent(each.task.agent)
    local = for_replay(app, options, recorded.tasks)
    async with open_in_process(local, partial(OfflineHost, job)) as service:
        trees = await asyncio.gather(*(_run(service, each, options) for each in job.originals))
    return job.report([tree[0] for tree in trees])


async def replay_on_model(
    app: App, fetches: Iterable[Fetch], options: Options, on_report: Callable[[ReplayReport], None]
) -> Replayed:
    """A recording is fetched only when its turn comes."""
    done, spending = Replayed(), Spending(options)
    jobs: dict[str, ReplayedJob] = {}
    seen: set[str] = set()
    reports: dict[int, ReplayReport] = {}
    queue = iter(enumerate(fetches))

    def new_host(service: Service, claim: Claim, slowdowns: Slowdowns, at: float) -> TaskHost:
        return ModelHost(jobs[claim.job.session_id], spending, service, claim, slowdowns, at)

    async def replay(service: Service, fetch: Fetch) -> ReplayReport | None:
        top = (recorded := require_ended(await fetch())).tasks[0]
        if top.is_fork:
            raise _Skipped(f"Left out {top.task.id}: a fork is not a whole run of its job.")
        ids = {each.task.id for each in recorded.tasks}
        if ids & seen:
            raise InvalidRequest(f"The task {top.task.id} is part of another that is replayed.")
        seen.update(ids)
        job = jobs[top.task.id] = ReplayedJob(recorded, options)
        download = options.download
        given = await copy_files(service, job.originals, download) if download else []
        tree = await _run(service, job.originals[0], options, given)
        del jobs[top.task.id]
        if any(each.task.error and each.task.error.code == OVER_LIMIT for each in tree):
            return None
        return await _scored(job.report(tree), options.score, done.errors)

    async def work(service: Service) -> None:
        for number, fetch in queue:
            try:
                report = None if spending.why_stopped else await replay(service, fetch)
            except _Skipped as skipped:
                done.warnings.append(str(skipped))
                continue
            except TaskloomError as error:  # The other jobs' replays have been paid for.
                done.errors.append(error.message)
                continue
            if report:
                on_report(reports.setdefault(number, report))
            else:
                done.why_stopped = spending.why_stopped

    async with open_in_process(for_replay(app, options), new_host) as service:
        service.observers.append(spending)
        workers = [asyncio.create_task(work(service)) for _ in range(options.concurrency)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
    done.reports, done.cost_usd = [reports[at] for at in sorted(reports)], spending.cost_usd
    if spending.has_unpriced and not options.needs_prices:
        done.warnings.append("A model's price is unknown, so its calls count toward no cost.")
    return done


async def _run(
    service: Service, original: Original, options: Options, given: Sequence[Artifact] = ()
) -> list[Original]:
    """The tree that this task becomes. It keeps its id, and so its children get theirs."""
    new = _new_task(service, original, options)

    async def create(unit: Unit) -> None:
        files.link(unit, await creation.create(unit, new), given)

    await service.store.write(new.session, create)
    reads, waiting = service.reads(new.session.tenant_id), [new.id]
    while waiting:
        for task_id in waiting:
            await service.watchers.wait(reads, task_id, math.inf)
        tasks = (await recording(reads, new.id)).tasks
        waiting = [each.task.id for each in tasks if not each.task.ended]
    return [Original(each) for each in tasks]


def _new_task(service: Service, original: Original, options: Options) -> creation.NewTask:
    task, recorded = original.task, original.recorded
    agent = service.catalog.agent(task.agent)
    spec = Spec(
        visibility=tuple(recorded.visibility),
        scopes=None if recorded.scopes is None else frozenset(recorded.scopes),
        model=recorded.model,
        confirmed=recorded.confirmed,
        **creation.spec_fields(agent),
    ).model_copy(update={"planner": original.own_planner})
    secrets = plain(options.tool_context)
    assert isinstance(secrets, dict)
    return creation.NewTask(
        id=task.id,
        session=SessionKey(recorded.tenant_id, task.id),
        user_id=task.user_id,
        agent=task.agent,
        tool=task.tool,
        queue=creation.queue_of(agent, task.tool),
        is_turn=True,
        priority=0,
        spec=spec,
        budget=task.budget.model_copy(update={"deadline_s": None}),
        input=Input(
            query=task.query,
            input=task.input,
            files=tuple(task.files),
            args=task.args,
            briefing=recorded.briefing,
        ),
        llm_context=task.llm_context,
        secrets=service.vault.seal(secrets),
    )


async def _scored(report: ReplayReport, score: Score | None, errors: list[str]) -> ReplayReport:
    """A function that fails loses its score, and not the replay that has been paid for."""
    if score is None:
        return report

    async def scored(run: ReplayRun) -> ReplayRun:
        given = await in_thread(partial(score, run, report.before), "score")
        if not (isinstance(given, int | float) and math.isfinite(given)):
            raise ConfigError(f"it returned {given!r:.50}; return a number")
        return run.model_copy(update={"score": float(given)})

    try:
        before, after = await scored(report.before), await scored(report.after)
    except Exception as error:
        trace = Redactor().traceback(error)
        errors.append(f"The scoring function failed on {report.task_id}:\n{trace}")
        return report
    return report.model_copy(update={"before": before, "after": after})
