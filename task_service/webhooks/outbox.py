"""Writing a webhook in the transaction of the change that it reports."""

from task_service.ids import derived_id
from task_service.rows import TaskRow
from task_service.sql.database import as_json
from task_service.unit import Unit
from task_service.views import SELECT_TASKS, moment, task_view


async def enqueue_webhook(unit: Unit, task: TaskRow, type: str, occasion: str) -> None:
    """One webhook for each `occasion`, if the task's job has asked for them."""
    if (url := task.terms.webhook_url) is None:
        return
    [row] = await unit.fetch(f"{SELECT_TASKS} WHERE id = $1", task.id)
    unit.insert(
        "webhooks",
        if_new=True,
        id=derived_id("webhook", task.id, type, occasion),
        task_id=task.id,
        tenant_id=task.tenant_id,
        type=type,
        url=url,
        body=as_json({"type": type, "timestamp": moment(unit.now), "data": task_view(row)}),
        status="pending",
        tries=0,
        next_at=unit.now,
        created_at=unit.tick(),
    )
