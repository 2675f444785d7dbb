"""`taskloom.submit`: the way in for a service that has only Celery."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from celery import Celery
from celery.app.task import Context
from pydantic import TypeAdapter, ValidationError

from taskloom_contract.errors import (
    InvalidRequest,
    TaskloomError,
    TooLarge,
    Unavailable,
)
from taskloom_contract.requests import Submission
from taskloom_contract.traceparent import valid_traceparent
from taskloom_contract.values import Key, Name, plain
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.auth.callers import Caller
from taskloom_service.commands import intake
from taskloom_service.db.database import as_json, retry_while_unavailable
from taskloom_service.service import Service
from taskloom_workers.mounting.replies import continues, seal_callbacks
from taskloom_workers.mounting.times import delayed, expiry_of


async def store_submission(service: Service, mounted: Celery | None, request: Context) -> None:
    """Store the job under the Celery id, as failed if it is invalid.

    Whoever can write to the broker is trusted, with any `tenant_id` and every scope.
    """
    if _valid(Key, request.id) is None:
        raise InvalidRequest("A Celery task id must have 1 to 200 printable characters.")
    callbacks = None if mounted is None else seal_callbacks(mounted, service.vault, request)
    await retry_while_unavailable(partial(_store, service, request, callbacks))


async def _store(service: Service, request: Context, callbacks: bytes | None) -> None:
    fields = dict(request.kwargs)
    tenant_id = _valid(Name, fields.pop("tenant_id", "default"))
    try:
        if tenant_id is None:
            raise InvalidRequest("`tenant_id` takes letters, digits and `_.-`, at most 64.")
        if callbacks is None and continues(request):
            raise InvalidRequest(
                "The job is part of a chain or chord, or has a link, which only your Celery app "
                "can send on. Pass that app as `App(celery=...)`."
            )
        job = _job(service, _with_previous(service, request.args, fields))
        await intake.submit(
            service,
            Caller(tenant_id, actor="celery"),
            delayed(job, request),
            task_id=request.id,
            traceparent=valid_traceparent(request.get("traceparent")),
            callbacks=callbacks,
            start_by=expiry_of(request),
        )
    except Unavailable:
        raise
    except TaskloomError as error:
        agent = _valid(Name, fields.get("agent")) or "unknown"
        await intake.store_refusal(
            service, tenant_id or "default", request.id, agent, error, callbacks
        )


def _with_previous(
    service: Service, args: Sequence[object], fields: Mapping[str, Any]
) -> Mapping[str, object]:
    """In a chain, the previous task's result arrives as the one positional argument."""
    if not args:
        return fields
    if len(args) > 1 or "agent" not in fields:
        raise InvalidRequest('Send the job as `kwargs={"agent": ..., "query": ...}`, not `args`.')
    try:
        previous = plain(args[0])
    except ValueError as error:
        raise InvalidRequest(f"The previous task's result is {error}.") from None
    if previous is None:
        return fields
    if "tool" in fields:
        return {"args": previous, **fields}
    if fields.keys().isdisjoint(("query", "input")):
        if isinstance(service.catalog.agents.get(str(fields["agent"])), Workflow):
            return {**fields, "input": previous}
        return {**fields, "query": previous if isinstance(previous, str) else as_json(previous)}
    if not isinstance(context := fields.get("llm_context", {}), dict):
        return fields  # For validation to refuse.
    return {**fields, "llm_context": {"previous_result": previous, **context}}


def _job(service: Service, fields: Mapping[str, object]) -> Submission:
    job = intake.parse_job(fields)
    if len(job.model_dump_json()) > (limit := service.settings.max_body_bytes):
        raise TooLarge(
            f"The job is over {limit:,} characters. Send less, or raise TASKLOOM_MAX_BODY_BYTES."
        )
    return job


def _valid(kind: Any, value: object) -> str | None:
    try:
        return str(TypeAdapter(kind).validate_python(value))
    except ValidationError:
        return None
