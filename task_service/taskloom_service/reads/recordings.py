"""A task and its descendants, with their journals."""

from collections import defaultdict

from pydantic_core import from_json

from taskloom_contract.errors import TooLarge
from taskloom_contract.recordings import RecordedEntry, RecordedTask, Recording
from taskloom_contract.resources import Approval
from taskloom_service.db.database import Row
from taskloom_service.db.json_columns import Input, read_spec
from taskloom_service.db.task_queries import BELOW
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.views import SHOWN_COLUMNS, approval_view, task_view

MAX_EVENTS = 200_000

_TASKS = f"SELECT {SHOWN_COLUMNS}, tenant_id, retries, last_seq, descendants FROM tasks"
_ENTRIES = """
    SELECT task_id, seq, type, key, identity, reads, data FROM journal
    WHERE task_id = ANY($1) AND key IS NOT NULL ORDER BY task_id, seq"""
_APPROVALS = """
    SELECT * FROM questions WHERE task_id = ANY($1) AND status = 'pending' AND token IS NULL"""


async def recording(reads: Reads, task_id: str, *, tree: bool = True) -> Recording:
    await reads.task_state(task_id)
    rows = [*await reads.db.fetch(f"{_TASKS} WHERE id = $1", task_id)]
    # Each task has at least three events, so such a tree need not be read to be refused.
    if tree and 3 * rows[0]["descendants"] > MAX_EVENTS:
        raise _too_large()
    if tree and rows[0]["descendants"]:
        rows += await reads.db.fetch(f"{_TASKS} WHERE id IN ({BELOW}) ORDER BY created_at", task_id)
    if sum(row["last_seq"] for row in rows) > MAX_EVENTS:
        raise _too_large()
    journals, approvals, ids = defaultdict(list), defaultdict(list), [row["id"] for row in rows]
    for row in await reads.db.fetch(_ENTRIES, ids):
        journals[row["task_id"]].append(_entry(row))
    for row in await reads.db.fetch(_APPROVALS, ids):
        approvals[row["task_id"]].append(approval_view(row))
    return Recording(tasks=[_task(row, journals[row["id"]], approvals[row["id"]]) for row in rows])


def _too_large() -> TooLarge:
    return TooLarge(f"The job has over {MAX_EVENTS:,} events. Take one of its children.")


def _task(row: Row, journal: list[RecordedEntry], approvals: list[Approval]) -> RecordedTask:
    task, spec = task_view(row), read_spec(row["spec"])
    if task.pause:  # Whoever has the token can resume the task.
        pause = task.pause.model_copy(update={"resume_token": None})
        task = task.model_copy(update={"pause": pause})
    return RecordedTask(
        task=task,
        tenant_id=row["tenant_id"],
        planner=spec.planner,
        has_own_planner=spec.own_planner,
        model=spec.model,
        visibility=list(spec.visibility),
        scopes=None if spec.scopes is None else sorted(spec.scopes),
        may_spawn=spec.may_spawn,
        confirmed=spec.confirmed,
        is_fork=spec.is_fork,
        is_workflow=spec.is_workflow,
        retries=row["retries"],
        briefing=Input.model_validate_json(row["input"]).briefing,
        journal=journal,
        approvals=approvals,
    )


def _entry(row: Row) -> RecordedEntry:
    return RecordedEntry(
        id=row["seq"],
        type=row["type"],
        step=row["key"],
        identity=str(from_json(row["identity"])),
        reads=row["reads"],
        data=from_json(row["data"]),
    )
