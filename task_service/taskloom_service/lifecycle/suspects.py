"""Finding the task that kills its workers, while those that died beside it go on.

A task that has lost two workers in a row is a suspect until its next step. A worker runs suspects
side by side only if they were lost in the same work, and fewer of them with each further loss.
"""

import math

from taskloom_planner.journal.records import ModelReplied, ToolFinished, read_record
from taskloom_service.db.json_columns import read_spec
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.states import in_state
from taskloom_service.db.unit import Unit

SUSPECT_AFTER_LOSSES = 2
FAIL_AFTER_LOSSES = 5
_AT_ONCE = {2: math.inf, 3: 8}
"""By losses. After more it runs alone, so a task fails only for what it has done itself."""

_RUNNING = f"""SELECT losses, spec FROM tasks WHERE {in_state("running")} AND worker_id = $1
               AND losses >= {SUSPECT_AFTER_LOSSES} LIMIT {_AT_ONCE[3]}"""
_LATEST_STEPS = """SELECT type, CASE WHEN type = $2 THEN data END AS data FROM journal
                   WHERE task_id = $1 AND type IN ($2, $3) ORDER BY seq DESC LIMIT 200"""


def is_suspect(task: TaskRow) -> bool:
    return task.losses >= SUSPECT_AFTER_LOSSES


async def note_work(unit: Unit, task: TaskRow) -> None:
    """Call this when a suspect has lost its worker."""
    task.spec = task.spec.model_copy(update={"lost_in": task.tool or await _tools_due(unit, task)})


async def must_wait(unit: Unit, task: TaskRow, worker_id: str) -> bool:
    if not is_suspect(task):
        return False
    others = await unit.fetch(_RUNNING, worker_id)
    kinds = {(row["losses"], read_spec(row["spec"]).lost_in) for row in others}
    are_alike = kinds <= {(task.losses, task.spec.lost_in)}
    return not are_alike or len(others) >= _AT_ONCE.get(task.losses, 1)


async def _tools_due(unit: Unit, task: TaskRow) -> str | None:
    """The tools of the latest reply, unless all its calls have finished."""
    rows = await unit.fetch(_LATEST_STEPS, task.id, ModelReplied.type, ToolFinished.type)
    for finished, row in enumerate(rows):
        if row["data"] and isinstance(reply := read_record(row["type"], row["data"]), ModelReplied):
            names = sorted({call.name[:64] for call in reply.tool_calls})
            return " ".join(names[:8]) if finished < len(reply.tool_calls) else None
    return None
