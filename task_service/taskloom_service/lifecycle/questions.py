"""Approvals and resume tokens: a task asks, and the answer becomes an entry of its journal."""

import secrets
from collections.abc import Collection, Sequence

from pydantic_core import from_json

from taskloom_contract.errors import Conflict
from taskloom_contract.requests import Decision
from taskloom_contract.resources import ApprovalStatus
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.journal import records
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.host import Question
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import Record
from taskloom_service.db import journal
from taskloom_service.db.database import Row, as_json
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.schema import WITH_WORKFLOWS
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.lifecycle import call_counts
from taskloom_service.lifecycle.transitions import wake

# The `|| ''` keeps PostgreSQL off the index of all pending questions, which a burst makes long.
_IS_PENDING = "status || '' = 'pending'"


async def ask(unit: Unit, task: TaskRow, header: Header, question: Question) -> Entry | None:
    """Returns the answer, if it has come."""
    question_id = _id(task, header.key)
    if row := await find(unit, task.tenant_id, question_id):
        if row["status"] == "pending" or row["answer"] is not None:
            return await journal.entry(unit, task.id, header.key)
        await unit.execute("DELETE FROM questions WHERE id = $1", question_id)  # It was withdrawn.
    if task.spec.is_workflow:
        call_counts.change(task, has_waits=True)
    is_approval = question.kind == "approval"
    unit.insert(
        "questions",
        id=question_id,
        task_id=task.id,
        tenant_id=task.tenant_id,
        session_id=task.session_id,
        root_id=task.root_id,
        status="pending",
        token=None if is_approval else f"rt_{secrets.token_urlsafe(24)}",
        stamp=header.to_json(),
        question=as_json(question),
        created_at=unit.tick(),
        expires_at=None if question.expires_in_s is None else unit.now + question.expires_in_s,
    )
    asked: records.ApprovalRequested | records.InputRequested
    if is_approval:
        asked = records.ApprovalRequested(
            reason=question.reason, tool=question.tool, approval_id=question_id
        )
    else:
        asked = records.InputRequested(reason=question.reason, tool=question.tool)
    unit.log(task, asked)
    for above in await unit.find_all(task.spec.ancestors):
        if not above.ended:
            unit.log(above, asked.changed(child_id=task.id))
    return None


async def find(unit: Unit, tenant_id: str, question_id: str) -> Row | None:
    sql = "SELECT * FROM questions WHERE id = $1 AND tenant_id = $2"
    return next(iter(await unit.fetch(sql, question_id, tenant_id)), None)


async def still_open(unit: Unit, task: TaskRow, keys: Collection[StepKey]) -> Sequence[Row]:
    """Those of these questions that have no answer yet, the ones with a token first."""
    return await unit.fetch(
        f"SELECT * FROM questions WHERE id = ANY($1) AND {_IS_PENDING} "
        "ORDER BY token IS NULL, created_at",
        [_id(task, key) for key in keys],
    )


async def decide(
    unit: Unit, row: Row, decision: Decision, actor: str | None = None, typed: bytes | None = None
) -> None:
    """`typed` is the encrypted edit, if redaction has changed that."""
    answer: JsonObject = {**decision.model_dump(), "expired": False}
    if row["status"] == "pending" and not _overdue(unit, row):
        verdict: ApprovalStatus = "approved" if decision.approve else "denied"
        await _answer(unit, row, verdict, {**answer, "decided_by": actor}, typed)
    elif row["answer"] is None or not answer.items() <= from_json(row["answer"]).items():
        status = "expired" if row["status"] == "pending" else row["status"]
        raise Conflict(
            f"Approval {row['id']} is already {status}, and that cannot be changed.",
            code="already_decided",
        )


async def resume(unit: Unit, row: Row, payload: Json, typed: bytes | None = None) -> None:
    if row["status"] != "pending":
        raise Conflict(
            "This resume token has been used, or its task has ended. A token works once.",
            code="token_used",
        )
    await _answer(unit, row, "approved", {"payload": payload}, typed)


async def expire(unit: Unit, tenant_id: str, question_id: str) -> None:
    row = await find(unit, tenant_id, question_id)
    if row and row["status"] == "pending" and _overdue(unit, row):
        denial: JsonObject = {"approve": False, "feedback": None, "args": None, "payload": None}
        await _answer(unit, row, "expired", {**denial, "expired": True})


async def withdraw(unit: Unit, task: TaskRow, but: Collection[StepKey] = ()) -> None:
    """Close the open questions that nothing waits for. A retry asks them afresh."""
    await unit.execute(
        "UPDATE questions SET status = 'expired' "
        f"WHERE task_id = $1 AND {_IS_PENDING} AND NOT (id = ANY($2))",
        task.id,
        [_id(task, key) for key in but],
    )


async def _answer(
    unit: Unit, row: Row, status: ApprovalStatus, answer: JsonObject, typed: bytes | None = None
) -> None:
    await unit.execute(
        "UPDATE questions SET status = $2, answer = $3 WHERE id = $1",
        row["id"],
        status,
        as_json(answer),
    )
    [task] = await unit.find_all([row["task_id"]])
    record: Record
    if row["token"]:
        record = records.InputReceived(payload=answer["payload"])
    else:
        decided = {**answer, "approval_id": row["id"], "status": status}
        record = records.ApprovalDecided.model_validate(decided)
    header = Header.from_json(row["stamp"])
    if typed:
        record, key = record.changed(is_redacted=True), header.key
        await unit.execute(
            "INSERT INTO typed_secrets (task_id, key, step, secrets) VALUES ($1, $2, $3, $4) "
            "ON CONFLICT (task_id, key) DO UPDATE SET secrets = $4",
            task.id,
            str(key),
            str(key.step),
            typed,
        )
        unit.set(task, min_claim=WITH_WORKFLOWS)
    unit.log(task, record, header)
    if task.state == "paused":
        await wake(unit, task)


def _id(task: TaskRow, key: StepKey) -> str:
    return derived_id("question", task.id, str(key), str(task.retries))


def _overdue(unit: Unit, row: Row) -> bool:
    return row["expires_at"] is not None and row["expires_at"] <= unit.now
