"""Accepting a job, whichever way it came."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from pydantic import ValidationError

from taskloom_contract.errors import (
    Conflict,
    Forbidden,
    InvalidRequest,
    NotFound,
    Overloaded,
    TaskloomError,
    explain,
)
from taskloom_contract.requests import Submission
from taskloom_contract.resources import Failure, Task
from taskloom_contract.restrictions import Budget
from taskloom_contract.values import JsonObject, clip
from taskloom_planner.adoption.definition import Adopted
from taskloom_planner.agent import Agent
from taskloom_planner.files.kinds import check_for_model
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.spans import trace_for
from taskloom_planner.strategies.registry import find_planner
from taskloom_planner.tool_calls.policy import refusal
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.auth.audit import Action
from taskloom_service.auth.callers import Caller
from taskloom_service.db.journal import Fetching
from taskloom_service.db.json_columns import Input, Spec
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Prefetch
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id, new_id
from taskloom_service.lifecycle import creation, files
from taskloom_service.lifecycle.creation import NewTask
from taskloom_service.lifecycle.ending import end
from taskloom_service.outbox.targets import check_target
from taskloom_service.reads.views import task_view
from taskloom_service.service import Service


@dataclass(frozen=True)
class Accepted:
    task: Task
    created: bool


async def submit(
    service: Service,
    caller: Caller,
    job: Submission,
    *,
    idempotency_key: str | None = None,
    task_id: str | None = None,
    traceparent: str | None = None,
    callbacks: bytes | None = None,
    start_by: float | None = None,
) -> Accepted:
    """Store the job. The same key or `task_id` again gives the same task."""
    fresh_session = job.session_id is None and task_id is None
    if idempotency_key is not None:
        task_id = derived_id("submission", caller.tenant_id, idempotency_key)
    new = _awaited(new_task_of(service, caller, job, task_id, traceparent), callbacks)
    if start_by is not None:
        new = replace(new, spec=new.spec.model_copy(update={"start_by": start_by}))
    full = None
    try:
        await make_room(service, caller.tenant_id)
    except Overloaded as error:
        full = error  # A repeat of an accepted job still gets its task.
    prefetch = Prefetch(
        [new.id] if task_id else (), session=not fresh_session, lock=bool(job.files)
    )
    operation = partial(
        accept,
        new=new,
        may_exist=bool(task_id),
        fresh_session=fresh_session,
        full=full,
        action=Action.plain(caller, "task.submit"),
        digests=_digests(service, job) if task_id and service.settings.secondary_secret_key else (),
    )
    task = await service.store.write(new.session, operation, prefetch)
    return Accepted(task or await service.reads(caller.tenant_id).task(new.id), task is not None)


def parse_job(fields: Mapping[str, object]) -> Submission:
    try:
        return Submission.model_validate(fields)
    except ValidationError as error:
        raise InvalidRequest(f"The job is not valid: {explain(error)}.") from None


async def make_room(service: Service, tenant_id: str) -> None:
    """Raises `Overloaded` unless the tenant's cap and backlog have room for one more job."""
    await service.caps.refuse_if_spent(tenant_id)
    limit = service.catalog.tenant(tenant_id).max_backlog or service.settings.max_backlog
    await service.backlog.reserve(tenant_id, limit)


async def accept(
    unit: Unit,
    new: NewTask,
    *,
    may_exist: bool,
    fresh_session: bool = False,
    full: Overloaded | None = None,
    action: Action | None = None,
    digests: Collection[str] = (),
) -> Task | None:
    """The new task, or `None` if this job has been accepted before."""
    if may_exist and (earlier := await unit.find(new.id)):
        same_job = earlier.spec.request_digest in (new.spec.request_digest, *digests)
        if not same_job or earlier.tenant_id != new.session.tenant_id:
            raise Conflict(
                "This idempotency key has been used for another job. Use a new key for a new job.",
                code="idempotency_conflict",
            )
        return None
    if full:
        raise full
    if fresh_session:
        unit.assume_new(new.session)
    else:
        await creation.check_room(unit, new.session)
    task = await creation.create(unit, new := await with_files(unit, new))
    files.link(unit, task, new.input.files)
    if action:
        action.note(unit, task.id, agent=task.agent)
    return task_view({**vars(task), **await unit.cold(task)})


