"""Telling whoever should know that a background task has settled."""

from pydantic_core import from_json

from task_service.ids import derived_id
from task_service.lifecycle import inbox
from task_service.lifecycle.creation import Draft, create
from task_service.lifecycle.moves import wake
from task_service.rows import ChildWait, Input, TaskRow, Waits
from task_service.unit import Unit

FOLLOW_UP_QUERY = (
    "Background work that you started in an earlier turn has ended. Its outcome is above. "
    "Tell the user what it means for their request."
)


def is_over(wait: ChildWait, unsettled: set[str]) -> bool:
    settled = (task_id not in unsettled for task_id in wait.task_ids)
    return all(settled) if wait.mode == "all" else any(settled)


async def settle(unit: Unit, task: TaskRow) -> None:
    """Mark the task as settled, and wake those whose wait that ends."""
    task.unsettled = False
    others = await unit.unsettled(task.session)
    if waiters := [other for other in others if other.waits and task.id in other.waits]:
        unsettled = {other.id for other in others}
        for waiter in waiters:
            waits = Waits.model_validate_json(waiter.waits or "")
            if any(is_over(wait, unsettled) for wait in waits.children):
                await wake(unit, waiter)


async def report(unit: Unit, task: TaskRow, secrets: bytes | None) -> None:
    """Settle the task, and pass its outcome to its spawner, or else to its session."""
    await settle(unit, task)
    parent = await unit.find(task.parent_id) if task.parent_id else None
    if parent and not parent.ended:
        inbox.post_outcome(unit, parent, task)
        return
    if parent and parent.state == "failed":
        inbox.post_outcome(unit, parent, task)  # For its retry.
    if parent and parent.parent_id:
        return
    turns = [
        turn
        for turn in await unit.unsettled(task.session)
        if turn.is_turn and turn.state != "scheduled" and task.user_id in (None, turn.user_id)
    ]
    if current := next((turn for turn in turns if turn.started_at is not None), None):
        inbox.post_outcome(unit, current, task)
        return
    if task.state != "complete":
        unit.insert(
            "notices",
            if_new=True,
            task_id=task.id,
            tenant_id=task.tenant_id,
            session_id=task.session_id,
        )
    if parent and not turns and task.terms.notify and task.state != "cancelled":
        await _follow_up(unit, parent, task, secrets)


async def _follow_up(unit: Unit, turn: TaskRow, child: TaskRow, secrets: bytes | None) -> None:
    terms = turn.terms
    if not (turn.is_turn and turn.state == "complete" and terms.follow_ups_left):
        return
    spec = terms.model_copy(
        update={
            "payers": (*terms.payers, turn.id),
            "follow_ups_left": terms.follow_ups_left - 1,
            "origin_id": turn.id,
            "explicit_session": True,
            "run_at": None,
            "request_digest": None,
            "awaited": False,
        }
    )
    draft = Draft(
        id=derived_id("follow-up", child.id, str(child.retries)),
        session=turn.session,
        user_id=turn.user_id,
        agent=turn.agent,
        queue=turn.queue,
        is_turn=True,
        priority=-turn.precedence,
        spec=spec,
        budget=turn.limits,
        input=Input(query=FOLLOW_UP_QUERY),
        llm_context=from_json((await unit.cold(turn))["llm_context"]),
        secrets=secrets,
    )
    await create(unit, draft)
