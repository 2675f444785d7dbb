"""Performing transitions."""

from collections.abc import Collection

from taskloom_contract.resources import Pause
from taskloom_planner.journal import records
from taskloom_service.db.database import as_json
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.states import ACTIVE, TRANSITIONS, State
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import budgets

ANCESTOR_ENDED = "ancestor_ended"


async def move(unit: Unit, task: TaskRow, to: State) -> None:
    """The one way in which a task's state changes, besides admission's guarded updates."""
    was = task.state
    if to not in TRANSITIONS[was]:
        raise AssertionError(f"task {task.id} cannot go from {was} to {to}")
    task.state, task.worker_id, task.waits, task.wake_at = to, None, None, None
    if to == "ready":
        task.ready_at = unit.now
    if to == "ready" or (was in ("admitted", "running") and to != "running"):
        unit.effects.admit.add((task.queue, task.tenant_id))
    if was == "running" and task.reserved:
        await release_holds(unit, task)
    if was == "paused":
        unit.set(task, pause=None)
    if "paused" in (was, to):
        await hold_clocks(unit, task, 1 if to == "paused" else -1)


async def release_holds(unit: Unit, task: TaskRow, hold_ids: Collection[str] | None = None) -> None:
    """Release what the running attempt has reserved of its budgets."""
    if await budgets.drop_holds(unit, task, hold_ids):
        wake_for_budget(unit, task.session)


def wake_for_budget(unit: Unit, session: SessionKey) -> None:
    """Wake those that now fit, at the end of the unit, once the released calls are charged."""

    async def wake_them() -> None:
        for task in await budgets.cleared_to_go(unit, session):
            await wake(unit, task)

    unit.at_the_end(("budget", session), wake_them)


async def hold_clocks(unit: Unit, task: TaskRow, change: int) -> None:
    """Stop or restart the deadlines of a task and of all above it."""
    for each in [task, *await unit.find_all(task.spec.payers)]:
        each.holds += change
        if each.holds and each.held_at is None:
            each.held_at = unit.now
        elif not each.holds and each.held_at is not None:
            if each.started_at is not None:
                each.held_s += unit.now - each.held_at
            each.held_at = None
        each.set_deadline()


async def wake(unit: Unit, task: TaskRow) -> None:
    """Put the task in the backlog, unless an operator has paused it."""
    if task.control != "pause":
        await move(unit, task, "ready")
    elif task.state != "paused":
        await pause(unit, task, Pause(reason="requested"))


async def pause(unit: Unit, task: TaskRow, why: Pause) -> None:
    await move(unit, task, "paused")
    unit.set(task, pause=as_json(why))
    unit.log(task, records.TaskPaused(reason=why.reason))


async def line_up(unit: Unit, task: TaskRow) -> None:
    """Block the task behind its session's current turn or its parent's cap, if need be."""
    await move(unit, task, "blocked")
    await unblock_next(unit, task)


async def unblock_next(unit: Unit, task: TaskRow) -> None:
    """Wake the blocked turns of this task's session, or its blocked siblings, that may now run."""
    if task.is_turn:
        rivals = [other for other in await unit.under_way(task.session) if other.is_turn]
        allowed = 1
    elif task.parent_id and not task.call_key and (parent := await unit.find(task.parent_id)):
        rivals = [t for t in await unit.under_way(task.session) if t.parent_id == parent.id]
        allowed = parent.spec.max_concurrent
    else:
        if task.state == "blocked":
            await wake(unit, task)
        return
    if (free := allowed - sum(rival.state in ACTIVE for rival in rivals)) > 0:
        for rival in await unit.first_blocked(task.session, task.parent_id, free):
            await wake(unit, rival)
