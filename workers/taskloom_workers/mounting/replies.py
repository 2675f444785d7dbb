"""Giving Celery a job's outcome, and so moving on the chain, group or chord that it is part of.

The Celery task that brought the job has returned long before. What its worker would have done at
the end is kept in the outbox, and done here.
"""

from functools import partial
from typing import Any

from celery import Celery, states
from celery.app.task import Context
from celery.canvas import maybe_signature
from celery.exceptions import TaskRevokedError
from kombu.utils import json
from pydantic_core import from_json

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Task
from taskloom_service.auth.vault import Vault
from taskloom_service.lifecycle.timers import JOB_EXPIRED
from taskloom_service.outbox.deliveries import ClaimedDelivery, Undelivered
from taskloom_workers.celery.broker import SUBMIT
from taskloom_workers.mounting.calls import MountedCalls

CONTINUATIONS = ("callbacks", "errbacks", "chain", "chord")

_KEPT = (
    *CONTINUATIONS, "id", "group", "group_index", "root_id", "parent_id", "reply_to",
    "correlation_id", "ignore_result",
)  # fmt: skip


def has_backend(mounted: Celery) -> bool:
    return (mounted.backend_cls or mounted.conf.result_backend or "disabled") != "disabled"


def continues(request: Context) -> bool:
    return any(getattr(request, name) for name in CONTINUATIONS)


def seal_callbacks(mounted: Celery, vault: Vault, request: Context) -> bytes | None:
    """What a reply needs of the request, or `None` if nobody waits for one.

    The job's arguments are left out. Those of later steps are in it, so it is encrypted.
    """
    if not continues(request) and (request.ignore_result or not has_backend(mounted)):
        return None
    kept = {name: getattr(request, name) for name in _KEPT}
    return vault.encrypt(json.dumps(kept if vault.has_key else _without_secrets(kept)).encode())


class Replier:
    """The outbox's `Sender` for Celery. One try lasts as long as an outage of the mounted app."""

    def __init__(self, mounted: Celery, vault: Vault) -> None:
        self._mounted = mounted
        self._vault = vault
        self._calls = MountedCalls(mounted, "replies")

    async def __call__(self, delivery: ClaimedDelivery) -> None:
        kept = self._vault.decrypt(delivery.callbacks or b"")
        if kept is None:
            raise Undelivered("Cannot decrypt the callbacks. Give all workers one secret key.")
        request = Context(json.loads(kept), task=SUBMIT, args=(), kwargs={}, delivery_info={})
        task = Task.model_validate(from_json(delivery.body)["data"])
        # Each stage is repeated by itself, so that an outage sends no step again that has gone.
        insist = self._calls.until_answered
        if task.status != "complete" or task.result is None:
            await insist(partial(self._mark_as_failed, request, task))
            return
        value = task.result.answer if task.result.output is None else task.result.output
        if not await insist(partial(self._is_marked_as_done, request)):
            for step, options in _next_steps(request):
                await insist(partial(self._send, step, value, options))
        await insist(lambda: self._mounted.backend.mark_as_done(request.id, value, request))

    def _mark_as_failed(self, request: Context, task: Task) -> None:
        mark = partial(
            self._mounted.backend.mark_as_failure,
            request.id,
            request=request,
            store_result=not request.ignore_result,
        )
        if task.error and task.error.code == JOB_EXPIRED:
            mark(TaskRevokedError("expired"), state=states.REVOKED, call_errbacks=False)
        else:
            mark(_failure(task))

    def _is_marked_as_done(self, request: Context) -> bool:
        backend = self._mounted.backend
        remembers = backend.persistent and has_backend(self._mounted)
        return bool(remembers and backend.get_state(request.id) == states.SUCCESS)

    def _send(self, step: object, value: object, options: dict[str, object]) -> None:
        maybe_signature(step, app=self._mounted).apply_async((value,), **options)


def _next_steps(request: Context) -> list[tuple[object, dict[str, object]]]:
    """Each signature that follows a success, with the options to send it with."""
    lineage = {"parent_id": request.id, "root_id": request.root_id or request.id}
    steps = [(callback, lineage) for callback in request.callbacks or ()]
    if request.chain:
        *later, following = request.chain
        steps.append((following, lineage | {"chain": later}))
    return steps


def _failure(task: Task) -> TaskloomError:
    """The base class, since Celery rebuilds an exception from its message alone."""
    cause = f"{task.error.code}: {task.error.message}" if task.error else task.finish_reason
    return TaskloomError(f"Task {task.id} is {task.status} ({cause})")


def _without_secrets(value: Any) -> Any:
    """Blank the `tool_context` of later jobs. With no secret key, they are refused anyway."""
    if isinstance(value, list | tuple):
        return [_without_secrets(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("task") == SUBMIT and (value.get("kwargs") or {}).get("tool_context"):
        value = value | {"kwargs": value["kwargs"] | {"tool_context": {"withheld": True}}}
    return {name: _without_secrets(item) for name, item in value.items()}
