"""Celery's revoke, and so Flower's Revoke and Terminate, cancel the task for good."""

from functools import partial
from typing import Any

from taskloom_service.auth.callers import Caller
from taskloom_service.commands.tasks import Commands
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.reads.queries import tenant_of
from taskloom_service.service import Service
from taskloom_workers.celery.broker import task_id_of
from taskloom_workers.celery.private_api import Command, wrap_control_command
from taskloom_workers.runtime.engine import Engine


def cancel_on_revoke(engine: Engine) -> None:
    """Celery has no signal for a plain revoke of a running task, so wrap its commands.

    Every worker hears them, so this also reaches a task that waits or is queued.
    """
    for command in ("revoke", "terminate"):
        wrap_control_command(command, partial(_cancelling, engine))


def _cancelling(engine: Engine, original: Command) -> Command:
    def command(state: Any, **arguments: Any) -> Any:
        named = arguments.get("task_id")
        for celery_id in named if isinstance(named, list) else [named]:
            if isinstance(celery_id, str) and celery_id.isprintable():
                engine.submit(_cancel(engine.runner.service, task_id_of(celery_id)))
        return original(state, **arguments)

    return command


async def _cancel(service: Service, task_id: str) -> None:
    async def cancel() -> None:
        if tenant_id := await tenant_of(service.store.db, task_id):
            await Commands(service, Caller(tenant_id, actor="celery")).cancel(task_id)

    await retry_while_unavailable(cancel)
