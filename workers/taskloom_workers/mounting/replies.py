"""Giving Celery a job's outcome, and so moving on the chain, group or chord that it is part of.

The Celery task that brought the job has returned long before. What its worker would have done at
the end is kept in the outbox, and done here.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery import Celery, states
from celery.app.task import Context
from celery.canvas import maybe_signature
from kombu.utils import json
from pydantic_core import from_json

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Task
from taskloom_service.auth.vault import Vault
from taskloom_service.outbox.deliveries import ClaimedDelivery, Undelivered
from taskloom_workers.celery.broker import SUBMIT

CONTINUATIONS = ("callbacks", "errbacks", "chain", "chord")

_KEPT = (
    *CONTINUATIONS, "id", "group", "group_index", "root_id", "parent_id", "reply_to",
    "correlation_id", "ignore_result",
)  # fmt: skip

# Each thread has its own connections to the result backend.
_THREADS = 4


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
    """The outbox's `Sender` for Celery."""

    def __init__(self, mounted: Celery, vault: Vault) -> None:
        self._mounted = mounted
        self._vault = vault
        self._threads = ThreadPoolExecutor(_THREADS, "replies")

    async def __call__(self, delivery: ClaimedDelivery) -> None:
        kept = self._vault.decrypt(delivery.callbacks or b"")
        if kept is None:
            raise Undelivered("Cannot decrypt the callbacks. Give all workers one secret key.")
        request = Context(json.loads(kept), task=SUBMIT, args=(), kwargs={}, delivery_info={})
        task = Task.model_validate(from_json(delivery.body)["data"])
        await asyncio.wrap_future(self._threads.submit(self._reply, request, task))

    def _reply(self, request: Context, task: Task) -> None:
        backend = self._mounted.backend
        if task.status != "complete" or task.result is None:
            store = not request.ignore_result
            backend.mark_as_failure(request.id, _failure(task), request=request, store_result=store)
            return
        value = task.result.answer if task.result.output is None else task.result.output
        # Asking first keeps each try during a backend's outage from sending the next steps.
        if not (backend.persistent and has_backend(self._mounted)) or (
            backend.get_state(request.id) != states.SUCCESS
        ):
            self._send_next_steps(request, value)
        backend.mark_as_done(request.id, value, request)

    def _send_next_steps(self, request: Context, value: object) -> None:
        lineage = {"parent_id": request.id, "root_id": request.root_id or request.id}
        for callback in request.callbacks or ():
            maybe_signature(callback, app=self._mounted).apply_async((value,), **lineage)
        if request.chain:
            *later, following = request.chain
            maybe_signature(following, app=self._mounted).apply_async(
                (value,), chain=later, **lineage
            )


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
