"""What waiting tasks wait for, read from their journals."""

from collections.abc import Sequence

from pydantic_core import from_json

from taskloom_contract.resources import Task, Wait
from taskloom_planner.journal.records import (
    ModelDequeued,
    ModelQueued,
    ModelReturned,
    ModelWaiting,
    TaskWaiting,
)
from taskloom_service.db.database import Queries
from taskloom_service.reads.views import moment

_LATEST_WAITS = """
    SELECT task_id, data, at FROM tasks JOIN journal ON task_id = tasks.id AND seq = (
        SELECT seq FROM journal WHERE task_id = tasks.id AND type = $2 ORDER BY seq DESC LIMIT 1
    ) WHERE tasks.id = ANY($1)"""
# What is older than its task was copied by a fork, without the events that closed those calls.
_QUEUEING = """
    SELECT task_id, type, data, at FROM tasks JOIN journal ON task_id = tasks.id
    WHERE tasks.id = ANY($1) AND type = ANY($2) AND at >= created_at ORDER BY task_id, seq"""
_SENT = """
    SELECT calls.id, remote_id FROM queued_model_calls calls
    JOIN model_batches ON model_batches.id = batch_id WHERE task_id = ANY($1)"""


async def with_waits(db: Queries, tasks: Sequence[Task]) -> list[Task]:
    """The tasks with their `waiting_for`. It costs no query unless one of them is waiting."""
    waits = {task.id: task.waits[0] for task in tasks if task.status == "waiting" and task.waits}
    if waiting := [task.id for task in tasks if task.status == "waiting" and not task.waits]:
        for row in await db.fetch(_LATEST_WAITS, waiting, TaskWaiting.type):
            reason = from_json(row["data"])["reason"]
            waits[row["task_id"]] = Wait(reason=reason, since=moment(row["at"]))
    # A task that waits out a model's outage has the reason `MODEL: KIND OF ERROR`.
    failing = [id for id, wait in waits.items() if wait.name is None and ": " in wait.reason]
    if failing:
        for row in await db.fetch(_LATEST_WAITS, failing, ModelWaiting.type):
            data = from_json(row["data"])
            facts = {"error": data.get("message"), "until": moment(row["at"] + data["seconds"])}
            waits[row["task_id"]] = waits[row["task_id"]].model_copy(update=facts)
    if capped := [task_id for task_id, wait in waits.items() if wait.reason == "spend_limit"]:
        for row in await db.fetch("SELECT * FROM spend_waits WHERE task_id = ANY($1)", capped):
            needs = {"needs_usd": row["usd"]}
            waits[row["task_id"]] = waits[row["task_id"]].model_copy(update=needs)
    if queued := [task_id for task_id, wait in waits.items() if wait.reason == "provider"]:
        waits |= await _oldest_open_calls(db, queued)
    return [
        t.model_copy(update={"waiting_for": waits[t.id]}) if t.id in waits else t for t in tasks
    ]


async def _oldest_open_calls(db: Queries, task_ids: list[str]) -> dict[str, Wait]:
    types = [ModelQueued.type, ModelReturned.type, ModelDequeued.type]
    calls: dict[tuple[str, str], Wait] = {}
    sent_as = {row["id"]: row["remote_id"] for row in await db.fetch(_SENT, task_ids)}
    for row in await db.fetch(_QUEUEING, task_ids, types):
        data = from_json(row["data"])
        call = row["task_id"], data["call_id"]
        if row["type"] == ModelQueued.type:
            since, provider_id = moment(row["at"]), sent_as.get(data["call_id"])
            calls[call] = Wait(**data, reason="provider", since=since, provider_id=provider_id)
        else:
            calls.pop(call, None)
    return {task_id: wait for (task_id, _), wait in reversed(calls.items())}
