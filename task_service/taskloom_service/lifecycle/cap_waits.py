"""Parking and waking a task whose tenant's spending cap has no room for its next call."""

from taskloom_service.db.json_columns import read_waits
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.schema import WITH_WORKFLOWS
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.transitions import wake

_BEGIN = """
    INSERT INTO spend_waits (task_id, tenant_id, session_id, usd, rank) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (task_id) DO UPDATE SET usd = $4"""


async def begin(unit: Unit, task: TaskRow, usd: float) -> None:
    unit.set(task, min_claim=WITH_WORKFLOWS)
    await unit.execute(_BEGIN, task.id, task.tenant_id, task.session_id, float(usd), task.rank)


async def wake_for_cap(unit: Unit, task_id: str) -> None:
    await unit.execute("DELETE FROM spend_waits WHERE task_id = $1", task_id)
    task = await unit.find(task_id)
    if task and task.waits and read_waits(task.waits).cap:
        await wake(unit, task)
