"""What a worker does to a task: claim it, commit its steps, and finish it."""

from dataclasses import dataclass
from typing import Literal

from pydantic_core import from_json

from taskloom_contract.resources import Failure, Result
from taskloom_contract.values import JsonObject
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import (
    ForChildren,
    Halted,
    Interrupted,
    LeaseLost,
)
from taskloom_planner.journal.host import Allowance, Job
from taskloom_planner.journal.records import Record
from taskloom_planner.run import Answered
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import Input
from taskloom_service.db.rows import SessionKey, TaskRow
from taskloom_service.db.schema import WITH_WORKFLOWS
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import (
    budgets,
    control,
    inbox,
    suspects,
    transitions,
)
from taskloom_service.lifecycle.call_counts import calls_of
from taskloom_service.lifecycle.ending import end
from taskloom_service.lifecycle.outcomes import session_results, take_notices
from taskloom_service.lifecycle.parking import park
from taskloom_service.lifecycle.timers import expire_if_late

# In case the worker that turned a suspect away is gone before it can release it.
_SUSPECT_WAIT_S = 3


@dataclass(frozen=True)
class Attempt:
    task_id: str
    session: SessionKey
    number: int


@dataclass(frozen=True)
class Claim:
    attempt: Attempt
    worker_id: str
    job: Job
    allowance: Allowance
    payers: tuple[str, ...]
    llm_context: JsonObject
    revision: int
    secrets: bytes | None
    has_steps: bool
    suspect: bool
    traceparent: str | None
    is_called: bool
    """It is a workflow's child."""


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
        worker_id=worker_id,
        job=_job(task, Input.model_validate_json(cold["input"])),
        allowance=await budgets.allowance(unit, task),
        payers=spec.payers,
        llm_context=from_json(cold["llm_context"]),
        revision=task.revision,
        secrets=cold["secrets"],
        has_steps=task.attempt > 1 or spec.is_fork,
        suspect=suspects.is_suspect(task),
        traceparent=spec.traceparent,
        is_called=task.call_key is not None,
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
    if record.usage:
        await budgets.charge(unit, task, record.usage, record.used_model)
    if header.key.is_step:
        task.losses = 0
    if isinstance(record, records.Progress):
        unit.set(task, progress=as_json({"text": record.text}))
    elif isinstance(record, records.ToolFinished) and (record.image_ids or record.files):
        unit.set(task, min_claim=WITH_WORKFLOWS)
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
    if task.spec.is_workflow:
        await _close_calls(unit, task)
    if children := await _retained(unit, task):
        await park(unit, task, [ForChildren(children)])
    elif task.unread and answered.would_read_again:
        # A message came after the planner's last look. The next attempt replays and reads it.
        await park(unit, task, [Interrupted("hand_back")])
    else:
        result = Result(answer=answered.answer, output=answered.output)
        await end(unit, task, "answer_complete", result=result, stats=answered.stats)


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
    if (
        not task.is_turn
        or task.tool
        or spec.is_workflow
        or not spec.explicit_session
        or spec.is_fork
    ):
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


async def _close_calls(unit: Unit, task: TaskRow) -> None:
    """End the children whose results the workflow asked for, and has returned without."""
    is_any_open = calls_of(task).open
    for child in await unit.where("parent_id = $1 AND unsettled", task.id) if is_any_open else ():
        if not child.spec.detached:
            await control.cancel(unit, child)


async def _retained(unit: Unit, task: TaskRow) -> tuple[str, ...]:
    has_any = task.descendants and not task.spec.is_workflow
    others = await unit.unsettled(task.session) if has_any else ()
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
        input=given.input,
        files=given.files,
        is_workflow=spec.is_workflow,
        all_failures=spec.all_failures,
    )
