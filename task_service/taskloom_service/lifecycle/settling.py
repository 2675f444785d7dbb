"""Telling whoever should know that a background task has settled."""

from pydantic_core import from_json

from taskloom_planner.journal import records
from taskloom_service.db.json_columns import ChildWait, Input, read_waits
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.lifecycle import inbox, maps
from taskloom_service.lifecycle.creation import MAX_UNSETTLED_PER_SESSION, NewTask, create
from taskloom_service.lifecycle.transitions import wake

FOLLOW_UP_QUERY = (
    "Background work that you started in an earlier turn has ended. Its outcome is above. "
    "Tell the user what it means for their request."
)


def is_over(wait: ChildWait, unsettled: set[str]) -> bool:
    settled = (task_id not in unsettled for task_id in wait.task_ids)
    return all(settled) if wait.mode == "all" else any(settled)


async def has_ended(unit: Unit, waiter: TaskRow, wait: ChildWait) -> bool:
    """Whether the wait is over. The blocked tasks are looked at only if that depends on them."""
    under_way = {task.id for task in await unit.under_way(waiter.session)}
    if not is_over(wait, under_way):
        return False
    if wait.mode == "all":
        return is_over(wait, {task.id for task in await unit.unsettled(waiter.session)})
    rest = [task_id for task_id in wait.task_ids if task_id not in under_way]
    sql = "SELECT count(*) AS n FROM tasks WHERE id = ANY($1) AND unsettled"
    return bool((await unit.fetch(sql, rest))[0]["n"] < len(rest))


async def mark_settled(unit: Unit, task: TaskRow) -> None:
    """Mark the task as settled, and wake those whose wait that ends."""
    task.unsettled = False
    unit.set(task, secrets=None)
    if task.call_key:
        await maps.settle(unit, task)
        return
    for waiter in await unit.under_way(task.session):
        if waiter.waits and task.id in waiter.waits:
            for wait in read_waits(waiter.waits).children:
                is_enough = wait.mode == "any" and task.id in wait.task_ids
                if is_enough or await has_ended(unit, waiter, wait):
                    await wake(unit, waiter)
                    break


async def report(unit: Unit, task: TaskRow) -> None:
    """Settle the task, and pass its outcome to its spawner, or else to its session."""
    secrets = (await unit.cold(task))["secrets"] if task.spec.notify else None
    await mark_settled(unit, task)
    parent = await unit.find(task.parent_id) if task.parent_id else None
    if parent and not parent.ended:
        inbox.post_outcome(unit, parent, task)
        return
    if parent and parent.state != "complete":
        inbox.post_outcome(unit, parent, task)  # A retry may bring it back.
    if task.spec.private:
        return
    turns = [turn for turn in await unit.under_way(task.session) if _will_hear(turn, task)]
    if not turns:
        waiting = await unit.first_blocked(task.session, None, MAX_UNSETTLED_PER_SESSION)
        turns = [turn for turn in waiting if _will_hear(turn, task)]
    if current := next((turn for turn in turns if turn.started_at is not None), None):
        inbox.post_outcome(unit, current, task)
        return
    _leave_notice(unit, task)
    if parent and not turns and task.spec.notify and task.state != "cancelled":
        await _follow_up(unit, parent, task, secrets)


async def pass_on_unread(unit: Unit, task: TaskRow) -> None:
    """Account for the messages of a task that has ended without reading them."""
    outcomes = await inbox.unread_outcomes(unit, task)
    if steering := task.unread - len(outcomes):
        unit.log(task, records.SteeringUndelivered(messages=steering))
    for other in await unit.find_all(outcomes) if task.is_turn else ():
        _leave_notice(unit, other)


def _will_hear(turn: TaskRow, task: TaskRow) -> bool:
    """Whether this is a turn that learns of the task, through its briefing or its inbox."""
    listens = turn.started_at is not None or not (turn.state == "scheduled" or turn.spec.is_fork)
    has_a_model = not (turn.tool or turn.spec.is_workflow)
    return turn.is_turn and has_a_model and listens and task.user_id in (None, turn.user_id)


def _leave_notice(unit: Unit, task: TaskRow) -> None:
    """For the session's next turn. A complete task needs none, as it has a patch."""
    if task.state in ("failed", "cancelled"):
        unit.insert(
            "notices",
            if_new=True,
            task_id=task.id,
            tenant_id=task.tenant_id,
            session_id=task.session_id,
        )


async def _follow_up(unit: Unit, turn: TaskRow, child: TaskRow, secrets: bytes | None) -> None:
    origin = turn.spec
    if not (turn.is_turn and turn.state == "complete" and origin.follow_ups_left):
        return
    spec = origin.model_copy(
        update={
            "payers": (*origin.payers, turn.id),
            "follow_ups_left": origin.follow_ups_left - 1,
            "origin_id": turn.id,
            "explicit_session": True,
            "run_at": None,
            "start_by": None,
            "request_digest": None,
            "awaited": False,
        }
    )
    new = NewTask(
        id=derived_id("follow-up", child.id, str(child.retries)),
        session=turn.session,
        user_id=turn.user_id,
        agent=turn.agent,
        queue=turn.queue,
        is_turn=True,
        priority=-turn.precedence,
        spec=spec,
        budget=turn.budget,
        input=Input(query=FOLLOW_UP_QUERY),
        llm_context=from_json((await unit.cold(turn))["llm_context"]),
        secrets=secrets,
    )
    await create(unit, new)
