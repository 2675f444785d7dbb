"""Retry and fork: going on from steps that have been paid for."""

from dataclasses import replace

from pydantic_core import from_json

from taskloom_contract.errors import Conflict, InvalidRequest
from taskloom_contract.requests import Fork, Steering
from taskloom_contract.restrictions import Budget
from taskloom_service.db.json_columns import Input, Spec
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import inbox
from taskloom_service.lifecycle.creation import NewTask, check_room, store_draft
from taskloom_service.lifecycle.ending import ANCESTOR_ENDED
from taskloom_service.lifecycle.transitions import line_up

# Errors of a call whose tool may have done its work, and whose result was only not passed on.
_RAN_ALL_THE_SAME = ("guardrail", "invalid_result")
_FORKED_TERMS = (
    "visibility", "scopes", "max_depth", "max_concurrent", "max_total", "follow_ups_left",
    "planner", "explicit_session", "webhook_url", "traceparent",
)  # fmt: skip


async def retry(unit: Unit, task: TaskRow, budget: Budget | None, secrets: bytes | None) -> None:
    """Reopen a failed task, and the descendants that its failure cancelled."""
    if task.state != "failed":
        raise Conflict(
            f"Only a failed task can be retried, and this one has not failed. Fork {task.id} "
            "to run it again.",
            code="not_failed",
        )
    await _check_redoable(unit, task)
    tree = await unit.where("root_id = $1 AND parent_id IS NOT NULL", task.root_id)
    cancelled = await unit.fetch(
        "SELECT id, error FROM tasks WHERE id = ANY($1) AND error IS NOT NULL",
        [t.id for t in tree if t.state == "cancelled" and task.id in t.spec.cancelled_with],
    )
    errors = {row["id"]: from_json(row["error"]) for row in cancelled}
    revived = [
        other
        for other in sorted(tree, key=lambda other: other.created_at)
        if (error := errors.get(other.id))
        and error["code"] == ANCESTOR_ENDED
        and task.id in error["message"]
    ]
    task.budget = task.budget.updated(budget)
    if task.tool:
        await _forget_failed_call(unit, task)
    await unit.execute("DELETE FROM notices WHERE task_id = $1", task.id)
    for each in (task, *revived):
        await _reopen(unit, each, secrets)


async def _check_redoable(unit: Unit, task: TaskRow) -> None:
    if task.spec.refused:
        raise Conflict("The job itself was invalid. Correct it and submit it again.")
    if any(root.spec.expired for root in await unit.find_all([task.root_id])):
        raise Conflict("Retention is removing this task. Submit the job again.", code="expired")


async def _forget_failed_call(unit: Unit, job: TaskRow) -> None:
    """A tool job's failure is its one step's outcome, which a replay would only repeat."""
    finished = "SELECT data FROM journal WHERE task_id = $1 AND key = 'tool:0'"
    errors = [from_json(row["data"]).get("error") for row in await unit.fetch(finished, job.id)]
    if any(error and error["code"] not in _RAN_ALL_THE_SAME for error in errors):
        await unit.execute("UPDATE journal SET key = NULL WHERE task_id = $1", job.id)


async def _reopen(unit: Unit, task: TaskRow, secrets: bytes | None) -> None:
    task.finish_reason, task.ended_at, task.unsettled = None, None, True
    task.losses, task.retries = 0, task.retries + 1
    if task.started_at is not None:
        task.held_s = (task.held_at or unit.now) - task.started_at  # The deadline starts afresh.
    task.set_deadline()
    unit.set(task, result=None, error=None, secrets=secrets)
    unit.log(task, "task.retried")
    await line_up(unit, task)


