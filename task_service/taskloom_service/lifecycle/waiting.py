"""A sleep, or a wait for a signal, as a task's host looks at it."""

from typing import NamedTuple

from taskloom_planner.journal import parts, records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import ForCall
from taskloom_planner.journal.host import Awaited
from taskloom_service.db import journal
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.schema import WITH_WORKFLOWS
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import call_counts, signals
from taskloom_service.lifecycle.attempts import append


class Look(NamedTuple):
    timer: Entry | None
    """The record of when the wait ends, so that a replay does not start it again."""
    outcome: Entry | ForCall


async def look(
    unit: Unit, task: TaskRow, header: Header, awaited: Awaited, timer: Entry | None
) -> Look:
    timed = header.part(parts.WAIT_TIMEOUT.name)
    if unit.repeat:
        timer = await journal.entry(unit, task.id, timed.key)
        if ended := await journal.entry(unit, task.id, header.key):
            return Look(timer, ended)
    if not task.spec.is_workflow:
        unit.set(task, min_claim=WITH_WORKFLOWS)
    since, until = unit.now, awaited.until
    if timer and isinstance(timer.record, records.WaitTimed):
        since, until = timer.record.since or since, timer.record.until
    elif awaited.seconds is not None:
        until = unit.now + awaited.seconds
    if ending := await _ending(unit, task, header, awaited, until):
        return Look(timer, await append(unit, task, ending, header))
    if until is not None and timer is None:
        timer = await append(unit, task, records.WaitTimed(until=until, since=since), timed)
    if awaited.reason == "signal":
        since = await signals.begin_wait(unit, task, header.key, awaited.name)
    return Look(timer, ForCall(awaited.reason, header.key, awaited.name, since, until))


async def _ending(
    unit: Unit, task: TaskRow, header: Header, awaited: Awaited, until: float | None
) -> parts.WaitEnding | None:
    is_due = until is not None and until <= unit.now
    if awaited.reason == "sleep":
        return records.SleepEnded(name=awaited.name) if is_due else None
    if (taken := await signals.take(unit, task, awaited, until)) or is_due:
        await signals.end_wait(unit, task, header.key)
        call_counts.change(task, has_waits=True)
        return taken or records.WaitExpired(name=awaited.name)
    return None
