"""What a worker does to a task: claim it, commit its steps, and park or finish it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic_core import from_json

from taskloom_contract.resources import Failure, Result
from taskloom_contract.values import JsonObject
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import (
    Failed,
    ForAnswer,
    ForBudget,
    ForChildren,
    ForPermit,
    ForProvider,
    ForTime,
    Halt,
    Halted,
    Interrupted,
    LeaseLost,
)
from taskloom_planner.journal.host import Allowance, Job
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import Record
from taskloom_planner.run import Answered
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import ChildWait, Input, Waits
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import (
    budgets,
    inbox,
    questions,
    queued_calls,
    suspects,
    transitions,
)
from taskloom_service.lifecycle.ending import end
from taskloom_service.lifecycle.outcomes import session_results, take_notices
from taskloom_service.lifecycle.permit_waits import is_in_line
from taskloom_service.lifecycle.settling import has_ended
from taskloom_service.lifecycle.timers import expire_if_late
from taskloom_service.outbox.enqueue import enqueue_webhook
from taskloom_service.reads.views import pause_view

# In case the worker that turned a suspect away is gone before it can release it.
_SUSPECT_WAIT_S = 3
# In case all workers go back to a release that has no queue for permits. The place is kept.
_PERMIT_WAIT_S = 3600
_CLOCK_SLACK_S = 0.05


@dataclass(frozen=True)
class Attempt:
    task_id: str
    session: SessionKey
    number: int


@dataclass(frozen=True)
class Claim:
    attempt: Attempt
    job: Job
    allowance: Allowance
    payers: tuple[str, ...]
    llm_context: JsonObject
    revision: int
    secrets: bytes | None
    has_steps: bool
    suspect: bool
    traceparent: str | None


async def claim(
    unit: Unit, task_id: str, worker_id: str, token: str, version: str | None = None
) -> Claim | Literal["duplicate", "waiting"]:
    """Take an admitted task. A suspect may have to wait, until `release_suspect`."""
    task = await unit.find(task_id)
    if task is None:
        return "duplicate"
    if not (task.state == "running" and task.claim == token):
        if task.state != "admitted" or await expire_if_late(unit, task):
            return "duplicate"
        if await suspects.must_wait(unit, task, worker_id):
            await transitions.move(unit, task, "waiting")
            task.wake_at = unit.now + _SUSPECT_WAIT_S
            return "waiting"
        await transitions.move(unit, task, "running")
        task.worker_id, task.claim, task.attempt = worker_id, token, task.attempt + 1
        if task.started_at is None:
            task.started_at = unit.now
            task.set_deadline()
            await _brief(unit, task)
        waited_ms = round(max(unit.now - (task.ready_at or unit.now), 0) * 1000, 1)
        started = records.TaskStarted(attempt=task.attempt, latency_ms=waited_ms)
        unit.log(task, started.changed(version=version) if version else started)
        if task.spec.version != version:
            task.spec = task.spec.model_copy(update={"version": version})
    cold, spec = await unit.cold(task), task.spec
    return Claim(
        attempt=Attempt(task.id, task.session, task.attempt),
        job=_job(task, Input.model_validate_json(cold["input"])),
        allowance=await budgets.allowance(unit, task),
        payers=spec.payers,
        llm_context=from_json(cold["llm_context"]),
        revision=task.revision,
        secrets=cold["secrets"],
        has_steps=task.attempt > 1 or spec.is_fork,
        suspect=suspects.is_suspect(task),
        traceparent=spec.traceparent,
    )


async def release_suspect(unit: Unit, task_id: str) -> bool:
    task = await unit.find(task_id)
    if task is None or task.state != "waiting" or task.waits is not None:
        return False
    await transitions.wake(unit, task)
    return True


async def own(unit: Unit, attempt: Attempt) -> TaskRow:
    """The fence: the task, if this attempt still runs it."""
    task = await unit.find(attempt.task_id)
    if task is None or task.state != "running" or task.attempt != attempt.number:
        raise LeaseLost
    return task


async def append(unit: Unit, task: TaskRow, record: Record, header: Header) -> Entry:
    """Journal a step or a part of one."""
    await budgets.charge(unit, task, record.usage)
    if header.key.is_step:
        task.losses = 0
    if isinstance(record, records.Progress):
        unit.set(task, progress=as_json({"text": record.text}))
    return Entry(unit.log(task, record, header), header, record)


async def read_inbox(
    unit: Unit, task: TaskRow, header: Header, *, settled: bool, keep_empty: bool
) -> Entry:
    if settled and (children := await _retained(unit, task)):
        raise Halted(ForChildren(children))
    if not (task.unread or keep_empty):
        # Not stored, so the read is made again if the task has to go on after all.
        return Entry(task.last_seq, header, records.InboxRead(messages=()))
    return await append(unit, task, await inbox.take(unit, task), header)


async def finish(unit: Unit, task: TaskRow, answered: Answered) -> None:
    if children := await _retained(unit, task):
        await park(unit, task, [ForChildren(children)])
    elif task.unread and answered.would_read_again:
        # A message came after the planner's last look. The next attempt replays and reads it.
        await park(unit, task, [Interrupted("hand_back")])
    else:
        result = Result(answer=answered.answer, output=answered.output)
        await end(unit, task, "answer_complete", result=result, stats=answered.stats)


async def park(unit: Unit, task: TaskRow, halts: Sequence[Halt]) -> None:
    """Take the task off its worker.

    This shares the session's lock with every event that could wake the task, and looks at what
    it waits for afresh, so no wake-up is lost.
    """
    if task.control == "stop":
        return await end(unit, task, "stopped")
    children: list[ChildWait] = []
    keys: list[StepKey] = []
    times: list[float] = []
    calls: list[str] = []
    reason, go_on, for_budget, for_permit = "children", False, False, False
    for halt in halts:
        match halt:
            case Failed(code, message, finish_reason):
                error = Failure(code=code, message=message)
                return await end(unit, task, finish_reason, error=error)
            case ForChildren(task_ids, mode, until):
                children.append(ChildWait(task_ids=task_ids, mode=mode))
                times += [until] if until is not None else []
            case ForAnswer(key):
                keys.append(key)
            case ForTime(seconds, reason):
                times.append(unit.now + seconds)
            case ForProvider(call_id):
                calls.append(call_id)
                go_on = not await queued_calls.start_waiting(unit, call_id) or go_on
            case ForPermit(place_id):
                reason, for_permit = "tool_concurrency", True
                times.append(unit.now + _PERMIT_WAIT_S)
                go_on = go_on or not await is_in_line(unit, place_id)
            case ForBudget():
                reason, for_budget = "budget", True
                go_on = go_on or not (await budgets.allowance(unit, task)).all_reserved
            case Interrupted():
                go_on = True
    if calls or for_budget:
        unhurried_s = (await budgets.allowance(unit, task)).unhurried_s
        times += [unit.now + unhurried_s + _CLOCK_SLACK_S] if math.isfinite(unhurried_s) else []
    asked = await questions.still_open(unit, task, keys) if keys else ()
    over = [await has_ended(unit, task, wait) for wait in children]
    go_on = go_on or len(asked) < len(set(keys)) or any(over)
    if go_on or task.control == "pause":
        if task.control is None:
            unit.log(task, records.TaskRequeued())
        return await transitions.wake(unit, task)
    if asked:
        await transitions.pause(unit, task, pause_view(asked[0]))
        await enqueue_webhook(unit, task, "task.paused", max(row["id"] for row in asked))
    else:
        await transitions.move(unit, task, "waiting")
        unit.log(task, records.TaskWaiting(reason="provider" if calls else reason))
    task.waits = Waits(
        children=tuple(children), calls=tuple(calls), budget=for_budget, permit=for_permit
    ).dump()
    task.wake_at = min(times, default=None)
    return None


async def recover(unit: Unit, task_id: str, attempt: int) -> None:
    """Take a task back from a worker that is gone."""
    task = await unit.find(task_id)
    if task is None or task.state != "running" or task.attempt != attempt:
        return
    task.losses += 1
    unit.log(task, records.TaskRecovered(attempt=attempt))
    unit.effects.interrupted.append((task.id, attempt))
    if task.control == "stop":
        await end(unit, task, "stopped")
    elif task.losses < suspects.FAIL_AFTER_LOSSES:
        if suspects.is_suspect(task):
            await suspects.note_work(unit, task)
        await transitions.wake(unit, task)
    else:
        message = (
            f"{task.losses} workers in a row died while running this task's next step. Look for a "
            "tool that crashes the process or exhausts its memory, mend it or make it `isolated`, "
            "then retry the task."
        )
        await end(unit, task, "error", error=Failure(code="worker_lost", message=message))


async def keep_streamed_text(unit: Unit, attempt: Attempt, text: str) -> None:
    """Make the text that a cancel cut off the task's partial result."""
    task = await unit.find(attempt.task_id)
    if task and task.attempt == attempt.number and task.state in ("cancelled", "failed"):
        [row] = await unit.fetch("SELECT result FROM tasks WHERE id = $1", task.id)
        result = Result.model_validate_json(row["result"] or "{}")
        unit.set(task, result=as_json(result.model_copy(update={"answer": text})))