async def fork(
    unit: Unit, origin: TaskRow, request: Fork, fork_id: str, secrets: bytes | None
) -> None:
    """Start a task whose journal begins as a copy of the origin's."""
    await _check_redoable(unit, origin)
    if origin.tool:
        raise InvalidRequest("A tool job has no model turns to keep. Submit it again instead.")
    await check_room(unit, origin.session)
    through = await _last_kept_seq(unit, origin, request.keep_iters)
    cold = await unit.cold(origin)
    spec = Spec(
        **{name: getattr(origin.spec, name) for name in _FORKED_TERMS},
        model=request.model or origin.spec.model,
        origin_id=origin.id,
    )
    draft = NewTask(
        id=fork_id,
        session=origin.session,
        user_id=origin.user_id,
        agent=origin.agent,
        queue=origin.queue,
        is_turn=True,
        priority=-origin.precedence,
        spec=spec,
        budget=origin.budget.updated(request.budget),
        input=Input.model_validate_json(cold["input"]),
        llm_context=from_json(cold["llm_context"]),
        secrets=secrets,
    )
    if not origin.is_turn:
        # As a turn it would put a child's answer, gated or not, into the session's memory.
        held = spec.model_copy(update=_merging(origin, fork_id))
        draft = replace(draft, is_turn=False, spec=held)
    task = store_draft(unit, draft)
    await _copy_steps(unit, origin, task, through)
    if request.instruction:
        await inbox.post_steering(unit, task, Steering(text=request.instruction, kind="redirect"))
    await line_up(unit, task)


def _merging(origin: TaskRow, fork_id: str) -> dict[str, object]:
    if origin.spec.gate_id:
        return {"merge_strategy": "human_gated", "gate_id": fork_id}
    return {"merge_strategy": origin.spec.merge_strategy, "merge_key": origin.spec.merge_key}


async def _last_kept_seq(unit: Unit, origin: TaskRow, keep_iters: int) -> int:
    rows = await unit.fetch(
        "SELECT key, seq FROM journal WHERE task_id = $1 AND key LIKE 'model:%'", origin.id
    )
    turns = sum("/" not in row["key"] for row in rows)
    if keep_iters > turns:
        raise InvalidRequest(f"The task has {turns} model turns. Set `keep_iters` to at most that.")
    ordinal = {row["seq"]: int(row["key"].partition("/")[0].removeprefix("model:")) for row in rows}
    dropped = [seq for seq, turn in ordinal.items() if turn >= keep_iters]
    if keep_iters and not dropped and not origin.ended:
        # Both tasks would make the calls that this turn has asked for.
        raise Conflict(
            "The last kept turn has not finished. Wait for it, or keep fewer turns.",
            code="step_unfinished",
        )
    return int(min(dropped, default=origin.last_seq + 1)) - 1


async def _copy_steps(unit: Unit, origin: TaskRow, task: TaskRow, through: int) -> None:
    rows = await unit.fetch(
        "SELECT * FROM journal WHERE task_id = $1 AND seq <= $2 AND key IS NOT NULL ORDER BY seq",
        origin.id,
        through,
    )
    finished = {row["key"] for row in rows}
    # Only a numbered step can be unfinished. Other parts, such as the query's check, have none.
    if any(":" in (step := key.partition("/")[0]) and step not in finished for key in finished):
        # Its effect may be under way, or its approval be spent, in the origin.
        raise Conflict(
            "A tool call of the last kept turn has not finished. Wait for it, or keep fewer turns.",
            code="step_unfinished",
        )
    for row in rows:
        task.last_seq += 1
        unit.insert("journal", **{**row, "task_id": task.id, "seq": task.last_seq})
    # The origin's children that the kept steps started, but did not hear from.
    heard = "".join(row["data"] for row in rows if row["identity"].startswith('"tasks.wait'))
    heard += "".join(row["data"] for row in rows if row["key"].startswith("inbox:"))
    started = "".join(row["data"] for row in rows if row["key"].startswith("tool:"))
    for child in await unit.where("parent_id = $1 ORDER BY created_at", origin.id):
        if child.id in started and child.id not in heard:
            if child.unsettled and child.spec.retained:
                raise Conflict(
                    f"Child {child.id} of the kept turns has not settled. Wait for it, or keep "
                    "fewer turns.",
                    code="step_unfinished",
                )
            if not child.unsettled:
                inbox.post_outcome(unit, task, child)
