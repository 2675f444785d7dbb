"""Writing a delivery in the transaction of the change that it reports."""

from taskloom_contract.errors import Conflict
from taskloom_service.db.database import as_json
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.outbox.receivers import CELERY, DeliveryKind, Receiver
from taskloom_service.outbox.targets import origin_of
from taskloom_service.reads.views import SELECT_TASKS, moment, task_view

_CELERY_RESULT = "celery.result"


async def enqueue_webhook(unit: Unit, task: TaskRow, type: str, occasion: str) -> None:
    """One webhook for each `occasion`, if the task's job has asked for them."""
    if (url := task.spec.webhook_url) is None:
        return
    receiver = Receiver(DeliveryKind.WEBHOOK, origin_of(url) or url)
    body = await _body(unit, task, type)
    _insert(unit, task, type, occasion, receiver, url=url, body=body, next_at=unit.now)
    unit.effects.outbox = True


def promise_reply(unit: Unit, task: TaskRow, callbacks: bytes) -> None:
    """Keep what Celery is to do once the task has ended. Until then the row is not due."""
    _insert(unit, task, _CELERY_RESULT, "", CELERY, url=CELERY.stored, body="", callbacks=callbacks)


async def release_reply(unit: Unit, task: TaskRow) -> None:
    """A Celery task has one outcome, so the ending of a retry is not reported again."""
    if task.spec.awaited and not task.retries:
        await unit.execute(
            "UPDATE webhooks SET body = $2, next_at = $3 WHERE id = $1",
            _delivery_id(task, _CELERY_RESULT, ""),
            await _body(unit, task, _CELERY_RESULT),
            unit.now,
        )
        unit.effects.outbox = True


async def redeliver(unit: Unit, delivery_id: str) -> None:
    """A try that is under way loses its claim, so that one which hangs holds nothing up."""
    spent = "SELECT 1 FROM webhooks WHERE id = $1 AND receiver = $2 AND status = 'delivered'"
    if await unit.fetch(spent, delivery_id, CELERY.stored):
        raise Conflict(
            "Celery has this result, and its callbacks have been sent. Submit the job again.",
            code="already_delivered",
        )
    due = "UPDATE webhooks SET status = 'pending', tries = 0, claim = NULL, next_at = $2"
    sql = f"{due} WHERE id = $1 AND body <> '' AND (claim IS NULL OR receiver <> $3) RETURNING 1"
    if not await unit.execute(sql, delivery_id, unit.now, CELERY.stored):
        raise Conflict(
            "Celery gets this result when its task ends, or is getting it now. Wait for that.",
            code="not_due",
        )
    unit.effects.outbox = True


async def _body(unit: Unit, task: TaskRow, type: str) -> str:
    [row] = await unit.fetch(f"{SELECT_TASKS} WHERE id = $1", task.id)
    return as_json({"type": type, "timestamp": moment(unit.now), "data": task_view(row)})


def _delivery_id(task: TaskRow, type: str, occasion: str) -> str:
    return derived_id("webhook", task.id, type, occasion)


def _insert(
    unit: Unit, task: TaskRow, type: str, occasion: str, receiver: Receiver, **columns: object
) -> None:
    unit.insert(
        "webhooks",
        if_new=True,
        id=_delivery_id(task, type, occasion),
        task_id=task.id,
        tenant_id=task.tenant_id,
        session_id=task.session_id,
        type=type,
        receiver=receiver.stored,
        status="pending",
        tries=0,
        created_at=unit.tick(),
        **columns,
    )
