"""Retry and fork: going on from steps that have been paid for."""

from dataclasses import replace

from pydantic_core import from_json

from taskloom_contract.errors import Conflict, InvalidRequest, NotFound
from taskloom_contract.requests import Fork, Redo, Retry, Steering
from taskloom_contract.resources import Failure
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.forking import kept_entries
from taskloom_planner.journal.history import children_heard, children_started
from taskloom_planner.journal.keys import TOOL_JOB
from taskloom_planner.tools.result import RAN_ALL_THE_SAME
from taskloom_service.db import journal
from taskloom_service.db.database import as_json
from taskloom_service.db.json_columns import Input, Spec
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.schema import WITH_WORKFLOWS
from taskloom_service.db.task_queries import BELOW
from taskloom_service.db.unit import Unit
from taskloom_service.lifecycle import call_counts, files, inbox, kept_secrets
from taskloom_service.lifecycle.creation import NewTask, check_room, store_new
from taskloom_service.lifecycle.transitions import ANCESTOR_ENDED, line_up

_FORKED_FIELDS = (
    "visibility", "scopes", "max_depth", "max_concurrent", "max_total", "follow_ups_left",
    "planner", "tier", "explicit_session", "webhook_url", "traceparent", "labels",
)  # fmt: skip


async def retry(unit: Unit, task: TaskRow, request: Retry, secrets: bytes | None) -> None:
    """Reopen a failed task, and the descendants that its failure cancelled."""
    if task.state != "failed":
        remedy = "Submit the job" if task.spec.is_workflow else f"Fork {task.id}"
        raise Conflict(
            f"Only a failed task can be retried, and this one has not failed. {remedy} to run it "
            "again.",
            code="not_failed",
        )
    if request.all_failures and not task.spec.is_workflow:
        raise InvalidRequest(
            "`all_failures` is for a workflow, and this task is none. Leave it out."
        )
    await _check_redoable(unit, task)
    secrets = await secrets_for(unit, task, request, secrets)
    task.budget = task.budget.updated(request.budget)
    await reopen(unit, task, secrets, request.all_failures)


async def reopen(
    unit: Unit, task: TaskRow, secrets: bytes | None, all_failures: bool, paused: bool = False
) -> None:
    revived = await _cancelled_by(unit, task) if task.descendants else []
    if task.tool:
        await _forget_failed_call(unit, task)
    if task.call_key is None:
        await unit.execute("DELETE FROM notices WHERE task_id = $1", task.id)
    if task.spec.has_secrets:
        await kept_secrets.forget(unit, task)
    for each in (task, *revived):
        if each.spec.is_workflow:
            each.spec = each.spec.model_copy(update={"all_failures": all_failures})
        each.control = "pause" if paused else None
        await _reopen(unit, each, secrets)


async def secrets_for(unit: Unit, task: TaskRow, request: Redo, sent: bytes | None) -> bytes | None:
    """Those that came with the request, even if empty, or else the task's own."""
    if "tool_context" in request.model_fields_set:
        return sent
    return await kept_secrets.find(unit, task)


async def _check_redoable(unit: Unit, task: TaskRow) -> None:
    if task.spec.refused:
        raise Conflict("The job itself was invalid. Correct it and submit it again.")
    if any(root.spec.expired for root in await unit.find_all([task.root_id])):
        raise Conflict("Retention is removing this task. Submit the job again.", code="expired")


async def _cancelled_by(unit: Unit, task: TaskRow) -> list[TaskRow]:
    """Not those that a person cancelled, nor those that went with a task in between."""
    cancelled = f"id IN ({BELOW}) AND state || '' = 'cancelled'"
    below = [t for t in await unit.where(cancelled, task.id) if task.id in t.spec.cancelled_with]
    tree = await unit.find_all({above for other in below for above in other.spec.cancelled_with})
    sql = "SELECT id, error FROM tasks WHERE id = ANY($1) AND error IS NOT NULL"
    rows = await unit.fetch(sql, [other.id for other in below])
    errors = {row["id"]: Failure.model_validate_json(row["error"]).code for row in rows}
    unbroken = {task.id} | {other.id for other in tree if other.state == "complete"}
    revived = []
    for other in sorted(below, key=lambda other: len(other.spec.ancestors)):
        chain = other.spec.cancelled_with
        if errors.get(other.id) == ANCESTOR_ENDED and unbroken >= {*chain[chain.index(task.id) :]}:
            unbroken.add(other.id)
            revived.append(other)
    return sorted(revived, key=lambda other: other.created_at)


async def _forget_failed_call(unit: Unit, job: TaskRow) -> None:
    """A tool job's failure is its one step's outcome, which a replay would only repeat."""
    entry = await journal.entry(unit, job.id, TOOL_JOB)
    error = entry.record.error if entry and isinstance(entry.record, records.ToolFinished) else None
    if error and error.code not in RAN_ALL_THE_SAME:
        await unit.execute("UPDATE journal SET key = NULL WHERE task_id = $1", job.id)


