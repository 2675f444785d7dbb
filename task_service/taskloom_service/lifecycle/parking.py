"""Taking a task off its worker.

This shares the session's lock with every event that could wake the task, and looks at what it
waits for afresh, so no wake-up is lost.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from taskloom_contract.resources import Failure
from taskloom_planner.journal import records
from taskloom_planner.journal.halts import (
    Failed,
    ForAnswer,
    ForBudget,
    ForCall,
    ForCap,
    ForChildren,
    ForPermit,
    ForProvider,
    ForTime,
    Halt,
    Interrupted,
)
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.spending import Amount
from taskloom_service.db.json_columns import ChildWait, NamedWait, Waits
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import (
    budgets,
    cap_waits,
    questions,
    queued_calls,
    signals,
    transitions,
)
from taskloom_service.lifecycle.call_counts import calls_of
from taskloom_service.lifecycle.called import child_id_of
from taskloom_service.lifecycle.ending import end
from taskloom_service.lifecycle.permit_waits import is_in_line
from taskloom_service.lifecycle.settling import has_ended
from taskloom_service.outbox.enqueue import enqueue_webhook
from taskloom_service.reads.views import pause_view

MAX_SHOWN_WAITS = 20

# These waits time out in case all workers are rolled back to a release that never ends them. The
# task keeps its place in the queue.
_PERMIT_WAIT_S = 3600
_CAP_WAIT_S = 86_400
# An older API releases nothing when it cancels a task.
_BUDGET_WAIT_S = 3600
_CLOCK_SLACK_S = 0.05


@dataclass
class _Wanted:
    reason: str = "children"
    children: list[ChildWait] = field(default_factory=list)
    answers: list[StepKey] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    queued: list[str] = field(default_factory=list)
    named: list[ForCall] = field(default_factory=list)
    budget: bool = False
    needs: Amount | None = None
    cap_usd: float | None = None
    permit: bool = False
    go_on: bool = False


async def park(unit: Unit, task: TaskRow, halts: Sequence[Halt]) -> None:
    if task.control == "stop":
        return await end(unit, task, "stopped")
    for halt in halts:
        if isinstance(halt, Failed):
            error = Failure(code=halt.code, message=halt.message)
            return await end(unit, task, halt.finish_reason, error=error)
    wanted = _Wanted()
    await transitions.release_holds(unit, task)
    for halt in halts:
        await _add(unit, task, wanted, halt)
    if wanted.queued or (wanted.budget and wanted.needs is None):
        unhurried_s = (await budgets.allowance(unit, task)).unhurried_s
        if math.isfinite(unhurried_s):
            wanted.times.append(unit.now + unhurried_s + _CLOCK_SLACK_S)
    asked = await questions.still_open(unit, task, wanted.answers) if wanted.answers else ()
    go_on = wanted.go_on or len(asked) < len(set(wanted.answers))
    if go_on or task.control == "pause" or await _has_come(unit, task, wanted):
        if task.control is None:
            unit.log(task, records.TaskRequeued())
        return await transitions.wake(unit, task)
    # Close the waits that the code no longer has, as after a race or a new release of the app. A
    # worker that lacks the agent has not run the code, and so cannot tell.
    if calls_of(task).has_waits and wanted.reason != "unknown_agent":
        await signals.end_other_waits(unit, task, [call.key for call in wanted.named])
        if task.spec.is_workflow:
            await questions.withdraw(unit, task, but=wanted.answers)
    if asked:
        await transitions.pause(unit, task, pause_view(asked[0]))
        await enqueue_webhook(unit, task, "task.paused", max(row["id"] for row in asked))
    else:
        await transitions.move(unit, task, "waiting")
        unit.log(task, _event(wanted))
    if wanted.budget:
        await budgets.await_release(unit, task)
    if wanted.cap_usd is not None:
        await cap_waits.begin(unit, task, wanted.cap_usd)
    task.waits, task.wake_at = _stored(wanted).dump(), min(wanted.times, default=None)
    return None


async def _add(unit: Unit, task: TaskRow, wanted: _Wanted, halt: Halt) -> None:
    match halt:
        case ForChildren(task_ids, mode, until):
            wanted.children.append(ChildWait(task_ids=task_ids, mode=mode))
            wanted.times += [] if until is None else [until]
        case ForAnswer(key):
            wanted.answers.append(key)
        case ForTime(seconds, why):
            wanted.reason = why
            wanted.times.append(unit.now + seconds)
        case ForCall(until=until):
            wanted.named.append(halt)
            wanted.times += [] if until is None else [until]
        case ForProvider(call_id):
            wanted.queued.append(call_id)
            wanted.go_on |= not await queued_calls.start_waiting(unit, call_id)
        case ForPermit(place_id):
            wanted.reason, wanted.permit = "tool_concurrency", True
            wanted.times.append(unit.now + _PERMIT_WAIT_S)
            wanted.go_on = wanted.go_on or not await is_in_line(unit, place_id)
        case ForBudget(needs):
            wanted.reason, wanted.budget, wanted.needs = "budget", True, needs
            wanted.times += [unit.now + _BUDGET_WAIT_S] if needs else []
            await _drop_stale_holds(unit, task)
            wanted.go_on |= not (await budgets.allowance(unit, task)).must_wait(needs)
        case ForCap(usd):
            wanted.reason, wanted.cap_usd = "spend_limit", min(usd, wanted.cap_usd or usd)
            wanted.times.append(unit.now + _CAP_WAIT_S)
        case Interrupted():
            wanted.go_on = True


async def _drop_stale_holds(unit: Unit, task: TaskRow) -> None:
    """Only a running task has holds. The tree is read only if no other task of it can release."""
    if all(each is task or each.state != "running" for each in await unit.under_way(task.session)):
        stale = "root_id = $1 AND parent_id IS NOT NULL AND CAST(reserved AS TEXT) LIKE '%own%'"
        for other in await unit.where(stale, task.root_id):
            await transitions.release_holds(unit, other)


async def _has_come(unit: Unit, task: TaskRow, wanted: _Wanted) -> bool:
    if any([await has_ended(unit, task, wait) for wait in wanted.children]):
        return True
    ids = [child_id_of(task, call.key) for call in wanted.named if call.reason == "child"]
    if sum(not child.ended for child in await unit.find_all(ids)) < len(ids):
        return True
    for call in wanted.named:
        if call.reason == "map" and calls_of(task).maps[str(call.key)].is_over:
            return True
        if call.reason == "signal" and await signals.is_available(
            unit, task, call.name, call.until
        ):
            return True
    return False


def _event(wanted: _Wanted) -> records.TaskWaiting:
    if wanted.queued or not wanted.named:
        return records.TaskWaiting(reason="provider" if wanted.queued else wanted.reason)
    first = _shown(wanted)[0]
    return records.TaskWaiting(reason=first.reason, name=first.name)


def _stored(wanted: _Wanted) -> Waits:
    return Waits(
        children=tuple(wanted.children),
        calls=tuple(wanted.queued),
        budget=wanted.budget,
        needs=wanted.needs,
        cap=wanted.cap_usd is not None,
        permit=wanted.permit,
        call_keys=tuple(str(call.key) for call in wanted.named if call.reason in ("child", "map")),
        named=tuple(
            NamedWait(reason=call.reason, name=call.name, since=call.since, until=call.until)
            for call in _shown(wanted)
        ),
    )


def _shown(wanted: _Wanted) -> list[ForCall]:
    """Signals first, since a person may have to send one."""
    return sorted(wanted.named, key=lambda c: (c.reason != "signal", c.since))[:MAX_SHOWN_WAITS]
