"""What waits for a person: approvals, pauses that want input, and held patches."""

from dataclasses import dataclass
from typing import Literal

from taskloom_contract.resources import Approval, Patch, Pause
from taskloom_service.db.database import Row
from taskloom_service.reads import task_lists, views
from taskloom_service.reads.paging import Filter
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.task_lists import Line

MAX_SHOWN = 50
MAX_COUNTED = 100

_HELD = "status = 'pending' AND merge_strategy = 'human_gated'"


@dataclass(frozen=True)
class PendingItem:
    id: str
    kind: Literal["approval", "input", "patch"]
    subject: Approval | Pause | Patch
    task: Line
    at: float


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
    found = [_question(row, task) for row in questions if (task := tasks.get(row["task_id"]))]
    found += [
        PendingItem(row["id"], "patch", views.patch_view(row), task, row["created_at"])
        for row in patches
        if (task := tasks.get(row["task_id"]))
    ]
    return sorted(found, key=lambda item: item.at)[:MAX_SHOWN]


def _question(row: Row, task: Line) -> PendingItem:
    if row["token"]:
        return PendingItem(row["id"], "input", views.pause_view(row), task, row["created_at"])
    return PendingItem(row["id"], "approval", views.approval_view(row), task, row["created_at"])
