"""Signals, on the side of the tasks that take them.

A sender does not know whose lock to take. So a waiter commits its wait, and looks for a signal
again when it parks; and a sender commits its signal, and then looks for waits. At least one of the
two sees the other. Only the waiter's own attempt takes a signal, in the commit that journals it.
"""

import math

from pydantic_core import from_json

from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.host import Awaited
from taskloom_planner.journal.keys import StepKey
from taskloom_service.db import journal
from taskloom_service.db.journal import SELECT_ENTRIES
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import call_counts, transitions

_OLDEST = """SELECT * FROM (
    SELECT id, task_id, created_at FROM signals
    WHERE tenant_id = $1 AND name = $2 AND task_id = {} AND taken_by IS NULL
      AND created_at <= $4 AND expires_at + 0 > $5
    ORDER BY created_at LIMIT 1 {}) oldest"""
_END_WAIT = "DELETE FROM signal_waits WHERE task_id = $1 AND step = $2"
_UNUSED = f"""
    {SELECT_ENTRIES}
    WHERE task_id = $1 AND type = $2 AND key NOT LIKE '%/%' AND seq > (
        SELECT coalesce(max(seq), 0) FROM journal WHERE task_id = $1 AND type = $3)"""
_BOTH = " UNION ALL ".join(_OLDEST.format(target, "") for target in ("$3", "''"))
_AVAILABLE = f"SELECT task_id FROM ({_BOTH}) both_kinds ORDER BY created_at"
"""A row for the oldest signal to this task, and one for the oldest to any task. Older first."""
_TAKE = f"""
    UPDATE signals SET taken_by = $6
    WHERE id = (SELECT id FROM ({_OLDEST.format("$3", "FOR UPDATE SKIP LOCKED")}) one)
    RETURNING id, payload"""


async def take(
    unit: Unit, task: TaskRow, awaited: Awaited, until: float | None
) -> records.SignalTaken | None:
    """A signal that came in time counts, however late the task gets to it."""
    tenant_id, name, _, *times = wanted = _wanted(unit, task, awaited.name, until)
    for kind in await unit.fetch(_AVAILABLE, *wanted):
        for row in await unit.execute(_TAKE, tenant_id, name, kind["task_id"], *times, task.id):
            payload = awaited.redact(from_json(row["payload"]))
            return records.SignalTaken(name=awaited.name, signal_id=row["id"], payload=payload)
    return None


async def is_available(unit: Unit, task: TaskRow, name: str, until: float | None) -> bool:
    return bool(await unit.fetch(_AVAILABLE, *_wanted(unit, task, name, until)))


async def begin_wait(unit: Unit, task: TaskRow, key: StepKey, name: str) -> float:
    """Returns since when the task has waited."""
    call_counts.change(task, has_waits=True)
    [row] = await unit.execute(
        """INSERT INTO signal_waits (task_id, step, tenant_id, session_id, name, created_at)
           VALUES ($1, $2, $3, $4, $5, $6)
           ON CONFLICT (task_id, step) DO UPDATE SET name = excluded.name RETURNING created_at""",
        task.id,
        str(key),
        *task.session,
        name,
        unit.tick(),
    )
    return float(row["created_at"])


async def end_wait(unit: Unit, task: TaskRow, key: StepKey) -> None:
    if call_counts.calls_of(task).has_waits:
        await unit.execute(_END_WAIT, task.id, str(key))


async def end_other_waits(unit: Unit, task: TaskRow, keys: list[StepKey]) -> None:
    sql = "DELETE FROM signal_waits WHERE task_id = $1 AND NOT (step = ANY($2))"
    await unit.execute(sql, task.id, [str(key) for key in keys])


async def wake_waiter(unit: Unit, task_id: str) -> bool:
    task = await unit.find(task_id)
    if task is None or task.state not in ("waiting", "paused") or task.control:
        return False
    await transitions.wake(unit, task)
    return True


async def give_back(unit: Unit, task: TaskRow, entry: Entry) -> None:
    taken = entry.record
    forget = """UPDATE journal SET key = NULL
                WHERE task_id = $1 AND seq = $2 AND key IS NOT NULL RETURNING 1"""
    if not (
        isinstance(taken, records.SignalTaken) and await unit.execute(forget, task.id, entry.seq)
    ):
        return
    unit.log(task, records.SignalReturned(name=taken.name, signal_id=taken.signal_id))
    untaken = "UPDATE signals SET taken_by = NULL WHERE id = $1 RETURNING 1"
    if await unit.execute(untaken, taken.signal_id):
        await unit.execute(
            "INSERT INTO signal_offers (signal_id, due_at) VALUES ($1, $2) "
            "ON CONFLICT (signal_id) DO UPDATE SET due_at = excluded.due_at",
            taken.signal_id,
            unit.now,
        )


async def give_back_unused(unit: Unit, task: TaskRow) -> None:
    """Return the signals that a cancelled workflow has taken and not acted on.

    Each of its calls commits its place before it acts, so these are those after the last place.
    """
    kinds = records.SignalTaken.type, records.StepPlaced.type
    for row in await unit.fetch(_UNUSED, task.id, *kinds):
        await give_back(unit, task, journal.as_entry(row))


def _wanted(unit: Unit, task: TaskRow, name: str, until: float | None) -> tuple[object, ...]:
    return task.tenant_id, name, task.id, math.inf if until is None else until, unit.now
