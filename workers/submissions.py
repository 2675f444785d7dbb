"""`taskloom.submit`: the way in for a service that has only Celery."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from task_service import intake
from task_service.keys import Caller
from task_service.service import Service
from task_service.store import outlast
from taskloom_contract.errors import (
    InvalidRequest,
    TaskloomError,
    TooLarge,
    Unavailable,
    explain,
)
from taskloom_contract.requests import Submission
from taskloom_contract.values import Key, Name


async def store_submission(
    service: Service, task_id: str, args: Sequence[object], fields: Mapping[str, object]
) -> str:
    """Store the job under the Celery id, as failed if it is invalid.

    Whoever can write to the broker is trusted, with any `tenant_id` and every scope.
    """
    if _valid(Key, task_id) is None:
        raise InvalidRequest("A Celery task id must have 1 to 200 printable characters.")
    await outlast(partial(_store, service, task_id, args, fields))
    return task_id


async def _store(
    service: Service, task_id: str, args: Sequence[object], given: Mapping[str, object]
) -> None:
    fields = dict(given)
    tenant_id = _valid(Name, fields.pop("tenant_id", "default"))
    try:
        if tenant_id is None:
            raise InvalidRequest("`tenant_id` takes letters, digits and `_.-`, at most 64.")
        job = _job(service, args, fields)
        await intake.submit(service, Caller(tenant_id), job, task_id=task_id)
    except Unavailable:
        raise
    except TaskloomError as error:
        agent = _valid(Name, fields.get("agent")) or "unknown"
        await intake.store_refusal(service, tenant_id or "default", task_id, agent, error)


def _job(service: Service, args: Sequence[object], fields: Mapping[str, object]) -> Submission:
    if args:
        raise InvalidRequest('Send the job as `kwargs={"agent": ..., "query": ...}`, not `args`.')
    try:
        job = Submission.model_validate(fields)
    except ValidationError as error:
        raise InvalidRequest(f"The job is not valid: {explain(error)}.") from None
    if len(job.model_dump_json()) > (limit := service.settings.max_body_bytes):
        raise TooLarge(
            f"The job is over {limit:,} bytes. Send less, or raise TASKLOOM_MAX_BODY_BYTES."
        )
    return job


def _valid(kind: Any, value: object) -> str | None:
    try:
        return str(TypeAdapter(kind).validate_python(value))
    except ValidationError:
        return None
