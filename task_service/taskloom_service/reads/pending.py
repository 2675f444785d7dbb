"""What waits for a person: approvals, pauses that want input, and held patches."""

from dataclasses import dataclass
from typing import Literal

from pydantic_core import from_json

from taskloom_contract.resources import Approval, Patch, Pause
from taskloom_service.db.database import Row
from taskloom_service.db.json_columns import Spec
from taskloom_service.reads import task_lists, views
from taskloom_service.reads.paging import Filter
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.task_lists import Line

Kind = Literal["approval", "input", "patch"]

MAX_SHOWN = 50
MAX_COUNTED = 100

_HELD = "status = 'pending' AND merge_strategy = 'human_gated'"


@dataclass(frozen=True)
class PendingItem:
    id: str
    kind: Kind
    subject: Approval | Pause | Patch
    task: Line
    at: float
    spec: Spec
    """The task's."""
    scopes: list[str]
    """Those that approving takes."""


async def count(reads: Reads) -> int:
    """Up to `MAX_COUNTED`."""
    few = f"AND tenant_id = $1 LIMIT {MAX_COUNTED}"
    [row] = await reads.db.fetch(
        f"""SELECT (SELECT count(*) FROM (SELECT 1 FROM questions WHERE status = 'pending' {few}) q)
                 + (SELECT count(*) FROM (SELECT 1 FROM patches WHERE {_HELD} {few}) p) AS items""",
        reads.tenant_id,
    )
    return min(int(row["items"]), MAX_COUNTED)


async def oldest(reads: Reads, root_id: str | None = None) -> list[PendingItem]:
    """Oldest first, so that a new one never moves the one that a person is about to decide."""
    asked = Filter(reads.tenant_id).where("status = 'pending'").where("root_id = ?", root_id)
    in_tree = "(SELECT root_id FROM tasks WHERE tasks.id = patches.task_id) = ?"
    held = Filter(reads.tenant_id).where(_HELD).where(in_tree, root_id)
    questions, patches = [
        await reads.db.fetch(
            f"{select} WHERE {' AND '.join(found.conditions)} "
            f"ORDER BY created_at LIMIT {MAX_SHOWN}",
            *found.args,
        )
        for select, found in (("SELECT * FROM questions", asked), (views.SELECT_PATCHES, held))
    ]
    task_ids = [row["task_id"] for row in (*questions, *patches)]
    tasks = {task.id: task for task in await task_lists.lines(reads, task_ids)}
    specs = await task_lists.specs(reads, task_ids)
    found = [
        PendingItem(
            row["id"], *_subject(row), task, row["created_at"], specs[task.id], _scopes(row)
        )
        for row in (*questions, *patches)
        if (task := tasks.get(row["task_id"])) and task.id in specs
    ]
    return sorted(found, key=lambda item: item.at)[:MAX_SHOWN]


def _subject(row: Row) -> tuple[Kind, Approval | Pause | Patch]:
    if "merge_strategy" in dict(row):
        return "patch", views.patch_view(row)
    if row["token"]:
        return "input", views.pause_view(row)
    return "approval", views.approval_view(row)


def _scopes(row: Row) -> list[str]:
    return list(from_json(dict(row).get("question", "{}")).get("scopes", ()))
