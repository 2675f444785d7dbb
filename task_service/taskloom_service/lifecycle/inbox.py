"""Messages to a task: steering, and word of settled background tasks."""

from collections.abc import Collection

from taskloom_contract.errors import Overloaded
from taskloom_contract.requests import Steering
from taskloom_planner.journal import records
from taskloom_service.db.database import as_json
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle.outcomes import outcomes

MAX_UNREAD = 5000


def post_outcome(unit: Unit, task: TaskRow, about: TaskRow) -> None:
    _post(unit, task, f"outcome:{about.id}:{about.retries}", about.id, None)
    if not task.ended:
        unit.log(task, records.ChildSettled(child_id=about.id, status=about.state))
    if task.state == "running":
        unit.effects.settled.append((task.id, about.id))


async def post_steering(unit: Unit, task: TaskRow, steering: Steering) -> None:
    if task.unread >= MAX_UNREAD:
        raise Overloaded(f"The task has {MAX_UNREAD:,} unread messages. Let it catch up first.")
    key = f"steering:{steering.id}" if steering.id else f"unnamed:{task.last_seq}"
    _post(unit, task, key, None, as_json({"kind": steering.kind, "text": steering.text}))
    unit.log(task, records.SteeringReceived(kind=steering.kind, text=steering.text))


async def has_steering(unit: Unit, task: TaskRow, steering_id: str) -> bool:
    sql = "SELECT 1 FROM inbox WHERE task_id = $1 AND key = $2"
    return bool(await unit.fetch(sql, task.id, f"steering:{steering_id}"))


async def take(unit: Unit, task: TaskRow) -> records.InboxRead:
    """Deliver all unread messages, oldest first."""
    rows = await unit.execute(
        "UPDATE inbox SET delivered = true WHERE task_id = $1 AND NOT delivered "
        "RETURNING about, body, at",
        task.id,
    )
    task.unread = 0
    told = await outcomes(unit, [row["about"] for row in rows if row["about"]])
    messages: list[records.SteeringMessage | records.OutcomeMessage] = []
    for row in sorted(rows, key=lambda row: row["at"]):
        if row["body"]:
            messages.append(records.SteeringMessage.model_validate_json(row["body"]))
        elif outcome := told.get(row["about"]):
            messages.append(records.OutcomeMessage(kind="outcome", outcome=outcome))
    return records.InboxRead(messages=tuple(messages))


async def take_outcomes(unit: Unit, task: TaskRow, about: Collection[str]) -> set[str]:
    """Mark these tasks' outcomes as delivered. Returns those that had not been yet."""
    if not task.unread:
        return set()
    rows = await unit.execute(
        "UPDATE inbox SET delivered = true "
        "WHERE task_id = $1 AND NOT delivered AND about = ANY($2) RETURNING about",
        task.id,
        list(about),
    )
    task.unread -= len(rows)
    return {row["about"] for row in rows}


async def unread_outcomes(unit: Unit, task: TaskRow) -> set[str]:
    sql = "SELECT about FROM inbox WHERE task_id = $1 AND NOT delivered AND about IS NOT NULL"
    return {row["about"] for row in await unit.fetch(sql, task.id)} if task.unread else set()


def _post(unit: Unit, task: TaskRow, key: str, about: str | None, body: str | None) -> None:
    task.unread += 1
    unit.insert(
        "inbox",
        task_id=task.id,
        key=key,
        tenant_id=task.tenant_id,
        about=about,
        body=body,
        delivered=False,
        at=unit.tick(),
    )
