"""Ending and removing a subject's tasks, with all that is found through them."""

import asyncio
from collections.abc import Sequence
from functools import partial

from taskloom_service.db.database import Row, Transaction
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Prefetch
from taskloom_service.db.unit import Unit
from taskloom_service.erasure import rest
from taskloom_service.erasure.subject import Subject
from taskloom_service.ids import derived_id, lock_key
from taskloom_service.lifecycle import control, patches
from taskloom_service.scheduling.retention import ROWS_PER_BATCH, WEIGHT, remove_tasks
from taskloom_service.service import Service

_AT_ONCE = 200

_BY_TASK = (
    "DELETE FROM permit_queue WHERE task_id = ANY($1)",
    "DELETE FROM queued_model_calls WHERE task_id = ANY($1) AND state <> 'dropped'",
    # One that is with the provider stays until that has answered, so that it is cancelled there.
    "UPDATE queued_model_calls SET content = '', session_id = task_id WHERE task_id = ANY($1)",
)
_SIGNALS = "DELETE FROM signals WHERE tenant_id = $2 AND (task_id = ANY($1) OR taken_by = ANY($1))"


async def include_forks(service: Service, subject: Subject) -> None:
    """A fork or a follow-up turn that has come since the request has the old data in it.

    Its tree is given an earlier rank, which is what tells old from new.
    """
    new = f"SELECT id FROM tasks WHERE {subject.where} AND rank > $3"
    origin = "json_extract_path_text(spec, 'origin_id')"
    forks = f"{new} AND {origin} IS NOT NULL AND {origin} NOT IN ({new})"
    sql = f"UPDATE tasks SET rank = $3 WHERE {subject.where} AND root_id IN ({forks}) RETURNING 1"
    while True:
        async with service.store.db.transaction() as tx:
            if not await tx.fetch(sql, *subject.args, subject.through):
                return


async def cancel(service: Service, subject: Subject) -> bool:
    """Returns whether any had yet to end."""
    sql = (
        f"SELECT DISTINCT session_id FROM tasks WHERE {subject.where} AND unsettled AND rank <= $3"
    )
    found = await service.store.db.fetch(sql, *subject.args, subject.through)

    async def end_in(session_id: str) -> None:
        session = SessionKey(subject.tenant_id, session_id)
        ending = partial(end_tasks, session=session, subject=subject)
        await service.store.write(session, ending, Prefetch(session=True))

    for start in range(0, len(found), _AT_ONCE):
        some = found[start : start + _AT_ONCE]
        await asyncio.gather(*(end_in(row["session_id"]) for row in some))
    return bool(found)


async def end_tasks(unit: Unit, session: SessionKey, subject: Subject) -> None:
    theirs = [
        task
        for task in await unit.unsettled(session)
        if getattr(task, subject.kind) == subject.value and task.rank <= subject.through
    ]
    for task in sorted(theirs, key=lambda task: task.created_at):
        await control.cancel(unit, task)
    for task in theirs:
        if task.unsettled and (
            held := await patches.find(unit, task.tenant_id, derived_id("patch", task.id))
        ):
            await patches.decide(unit, held, apply=False)


async def remove_some(service: Service, subject: Subject, *, but_cancelled: bool) -> int | None:
    """How many it has removed, which may be none for now. `None` if there are no more.

    `but_cancelled` leaves those that had not ended when the erasure was asked for.
    """
    db = service.store.db
    # Newest first, so that no child is left without its parent.
    found = await db.fetch(
        f"SELECT id, session_id, {WEIGHT} FROM tasks WHERE {subject.where} AND rank <= $3 "
        f"{'AND ended_at <= $3' * but_cancelled} ORDER BY created_at DESC LIMIT {_AT_ONCE}",
        *subject.args,
        subject.through,
    )
    if not (some := _one_batch(found)):
        return None
    if subject.kind == "session_id":  # Older memories do not name their session.
        await rest.forget_memories(
            service, subject.tenant_id, "task_id", [row["id"] for row in some]
        )
    async with db.transaction() as tx:
        locks = {row["id"]: lock_key(subject.tenant_id, row["session_id"]) for row in some}
        _, held = await tx.lock(set(locks.values()))
        # One may have been retried.
        sql = "SELECT id FROM tasks WHERE id = ANY($1) AND NOT unsettled"
        doomed = [
            row["id"] for row in await tx.fetch(sql, [id for id in locks if locks[id] in held])
        ]
        await _remove(tx, subject.tenant_id, doomed)
    return len(doomed)


def _one_batch(tasks: Sequence[Row]) -> list[Row]:
    """As many as fit in one transaction, and at least the first."""
    room = ROWS_PER_BATCH
    return [task for at, task in enumerate(tasks) if (room := room - task["weight"]) >= 0 or not at]


async def _remove(tx: Transaction, tenant_id: str, task_ids: list[str]) -> None:
    given = await tx.fetch("SELECT artifact_id FROM task_files WHERE task_id = ANY($1)", task_ids)
    for sql in _BY_TASK:
        await tx.execute(sql, task_ids)
    await tx.execute(_SIGNALS, task_ids, tenant_id)
    await remove_tasks(tx, task_ids)
    await rest.remove_uploads(tx, [row["artifact_id"] for row in given])