def new_task_of(
    service: Service,
    caller: Caller,
    job: Submission,
    task_id: str | None = None,
    traceparent: str | None = None,
) -> NewTask:
    """Check the job against the app. Raises what is wrong with it."""
    agent = service.catalog.agent(job.agent)
    if isinstance(agent, Workflow) and (job.planner or job.tool):
        raise InvalidRequest(f"{agent.name!r} is a workflow. Leave out `planner` and `tool`.")
    if isinstance(agent, Adopted) and (
        job.planner or job.tool or job.tier not in (None, "standard")
    ):
        raise InvalidRequest(
            f"{agent.name!r} is run by {agent.adapter.framework}, which calls its own model and "
            "tools. Leave out `planner`, `tool` and `tier`."
        )
    if job.planner:
        find_planner(job.planner)
    if job.tool and isinstance(agent, Agent):
        _check_tool_job(service, caller, agent, job)
    if job.webhook_url is not None:
        check_target(service.settings, job.webhook_url)
    redactor = agent.guardrails.redactor(job.tool_context)
    digest = _digests(service, job)[0] if task_id else None
    task_id = task_id or new_id()
    rules = agent.background_tasks if isinstance(agent, Agent) else None
    query, given = job.query and redactor.text(job.query), redactor.value(job.input)
    strategy = job.merge_strategy or "append"
    own: dict[str, Any] = {"planner": job.planner} if job.planner else {}
    spec = Spec(
        gate_id=task_id if strategy == "human_gated" else None,
        visibility=(job.tool_visibility,) if job.tool_visibility else (),
        scopes=caller.scopes,
        submitters=caller.submitters,
        labels=dict(sorted(job.labels.items())),
        follow_ups_left=rules.max_follow_ups if rules else 0,
        own_planner=job.planner is not None,
        tier=job.tier,
        version=service.catalog.version,
        explicit_session=job.session_id is not None,
        merge_strategy=strategy,
        merge_key=job.merge_key,
        run_at=job.run_at.timestamp() if job.run_at else None,
        webhook_url=job.webhook_url,
        request_digest=digest,
        traceparent=trace_for(agent.name, task_id, traceparent),
        **creation.spec_fields(agent) | own,
    )
    return NewTask(
        id=task_id,
        session=SessionKey(caller.tenant_id, job.session_id or task_id),
        user_id=job.user_id,
        agent=agent.name,
        tool=job.tool,
        queue=creation.queue_of(agent, job.tool),
        is_turn=not job.background,
        priority=job.priority,
        spec=spec,
        budget=agent.budget.updated(job.budget),
        input=Input(
            **creation.work_for(agent, query, given, job.tool),
            args=redacted(redactor, job.args or {}) if job.tool else None,
        ),
        llm_context=redacted(redactor, job.llm_context),
        secrets=service.vault.seal(job.tool_context),
        file_ids=tuple(dict.fromkeys(job.files)),
    )


async def store_refusal(
    service: Service,
    tenant_id: str,
    task_id: str,
    agent: str,
    error: TaskloomError,
    callbacks: bytes | None = None,
) -> None:
    """Keep a job that cannot be refused to its sender's face as a failed task."""
    new = _awaited(refused_task(SessionKey(tenant_id, task_id), task_id, agent), callbacks)
    await service.store.write(new.session, partial(refuse, new=new, error=error))


def refused_task(
    session: SessionKey, task_id: str, agent: str, webhook_url: str | None = None
) -> NewTask:
    return NewTask(
        id=task_id,
        session=session,
        user_id=None,
        agent=agent,
        queue="default",
        is_turn=True,
        priority=0,
        spec=Spec(refused=True, webhook_url=webhook_url),
        budget=Budget(),
        input=Input(),
        llm_context={},
        secrets=None,
    )


async def refuse(unit: Unit, new: NewTask, error: TaskloomError) -> None:
    if await unit.find(new.id) is None:
        failure = Failure(code=error.code, message=clip(error.message, 4000))
        await end(unit, creation.store_new(unit, new), "error", error=failure)


def redacted(redactor: Redactor, value: JsonObject) -> JsonObject:
    return cast(JsonObject, redactor.value(value))


async def with_files(db: Fetching, new: NewTask) -> NewTask:
    if not new.file_ids:
        return new
    try:
        found = await files.find(db, files.Reader(new.session.tenant_id), new.file_ids)
    except NotFound as error:
        raise InvalidRequest(f"`files`: {error.message}", code="unknown_file") from None
    if not (new.tool or new.spec.is_workflow):
        check_for_model(found)
    return replace(new, input=new.input.model_copy(update={"files": found}))


def _awaited(new: NewTask, callbacks: bytes | None) -> NewTask:
    if callbacks is None:
        return new
    return replace(new, spec=new.spec.model_copy(update={"awaited": True}), callbacks=callbacks)


def _check_tool_job(service: Service, caller: Caller, agent: Agent, job: Submission) -> None:
    tool = agent.tool(job.tool or "")
    if tool is None:
        if agent.has_more_tools:
            return  # Only a worker can list those.
        known = ", ".join(agent.tool_names) or "none"
        raise InvalidRequest(
            f"The agent {agent.name!r} has no tool {job.tool!r}. Its tools: {known}.",
            code="unknown_tool",
        )
    policies = (service.catalog.tenant(caller.tenant_id).tool_policy, job.tool_visibility)
    if why := refusal(tool, agent, [policy for policy in policies if policy], caller.scopes):
        raise Forbidden(why, code="tool_denied")
    tool.check_args(job.args)


def _digests(service: Service, job: Submission) -> tuple[str, ...]:
    """Key order and set order do not count."""
    text = json.dumps(
        [job.model_dump(exclude_defaults=True), job.budget and sorted(job.budget.model_fields_set)],
        sort_keys=True,
        default=lambda value: sorted(value) if isinstance(value, frozenset) else str(value),
    )
    return service.vault.digests("submissions", text)