async def _reopen(unit: Unit, task: TaskRow, secrets: bytes | None) -> None:
    if task.call_key:
        await call_counts.count_ending(unit, task, -1)
    task.finish_reason, task.ended_at, task.unsettled = None, None, True
    task.losses, task.retries = 0, task.retries + 1
    if task.started_at is not None:
        task.held_s = (task.held_at or unit.now) - task.started_at  # The deadline starts afresh.
    task.set_deadline()
    task.spec = task.spec.with_secrets(secrets)
    unit.set(task, result=None, error=None, secrets=secrets)
    unit.log(task, records.TaskRetried())
    await line_up(unit, task)


async def fork(
    unit: Unit,
    origin: TaskRow,
    request: Fork,
    fork_id: str,
    secrets: bytes | None,
    submitters: tuple[str, ...] = (),
) -> None:
    """Start a task whose journal begins as a copy of the origin's."""
    await _check_redoable(unit, origin)
    if origin.tool or origin.spec.is_workflow:
        what = "A tool job" if origin.tool else "A workflow"
        raise InvalidRequest(f"{what} has no model turns to keep. Submit it again instead.")
    await check_room(unit, origin.session)
    entries = await journal.entries(unit, origin.id)
    kept = kept_entries(entries, request.keep_iters, ended=origin.ended)
    cold = await unit.cold(origin)
    spec = Spec(
        **{name: getattr(origin.spec, name) for name in _FORKED_FIELDS},
        model=request.model or origin.spec.model,
        own_planner=origin.spec.own_planner,
        version=origin.spec.version,
        origin_id=origin.id,
        submitters=(*(s for s in origin.spec.submitters if s not in submitters), *submitters),
    )
    new = NewTask(
        id=fork_id,
        session=origin.session,
        user_id=origin.user_id,
        agent=origin.agent,
        queue=origin.queue,
        is_turn=True,
        priority=-origin.precedence,
        spec=spec,
        budget=origin.budget.updated(request.budget),
        input=_input_as_it_was(unit, origin, cold["input"]),
        llm_context=from_json(cold["llm_context"]),
        secrets=secrets,
    )
    if not origin.is_turn:
        # As a turn it would put a child's answer, gated or not, into the session's memory.
        held = spec.model_copy(update=_merging(origin, fork_id))
        new = replace(new, is_turn=False, spec=held)
    try:
        await files.find(unit, files.Reader(origin.tenant_id), [f.id for f in new.input.files])
    except NotFound:
        said = "One of the task's files has been deleted. Upload it, and submit the job again."
        raise Conflict(said) from None
    task = store_new(unit, new)
    files.link(unit, task, new.input.files)
    if await unit.fetch("SELECT 1 FROM tasks WHERE id = $1 AND min_claim IS NOT NULL", origin.id):
        unit.set(task, min_claim=WITH_WORKFLOWS)
    await _copy_entries(unit, origin, task, kept)
    await _pass_on_outcomes(unit, task, kept)
    if request.instruction:
        await inbox.post_steering(unit, task, Steering(text=request.instruction, kind="redirect"))
    await line_up(unit, task)


def _merging(origin: TaskRow, fork_id: str) -> dict[str, object]:
    if origin.spec.gate_id:
        return {"merge_strategy": "human_gated", "gate_id": fork_id}
    return {"merge_strategy": origin.spec.merge_strategy, "merge_key": origin.spec.merge_key}


def _input_as_it_was(unit: Unit, origin: TaskRow, stored: str) -> Input:
    """A fork remembers the turns that had ended when its origin began."""
    given = Input.model_validate_json(stored)
    if given.remembers_until is not None:
        return given
    if origin.started_at is None and origin.is_turn and origin.spec.explicit_session:
        return given.model_copy(update={"remembers": True, "remembers_until": unit.now})
    return given.model_copy(update={"remembers_until": origin.started_at})


async def _copy_entries(unit: Unit, origin: TaskRow, task: TaskRow, kept: list[Entry]) -> None:
    """From the rows, so that fields which this release does not know are copied too."""
    sql = "SELECT * FROM journal WHERE task_id = $1 AND key IS NOT NULL"
    rows = {row["seq"]: row for row in await unit.fetch(sql, origin.id)}
    for seq, (key, identity, reads), _ in kept:
        task.last_seq += 1
        header = {"key": str(key), "identity": as_json(identity), "reads": reads}
        unit.insert("journal", **{**rows[seq], **header, "task_id": task.id, "seq": task.last_seq})


async def _pass_on_outcomes(unit: Unit, task: TaskRow, kept: list[Entry]) -> None:
    """Of the children that the kept steps started, but did not hear from."""
    heard = children_heard(kept)
    for child in await unit.find_all([c for c in children_started(kept) if c not in heard]):
        if not child.unsettled:
            inbox.post_outcome(unit, task, child)
        elif child.spec.retained:
            raise Conflict(
                f"Child {child.id} of the kept turns has not settled. Wait for it, or keep "
                "fewer turns.",
                code="step_unfinished",
            )
