"""What happens to a task when a time has come."""

from taskloom_contract.resources import Failure
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.ending import end
from taskloom_service.lifecycle.transitions import line_up, wake

JOB_EXPIRED = "job_expired"


async def wake_on_time(unit: Unit, task_id: str) -> None:
    task = await unit.find(task_id)
    if task and task.wake_at is not None and task.wake_at <= unit.now:
        task.wake_at = None
        await (line_up if task.state == "scheduled" else wake)(unit, task)


async def enforce_deadline(unit: Unit, task_id: str) -> None:
    """Fail the task, and all that spend its budget, detached and isolated ones included."""
    task = await unit.find(task_id)
    if task is None or task.deadline_at is None or task.deadline_at > unit.now:
        return
    if await expire_if_late(unit, task):
        return
    error = Failure(
        code="budget_exhausted",
        message=f"The deadline of {task.budget.deadline_s:g} s has passed. "
        "Retry the task, with a higher `deadline_s` if it needs longer.",
    )
    below = [other for other in await unit.unsettled(task.session) if task.id in other.spec.payers]
    for each in (task, *below):
        if not each.ended:
            await end(unit, each, "budget_exhausted", error=error)
    task.deadline_at = None
    # Ending a detached child may have started a follow-up turn, which is past the deadline too.
    for other in await unit.unsettled(task.session):
        if task.id in other.spec.payers and not other.ended:
            await end(unit, other, "budget_exhausted", error=error)


async def expire_if_late(unit: Unit, task: TaskRow) -> bool:
    """Fail a job that has not started by its `start_by`. Returns whether it did."""
    if task.started_at is not None or task.deadline_at is None or task.deadline_at > unit.now:
        return False
    message = "The job had not started by its `expires`. Retry it, or send it with a later one."
    if not task.ended:
        await end(unit, task, "error", error=Failure(code=JOB_EXPIRED, message=message))
    task.deadline_at = None
    return True


async def readmit(unit: Unit, task_id: str) -> None:
    """Return to the backlog a task whose message Redis has lost, or a frozen worker holds."""
    task = await unit.find(task_id)
    if task and task.state == "admitted":
        since = task.ready_at
        await wake(unit, task)
        task.ready_at = since
