"""Rows as the API's resources."""

from datetime import UTC, datetime
from typing import Any

from pydantic_core import from_json

from taskloom_contract.resources import (
    Approval,
    Artifact,
    Delivery,
    Event,
    MapProgress,
    Patch,
    Pause,
    Signal,
    Task,
    Wait,
)
from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.parts import is_about_a_call
from taskloom_planner.journal.records import GuardrailHeld, ToolFinished
from taskloom_service.db.database import Row
from taskloom_service.db.journal import Fetching
from taskloom_service.db.json_columns import read_budget, read_calls, read_spec, read_waits
from taskloom_service.db.rows import TASK_COLUMNS
from taskloom_service.db.states import status_of

# The columns that a `Task` shows under their own names, and those that its other fields come from.
_SHOWN = {*Task.model_fields, "state", "input", "is_turn", "spec", "precedence", "calls"}
SHOWN_COLUMNS = ", ".join(name for name in TASK_COLUMNS if name in _SHOWN)
SELECT_TASKS = f"SELECT {SHOWN_COLUMNS} FROM tasks"

SELECT_PATCHES = """
    SELECT *, EXISTS (
        SELECT 1 FROM tasks turn
        WHERE turn.session_id = patches.session_id AND turn.tenant_id = patches.tenant_id
          AND turn.is_turn AND turn.started_at > spawned_at
          AND turn.started_at < coalesce(decided_at, now_s())
    ) AS diverged
    FROM patches"""

SELECT_ARTIFACTS = "SELECT id, name, type, size FROM artifacts"

SELECT_WEBHOOKS = """
    SELECT id, task_id, type, url, status, tries, last_error, next_at, created_at
    FROM webhooks"""


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def maybe_moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else moment(seconds)


def task_view(row: Row) -> Task:
    given, spec = from_json(row["input"]), read_spec(row["spec"])
    progress = _parsed(row.get("progress"))
    maps = _maps(row["calls"]) if row["calls"] and not row["finish_reason"] else []
    return Task(
        id=row["id"],
        status=status_of(row["state"]),
        agent=row["agent"],
        tool=row["tool"],
        query=given.get("query"),
        input=given.get("input"),
        files=given.get("files", []),
        args=given.get("args"),
        session_id=row["session_id"],
        user_id=row["user_id"],
        labels=spec.labels,
        submitted_by=spec.submitters[-1] if spec.submitters else None,
        forked_from=spec.origin_id if spec.is_fork else None,
        follows_up=None if spec.is_fork else spec.origin_id,
        parent_id=row["parent_id"],
        root_id=row["root_id"],
        background=not row["is_turn"],
        group=spec.group,
        queue=row["queue"],
        priority=-row["precedence"],
        tier=spec.tier,
        version=spec.version,
        attempt=row["attempt"],
        budget=read_budget(row["budget"]),
        llm_context=from_json(row["llm_context"]),
        progress="; ".join(map(str, maps)) or (progress and progress["text"]),
        maps=maps,
        waits=_named_waits(row["waits"]) if row["waits"] else [],
        finish_reason=row["finish_reason"],
        result=_parsed(row.get("result")),
        error=_parsed(row.get("error")),
        pause=_parsed(row.get("pause")),
        usage=from_json(row["usage"]),
        tree_usage=from_json(row["tree_usage"]),
        created_at=moment(row["created_at"]),
        run_at=maybe_moment(spec.run_at),
        started_at=maybe_moment(row["started_at"]),
        ended_at=maybe_moment(row["ended_at"]),
    )


def patch_view(row: Row) -> Patch:
    content = from_json(row["content"])
    return Patch(
        id=row["id"],
        task_id=row["task_id"],
        session_id=row["session_id"],
        status=row["status"],
        merge_strategy=row["merge_strategy"],
        merge_key=row["merge_key"],
        context_diverged=row["diverged"],
        decided_by=content.get("decided_by"),
        created_at=moment(row["created_at"]),
        digest=content["digest"],
        facts=content["facts"],
        artifacts=content["artifacts"],
    )


def approval_view(row: Row) -> Approval:
    question, answer = from_json(row["question"]), _parsed(row["answer"]) or {}
    return Approval(
        id=row["id"],
        task_id=row["task_id"],
        root_id=row["root_id"],
        status=row["status"],
        reason=question["reason"],
        tool=question["tool"],
        args=question["args"] if answer.get("args") is None else answer["args"],
        editable=question["args"] is not None and _holds_a_call(question["reason"], row["stamp"]),
        approvers=question.get("approvers", []),
        decided_by=answer.get("decided_by"),
        detail=question["detail"],
        feedback=answer.get("feedback"),
        created_at=moment(row["created_at"]),
        expires_at=maybe_moment(row["expires_at"]),
    )


def _holds_a_call(reason: str, stamp: str) -> bool:
    return reason != "guardrail" or is_about_a_call(Header.from_json(stamp).key)


def pause_view(row: Row) -> Pause:
    question = from_json(row["question"])
    if row["token"]:
        return Pause(
            reason=question["reason"],
            payload=question["payload"],
            resume_token=row["token"],
            answer_schema=question.get("answer_schema"),
        )
    shown = {name: question[name] for name in ("reason", "tool", "args")}
    return Pause(reason="approval_required", payload={"approval_id": row["id"], **shown})


def delivery_view(row: Row) -> Delivery:
    times = {"next_at": maybe_moment(row["next_at"]), "created_at": moment(row["created_at"])}
    return Delivery.model_validate({**row, **times})


def signal_view(row: Row) -> Signal:
    return Signal(
        id=row["id"],
        name=row["name"],
        status="taken" if row["taken_by"] else "unclaimed",
        payload=None if row["taken_by"] else from_json(row["payload"]),
        task_id=row["task_id"] or None,
        taken_by=row["taken_by"],
        created_at=moment(row["created_at"]),
        expires_at=moment(row["expires_at"]),
    )


def event_view(row: Row) -> Event:
    data = from_json(row["data"])
    held = data["data"] if row["type"] == GuardrailHeld.type else data
    held.pop("kept", None)
    if row["type"] == ToolFinished.type and (told := data.pop("difference", None)):
        data["result"] = {"tasks": told.pop("changed"), **told}
    return Event(
        id=row["seq"],
        task_id=row["task_id"],
        type=row["type"],
        step=row["key"],
        data=data,
        at=moment(row["at"]),
    )


async def artifacts_of(db: Fetching, task_id: str) -> list[Artifact]:
    listed = "task_id = $1 AND session_id IS NOT NULL ORDER BY created_at"
    rows = await db.fetch(f"{SELECT_ARTIFACTS} WHERE {listed}", task_id)
    return [Artifact(**row) for row in rows]


def _maps(calls: str) -> list[MapProgress]:
    return [
        MapProgress(**state.model_dump(), agent=state.template.agent)
        for state in read_calls(calls).maps.values()
    ]


def _named_waits(waits: str) -> list[Wait]:
    return [
        Wait(reason=w.reason, name=w.name, since=moment(w.since), until=maybe_moment(w.until))
        for w in (read_waits(waits).named if '"named"' in waits else ())
    ]


def _parsed(text: str | None) -> Any:
    return None if text is None else from_json(text)
