"""What operators do to a task."""

from pydantic_core import from_json

from taskloom_contract.errors import Conflict, TooLarge
from taskloom_contract.requests import Steering, TaskChange
from taskloom_contract.resources import Pause
from taskloom_planner.journal import records
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import read_waits
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import inbox, transitions
from taskloom_service.lifecycle.ending import end

MAX_LLM_CONTEXT_CHARS = 1_000_000


async def cancel(unit: Unit, task: TaskRow) -> None:
    if not task.ended:
        unit.log(task, records.CancelRequested())
        await end(unit, task, "cancelled")


async def stop(unit: Unit, task: TaskRow) -> None:
    if task.ended or task.control == "stop":
        return
    unit.log(task, records.StopRequested())
    if task.state == "running":
        task.control = "stop"
    else:
        await end(unit, task, "stopped")


async def pause(unit: Unit, task: TaskRow) -> None:
    for each in await _with_descendants(unit, task, "paused"):
        if each.control is None:
            each.control = "pause"
            unit.log(each, records.PauseRequested())
            if each.state in ("ready", "admitted", "waiting"):
                await transitions.pause(unit, each, Pause(reason="requested"))


async def resume(unit: Unit, task: TaskRow) -> None:
    if task.state == "paused" and task.control is None:
        raise Conflict(
            "The task waits for an answer, which `resume` cannot give. Decide its approval, or "
            "answer with its resume token; `taskloom tasks get` shows the command for either.",
            code="needs_answer",
        )
    for each in await _with_descendants(unit, task, "resumed"):
        if each.control == "pause":
            each.control = None
            unit.log(each, records.ResumeRequested())
            if each.state == "paused":
                await transitions.wake(unit, each)
            unit.log(each, records.TaskResumed())


async def steer(unit: Unit, task: TaskRow, steering: Steering) -> None:
    if steering.id and await inbox.has_steering(unit, task, steering.id):
        return
    _refuse_if_stopping(task, "steered")
    if task.spec.is_workflow:
        raise Conflict(
            "A workflow has no model to steer. Send it a signal, or steer one of its children.",
            code="no_model",
        )
    if task.tool:
        raise Conflict("A tool job has no model to steer. Cancel it instead.", code="no_model")
    await inbox.post_steering(unit, task, steering)


async def change(unit: Unit, task: TaskRow, change: TaskChange) -> None:
    _refuse_if_ended(task, "changed")
    if change.llm_context:
        merged = from_json((await unit.cold(task))["llm_context"]) | change.llm_context
        removed = {name for name, value in change.llm_context.items() if value is None}
        text = as_json({name: value for name, value in merged.items() if name not in removed})
        if len(text) > MAX_LLM_CONTEXT_CHARS:
            raise TooLarge(
                f"`llm_context` would pass {MAX_LLM_CONTEXT_CHARS:,} characters. "
                "Remove keys by setting them to null."
            )
        unit.set(task, llm_context=text)
        task.revision += 1
    if change.priority is not None:
        task.precedence = -change.priority
    if change.budget:
        task.budget = task.budget.updated(change.budget)
        task.set_deadline()
        await _reconsider_waits(unit, task)
    unit.log(task, records.TaskChanged(**change.model_dump(mode="json", exclude_unset=True)))


async def _reconsider_waits(unit: Unit, task: TaskRow) -> None:
    """After a change of its budget, wake the tasks whose waiting depends on that."""
    for other in await unit.under_way(task.session):
        if other.waits and (other is task or task.id in other.spec.payers):
            waits = read_waits(other.waits)
            if waits.budget or waits.calls or waits.cap:
                await transitions.wake(unit, other)


async def _with_descendants(unit: Unit, task: TaskRow, verb: str) -> list[TaskRow]:
    _refuse_if_stopping(task, verb)
    others = await unit.unsettled(task.session)
    return [task, *(t for t in others if task.id in t.spec.ancestors and not t.ended)]


def _refuse_if_ended(task: TaskRow, verb: str) -> None:
    if task.ended:
        remedy = "Retry or fork it" if task.state == "failed" else "Fork it"
        if task.spec.is_workflow:
            remedy = "Retry it" if task.state == "failed" else "Submit it again"
        raise Conflict(
            f"Task {task.id} is {task.state}, so it cannot be {verb}. {remedy} instead.",
            code="task_ended",
        )


def _refuse_if_stopping(task: TaskRow, verb: str) -> None:
    _refuse_if_ended(task, verb)
    if task.control == "stop":
        raise Conflict(
            f"Task {task.id} ends after its current step, so it cannot be {verb}. Fork it then.",
            code="task_ended",
        )
