"""An erasure, from the request to its end. It is stored first, so it outlives any process."""

import time
from typing import Literal

import structlog
from pydantic_core import from_json

from taskloom_contract.access import Erasure
from taskloom_contract.errors import TaskloomError
from taskloom_service.commands.acting import Acting
from taskloom_service.db.database import Row, as_json
from taskloom_service.db.leases import take_due
from taskloom_service.erasure import rest, tasks
from taskloom_service.erasure.subject import Subject
from taskloom_service.reads.queries import Reads, not_found
from taskloom_service.reads.views import moment
from taskloom_service.service import Service

log = structlog.get_logger()

_STORE = """
    INSERT INTO erasures (id, tenant_id, kind, subject, through, tasks, next_at, created_at)
    VALUES ($1, $2, $3, $4, now_s(), 0, now_s() + $5, now_s()) RETURNING *"""
_PUT_OFF = """
    UPDATE erasures SET tasks = tasks + $2, error = $3, next_at = now_s() + $4
    WHERE id = $1 AND next_at IS NOT NULL"""
_END = """
    UPDATE erasures SET tasks = tasks + $2, subject = NULL, error = NULL, next_at = NULL
    WHERE id = $1"""


async def erase(acting: Acting, kind: Literal["user_id", "session_id"], value: str) -> Erasure:
    """It does what it can at once, and leaves the rest to the workers."""
    service, action = acting.service, acting.action(f"{kind.removesuffix('_id')}.erase", value)
    row = action.id, acting.caller.tenant_id, kind, value, float(service.settings.lease_s)
    async with service.store.db.transaction() as tx:
        is_new = await action.store(tx, erasure_id=action.id)
        stored = await tx.fetch(_STORE, *row) if is_new else ()
    for erasure in stored:
        await _go_on(service, erasure)
    return await get(acting.reads, action.id)


async def get(reads: Reads, erasure_id: str) -> Erasure:
    sql = "SELECT * FROM erasures WHERE id = $1 AND tenant_id = $2"
    for row in await reads.db.fetch(sql, erasure_id, reads.tenant_id):
        return Erasure(
            id=row["id"],
            done=row["next_at"] is None,
            tasks=row["tasks"],
            error=row["error"] and from_json(row["error"]),
            created_at=moment(row["created_at"]),
        )
    raise not_found("erasure", erasure_id)


async def carry_on(service: Service) -> None:
    """A chore: it goes on with the erasures that are due."""
    while erasure := await take_due(service.store.db, "erasures", service.settings.lease_s):
        await _go_on(service, erasure)


async def _go_on(service: Service, erasure: Row) -> None:
    """Erase for at most a third of a lease, and store when to go on."""
    subject = Subject(erasure["tenant_id"], erasure["kind"], erasure["subject"], erasure["through"])
    lease_s = service.settings.lease_s
    until = time.monotonic() + min(lease_s / 3, 2)
    removed, error, pause_s, is_done = 0, None, 0.0, False
    try:
        await rest.remove_schedules(service, subject)
        await tasks.include_forks(service, subject)
        had_open = await tasks.cancel(service, subject)
        while not (pause_s or is_done) and time.monotonic() < until:
            some = await tasks.remove_some(service, subject, but_cancelled=had_open)
            removed += some or 0
            if some is None:
                await rest.remove(service, subject)
                is_done = not had_open
                # Cancelled tasks go in a later pass, so that their workers have stopped, any memory
                # has been written, and Celery has been told.
                pause_s = max(min(lease_s / 3, 5), 1)
            elif some == 0:
                pause_s = 1
    except TaskloomError as fault:
        log.warning("erasure.held_up", erasure_id=erasure["id"], cause=fault.message)
        error, pause_s = fault, lease_s
    async with service.store.db.transaction() as tx:
        if is_done:
            await tx.execute(_END, erasure["id"], removed)
        else:
            said = error and as_json(error.message)
            await tx.execute(_PUT_OFF, erasure["id"], removed, said, float(pause_s))
