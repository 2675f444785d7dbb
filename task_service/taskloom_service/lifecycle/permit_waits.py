"""Parking and waking a task whose call stands in a capped tool's queue."""

from taskloom_service.db.json_columns import read_waits
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.transitions import wake


def waits_for_permit(waits: str | None) -> bool:
    return waits is not None and read_waits(waits).permit


async def is_in_line(unit: Unit, place_id: str) -> bool:
    """Whether the place has yet to come up. If so, `wake_for_permit` is still to come."""
    sql = "SELECT 1 FROM permit_queue WHERE id = $1 AND granted_at IS NULL"
    return bool(await unit.fetch(sql, place_id))


async def wake_for_permit(unit: Unit, task_id: str) -> None:
    task = await unit.find(task_id)
    if task and waits_for_permit(task.waits):
        await wake(unit, task)
