"""Which artifacts a task may read, and noting those that it is given."""

from collections.abc import Sequence
from typing import NamedTuple

from taskloom_contract.errors import NotFound
from taskloom_contract.resources import Artifact
from taskloom_service.db.database import Row
from taskloom_service.db.journal import Fetching
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit

# A result that is held for a person hides its artifacts from all but the tasks that made it.
_VISIBLE = """ AND (gate_id IS NULL OR gate_id = ANY($4)) AND (
    session_id = $3 OR ($5 AND task_id IS NULL)
    OR EXISTS (SELECT 1 FROM task_files WHERE artifact_id = artifacts.id AND session_id = $3)
    OR (session_id IS NULL AND EXISTS (
        SELECT 1 FROM tasks WHERE tasks.id = artifacts.task_id AND tasks.session_id = $3)))"""


class Reader(NamedTuple):
    """With no session it is a caller, who may name any of the tenant's artifacts."""

    tenant_id: str
    session_id: str | None = None
    lineage: Sequence[str] = ()
    is_workflow: bool = False
    """Its code may name any upload, such as one whose id is in its input."""

    @classmethod
    def of(cls, task: TaskRow) -> "Reader":
        spec = task.spec
        return cls(task.tenant_id, task.session_id, [task.id, *spec.payers], spec.is_workflow)


async def find_rows(db: Fetching, reader: Reader, ids: Sequence[str], more: str = "") -> list[Row]:
    """In the order of `ids`, and with `more` columns. Raises `NotFound`."""
    columns = ", ".join(filter(None, ("id, name, type, size", more)))
    sql = f"SELECT {columns} FROM artifacts WHERE id = ANY($1) AND tenant_id || '' = $2"
    args: list[object] = [[each for each in ids if each.isprintable()], reader.tenant_id]
    if reader.session_id is not None:
        sql += _VISIBLE
        args += reader.session_id, list(reader.lineage), reader.is_workflow
    found = {row["id"]: row for row in await db.fetch(sql, *args)} if ids else {}
    if missing := [each for each in ids if each not in found]:
        where = "There is" if reader.session_id is None else "This session has"
        raise NotFound(f"{where} no artifact {missing[0][:100]!r}. Check the id.")
    return [found[each] for each in ids]


async def find(db: Fetching, reader: Reader, ids: Sequence[str]) -> tuple[Artifact, ...]:
    return tuple(Artifact(**row) for row in await find_rows(db, reader, ids))


def link(unit: Unit, task: TaskRow, files: Sequence[Artifact]) -> None:
    """Its session may now read them, and retention keeps them for as long as the task."""
    for artifact_id in {file.id for file in files}:
        unit.insert(
            "task_files",
            if_new=True,
            task_id=task.id,
            artifact_id=artifact_id,
            tenant_id=task.tenant_id,
            session_id=task.session_id,
        )
