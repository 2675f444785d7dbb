"""Firing the ticks that are due.

One transaction moves a schedule on from a tick and stores that tick's task, so the tick fires once
however many workers find it, and wherever one of them dies.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from pydantic_core import from_json

from taskloom_contract.errors import (
    InvalidRequest,
    NotFound,
    Overloaded,
    TaskloomError,
    Unavailable,
)
from taskloom_contract.requests import Submission
from taskloom_contract.restrictions import Budget, ToolPolicy
from taskloom_contract.values import known_fields
from taskloom_service.auth.callers import Caller
from taskloom_service.commands import intake
from taskloom_service.commands.tasks import Commands
from taskloom_service.db.database import Row
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.lifecycle.creation import NewTask
from taskloom_service.reads.views import moment
from taskloom_service.schedules.cron import Cron
from taskloom_service.service import Service

MAX_QUEUED_TICKS = 100

_BATCH = 500
_BUSY = "EXISTS (SELECT 1 FROM tasks WHERE tasks.id = last_task_id AND finish_reason IS NULL)"
_DUE = f"""
    SELECT *, now_s() AS now, {_BUSY} AS busy FROM schedules
    WHERE next_at <= now_s() AND NOT (overlap = 'queue' AND {_BUSY})
    ORDER BY next_at LIMIT {_BATCH}"""


@dataclass(frozen=True)
class _Tick:
    schedule_id: str
    at: float
    following: float | None


async def fire_due(service: Service) -> None:
    due = await service.store.db.fetch(_DUE)
    outcomes = await asyncio.gather(*(_fire(service, row) for row in due), return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome


async def _fire(service: Service, row: Row) -> None:
    tick = _Tick(row["id"], row["next_at"], _following(row))
    task_id = derived_id("tick", tick.schedule_id, repr(tick.at))
    scopes, job = from_json(row["scopes"]), _stored_job(row["job"])
    held = None if scopes is None else frozenset(scopes)
    caller = Caller(row["tenant_id"], held, actor=row["actor"])
    # Every worker takes the same lock for a tick, whatever it then makes of the job.
    session = SessionKey(caller.tenant_id, job.get("session_id") or task_id)
    if row["busy"] and row["overlap"] == "skip":
        await service.store.write(session, partial(skip_tick, tick=tick))
        return
    error = None
    try:
        job |= {"run_at": moment(tick.at), "tool_context": service.vault.unseal(row["secrets"])}
        draft = intake.new_task_of(service, caller, intake.parse_job(job), task_id)
        await intake.make_room(service, caller.tenant_id)
    except Unavailable:
        raise
    except TaskloomError as refusal:
        if refusal.code == "unknown_agent" and row["now"] < tick.at + service.settings.lease_s:
            return  # During a rolling deploy, another worker may have the agent.
        error = refusal
        draft = intake.refused_task(session, task_id, job["agent"], job.get("webhook_url"))
    if row["busy"] and row["overlap"] == "replace" and error is None:
        with suppress(NotFound):
            await Commands(service, replace(caller, actor=None)).cancel(row["last_task_id"])
    await service.store.write(session, partial(fire_tick, tick=tick, draft=draft, error=error))


def _stored_job(text: str) -> dict[str, Any]:
    """Without the fields that a later release has added, which `Submission` would refuse."""
    job = cast(dict[str, Any], known_fields(Submission)(from_json(text)))
    for name, model in (("budget", Budget), ("tool_visibility", ToolPolicy)):
        if name in job:
            job[name] = known_fields(model)(job[name])
    return job


def _following(row: Row) -> float | None:
    """Ticks that were missed count as one, unless they are to queue."""
    cron, now = Cron(row["cron"], row["timezone"]), row["now"]
    following = cron.after(row["next_at"] if row["overlap"] == "queue" else now)
    if following is not None and following < now:
        return max(following, cron.back(now, MAX_QUEUED_TICKS))
    return following


async def skip_tick(unit: Unit, tick: _Tick) -> None:
    await _move_on(unit, tick, None)


async def fire_tick(unit: Unit, tick: _Tick, draft: NewTask, error: TaskloomError | None) -> None:
    if not await _move_on(unit, tick, draft.id):
        return
    if error is None:
        try:
            await intake.accept(unit, draft, may_exist=False)
        except (Overloaded, InvalidRequest) as refusal:
            error = refusal
            draft = intake.refused_task(
                draft.session, draft.id, draft.agent, draft.spec.webhook_url
            )
    if error is not None:
        await intake.refuse(unit, draft, error)


async def _move_on(unit: Unit, tick: _Tick, task_id: str | None) -> bool:
    """False if another worker has been first, or the schedule has been paused or deleted."""
    moved = await unit.execute(
        "UPDATE schedules SET next_at = $3, last_task_id = coalesce($4, last_task_id) "
        "WHERE id = $1 AND next_at = $2 RETURNING id",
        tick.schedule_id,
        tick.at,
        tick.following,
        task_id,
    )
    return bool(moved)
