"""A model call that the provider answers later, as its task sees it.

It is `gathering` until it has a batch, then `sent`, and then `returned`. One that its task gives
up after that is `dropped`, and stays until the provider says what it has cost.
"""

from typing import Any

from taskloom_contract.resources import Usage
from taskloom_planner.journal import records
from taskloom_planner.journal.host import QueuedCall
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.spending import Amount
from taskloom_service.db.json_columns import Reserved, read_waits
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import budgets, transitions

_UNDER_WAY = "state IN ('gathering', 'sent')"
# A crash while a background request is being sent pays for it twice. So the request waits until its
# task has parked, or for this long, and a task that kills its worker is not running meanwhile.
_UNTIL_PARKED_S = 1


async def add(
    unit: Unit, task: TaskRow, call_id: str, step: StepKey, call: QueuedCall, content: bytes
) -> None:
    reserved = Reserved(calls=1, tokens=call.tokens, cost_usd=call.cost_usd)
    await budgets.reserve(unit, task, Amount(call.tokens, call.cost_usd))
    is_alone = call.wait_s is None
    unit.insert(
        "queued_model_calls",
        id=call_id,
        task_id=task.id,
        tenant_id=task.tenant_id,
        session_id=task.session_id,
        step=str(step),
        state="sent" if is_alone else "gathering",
        pool=call.pool,
        batch_id=call_id if is_alone else None,
        size=len(call.body),
        send_by=unit.now + (call.wait_s or 0),
        poll_s=call.poll_s,
        prices=call.prices,
        reserved=reserved.dump(),
        reserved_usd=call.most_usd,
        created_at=unit.now,
        content=content,
    )
    if is_alone:
        batch = new_batch(call_id, call.pool, call.poll_s, unit.now)
        batch["next_at"] += _UNTIL_PARKED_S
        unit.insert("model_batches", **batch)


def new_batch(batch_id: str, pool: str, poll_s: float, now: float) -> dict[str, Any]:
    return {
        "id": batch_id,
        "pool": pool,
        "poll_s": poll_s,
        "created_at": now,
        "next_at": now,
        "failures": 0,
        "cancelled": False,
    }


async def start_waiting(unit: Unit, call_id: str) -> bool:
    """Its task is leaving the worker. Returns whether the call is still under way."""
    sql = f"SELECT batch_id, send_by FROM queued_model_calls WHERE id = $1 AND {_UNDER_WAY}"
    for call in await unit.fetch(sql, call_id):
        if call["batch_id"] == call_id:
            await unit.execute(
                "UPDATE model_batches SET next_at = $2 "
                "WHERE id = $1 AND sent_at IS NULL AND claim IS NULL",
                call_id,
                unit.now,
            )
        unit.effects.batches = unit.effects.batches or call["send_by"] < unit.now + 1
        return True
    return False


async def drop(unit: Unit, task: TaskRow, call_id: str | None = None) -> bool:
    """Give up this call, or all the task's. Returns whether any was under way."""
    which, given = ("id = $1", call_id) if call_id else ("task_id = $1", task.id)
    unsent = f"DELETE FROM queued_model_calls WHERE {which} AND state = 'gathering'"
    sent = f"UPDATE queued_model_calls SET state = 'dropped' WHERE {which} AND state = 'sent'"
    # In this order, since a batch may take the call meanwhile.
    rows = [
        row
        for sql in (unsent, sent)
        for row in await unit.execute(f"{sql} RETURNING reserved", given)
    ]
    for row in rows:
        await _release(unit, task, row["reserved"])
    unit.effects.batches = unit.effects.batches or bool(rows)
    return bool(rows)


async def deliver(
    unit: Unit, call_id: str, *, model: str, tier: str, content: bytes, usage: Usage | None
) -> None:
    """Book what the call has cost, once, and hand its result to its task if that still waits."""
    found = await unit.fetch(
        "SELECT task_id, step, state, reserved, created_at FROM queued_model_calls "
        "WHERE id = $1 AND state IN ('sent', 'dropped')",
        call_id,
    )
    if not found:
        return
    [call] = found
    task, is_wanted = await unit.find(call["task_id"]), call["state"] == "sent"
    if task and (is_wanted or usage):
        await budgets.charge(unit, task, usage, model)
        took_ms = round((unit.now - call["created_at"]) * 1000, 1)
        returned = records.ModelReturned(
            step=call["step"],
            call_id=call_id,
            model=model,
            tier=tier,
            latency_ms=took_ms,
            usage=usage,
        )
        unit.log(task, returned)
    if task and is_wanted:
        await _release(unit, task, call["reserved"])
    if task is None or task.ended or not is_wanted:
        await unit.execute("DELETE FROM queued_model_calls WHERE id = $1", call_id)
        return
    await unit.execute(
        "UPDATE queued_model_calls SET state = 'returned', batch_id = NULL, content = $2, "
        "returned_at = $3 WHERE id = $1",
        call_id,
        content,
        unit.now,
    )
    if task.waits and call_id in read_waits(task.waits).calls:
        await transitions.wake(unit, task)


async def _release(unit: Unit, task: TaskRow, stored: str) -> None:
    reserved = Reserved.model_validate_json(stored)
    await budgets.reserve(unit, task, Amount(reserved.tokens, reserved.cost_usd), -1)
    if (await budgets.allowance(unit, task)).has_budget:
        transitions.wake_for_budget(unit, task.session)