async def _brief(unit: Unit, task: TaskRow) -> None:
    """Give a turn what its session holds now. Whatever settles later comes through its inbox."""
    spec = task.spec
    if not task.is_turn or task.tool or not spec.explicit_session or spec.is_fork:
        return
    given = Input.model_validate_json((await unit.cold(task))["input"])
    others = "SELECT 1 FROM tasks WHERE session_id = $1 AND tenant_id = $2 AND id <> $3 LIMIT 1"
    if await unit.fetch(others, task.session_id, task.tenant_id, task.id):
        found = {
            "results": await session_results(unit, task),
            "notices": await take_notices(unit, task),
        }
        briefing: JsonObject = {name: items for name, items in found.items() if items}
        briefed = given.model_copy(update={"briefing": briefing, "remembers": True})
        unit.set(task, input=briefed.dump())


async def _retained(unit: Unit, task: TaskRow) -> tuple[str, ...]:
    others = await unit.unsettled(task.session) if task.descendants else ()
    return tuple(t.id for t in others if t.parent_id == task.id and t.spec.retained)


def _job(task: TaskRow, given: Input) -> Job:
    spec = task.spec
    return Job(
        task_id=task.id,
        tenant_id=task.tenant_id,
        session_id=task.session_id,
        user_id=task.user_id,
        agent=task.agent,
        query=given.query,
        tool=task.tool,
        args=given.args,
        confirmed=spec.confirmed,
        visibility=spec.visibility,
        scopes=spec.scopes,
        planner=spec.planner,
        model=spec.model,
        tier=spec.tier,
        may_spawn=spec.may_spawn,
        remembers=given.remembers,
        remembers_until=given.remembers_until,
        explicit_session=spec.explicit_session,
        briefing=given.briefing,
        retries=task.retries,
        background=not task.is_turn,
    )
