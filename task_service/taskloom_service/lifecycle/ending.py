"""Ending a task. Its result, its patch, and the wake-ups that follow commit together."""

from taskloom_contract.resources import Failure, FinishReason, Result
from taskloom_contract.values import JsonObject
from taskloom_planner.journal import records
from taskloom_service.db import journal
from taskloom_service.db.database import as_json
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.states import ENDINGS
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import (
    kept_secrets,
    patches,
    questions,
    queued_calls,
    settling,
    signals,
)
from taskloom_service.lifecycle.call_counts import calls_of, change
from taskloom_service.lifecycle.transitions import ANCESTOR_ENDED, move, unblock_next
from taskloom_service.outbox.enqueue import enqueue_webhook, release_reply
from taskloom_service.reads.views import artifacts_of


async def end(
    unit: Unit,
    task: TaskRow,
    reason: FinishReason,
    *,
    result: Result | None = None,
    error: Failure | None = None,
    stats: JsonObject | None = None,
) -> None:
    result = await _close(unit, task, reason, result, error, stats)
    if reason != "answer_complete":
        why = Failure(code=ANCESTOR_ENDED, message=f"Task {task.id} above it is {task.state}.")
        others = await unit.unsettled(task.session) if task.descendants else ()
        below = [t for t in others if task.id in t.spec.cancelled_with and not t.ended]
        for other in below:
            await _close(unit, other, "cancelled", None, why, None)
        for other in below:
            await settling.mark_settled(unit, other)
            await unblock_next(unit, other)
    await unblock_next(unit, task)
    if task.is_turn or task.call_key:
        await settling.mark_settled(unit, task)
    elif result is None or reason != "answer_complete" or await patches.propose(unit, task, result):
        await settling.report(unit, task)


async def _close(
    unit: Unit,
    task: TaskRow,
    reason: FinishReason,
    result: Result | None,
    error: Failure | None,
    stats: JsonObject | None,
) -> Result | None:
    if reason != "answer_complete" and task.attempt:
        await questions.withdraw(unit, task)
        # The model's last words may be the very thing that a guardrail stopped the task for.
        is_mute = task.spec.is_workflow or (error and error.code == "guardrail")
        result = None if is_mute else await _partial_result(unit, task)
        if task.state == "running":
            unit.effects.interrupted.append((task.id, task.attempt))
    if task.calls and calls_of(task).has_waits:
        await signals.end_other_waits(unit, task, [])
        if reason == "answer_complete":
            await questions.withdraw(unit, task)
        elif ENDINGS[reason] == "cancelled":
            await signals.give_back_unused(unit, task)
    may_be_retried = ENDINGS[reason] == "failed" or (error and error.code == ANCESTOR_ENDED)
    if task.calls and calls_of(task).maps and not may_be_retried:
        await unit.execute("DELETE FROM map_items WHERE task_id = $1", task.id)
        change(task, maps={})
    if task.artifacts:
        result = (result or Result()).model_copy(
            update={"artifacts": await artifacts_of(unit, task.id)}
        )
    await move(unit, task, ENDINGS[reason])
    task.finish_reason, task.ended_at, task.control = reason, unit.now, None
    if not task.descendants:
        task.deadline_at = None  # Otherwise it still binds the detached ones.
    unit.set(task, result=result and as_json(result), error=error and as_json(error))
    await kept_secrets.keep(unit, task)
    if task.reserved:
        await queued_calls.drop(unit, task)
    # These keep their secrets until they settle: for a follow-up turn, or to redact a patch's edit.
    if not (task.spec.notify or task.spec.merge_strategy == "human_gated"):
        unit.set(task, secrets=None)
    if task.unread:
        await settling.pass_on_unread(unit, task)
    ended = records.TaskEnded(
        status=task.state,
        finish_reason=reason,
        error_class=error.code if error else None,
        latency_ms=round((unit.now - task.created_at) * 1000, 1),
        stats=stats,
    )
    unit.log(task, ended.changed(error=error) if error else ended)
    if task.parent_id is None:
        await enqueue_webhook(unit, task, f"task.{task.state}", str(task.retries))
        await release_reply(unit, task)
    return result


async def _partial_result(unit: Unit, task: TaskRow) -> Result | None:
    """The last thing that the model said."""
    replies = await journal.latest(unit, task.id, records.ModelReplied, 20)
    return next((Result(answer=reply.text) for reply in replies if reply.text), None)
