"""Files that callers send."""

import re
from collections.abc import AsyncIterable, AsyncIterator

from taskloom_contract.errors import Conflict, InvalidRequest, Unavailable
from taskloom_contract.resources import Artifact
from taskloom_planner.files import kinds
from taskloom_service.auth.audit import Action
from taskloom_service.auth.callers import Caller
from taskloom_service.files.store import (
    SCHEDULE_HAS_IT,
    TAKE_LOOSE,
    checked_name,
    checked_type,
    loosen,
)
from taskloom_service.ids import new_id
from taskloom_service.reads.queries import not_found
from taskloom_service.service import Service

_CHARSET = re.compile(r';\s*charset="?([\w-]{1,30})', re.IGNORECASE | re.ASCII)
_STORE = """INSERT INTO artifacts (id, name, type, size, tenant_id, location, created_at)
            VALUES ($1, $2, $3, $4, $5, $6, now_s())"""
_USERS = f"""
    SELECT 'Task ' || tasks.id AS who FROM task_files JOIN tasks USING (session_id, tenant_id)
    WHERE artifact_id = $1 AND unsettled
    UNION ALL SELECT 'The schedule ' || schedules.name FROM schedules, artifacts
    WHERE artifacts.id = $1 AND {SCHEDULE_HAS_IT} LIMIT 1"""


async def upload(
    service: Service, caller: Caller, name: str, stated_type: str, chunks: AsyncIterable[bytes]
) -> Artifact:
    """The content goes to its store as it comes."""
    name, stated = checked_name(name), kinds.essence(stated_type)
    if stated.startswith("multipart/"):
        raise InvalidRequest(
            "Send the file itself as the body, and no form. With curl, use `--data-binary @FILE`."
        )
    checked_type(stated or kinds.UNKNOWN)
    head, size = b"", 0

    async def counted() -> AsyncIterator[bytes]:
        nonlocal head, size
        async for chunk in chunks:
            head, size = head + chunk[: kinds.HEAD_BYTES - len(head)], size + len(chunk)
            service.files.check_size(size, so_far=True)
            yield chunk
        if not size:
            raise InvalidRequest("The file is empty. Send its content as the request's body.")

    location = await service.files.put(caller.tenant_id, counted())
    kind = kinds.type_of(name, stated, head)
    if (charset := _CHARSET.search(stated_type)) and kinds.is_text(kind):
        kind += f"; charset={charset[1]}"
    artifact = Artifact(id=new_id(), name=name, type=kind, size=size)
    async with service.store.db.transaction() as tx:
        if not await tx.fetch(TAKE_LOOSE, location):
            raise Unavailable("The upload took so long that it was given up. Send it again.")
        await tx.execute(_STORE, artifact.id, name, kind, size, caller.tenant_id, location)
        await Action.plain(caller, "artifact.upload").store(tx, artifact_id=artifact.id, size=size)
    return artifact


async def delete(service: Service, caller: Caller, artifact_id: str) -> Artifact:
    tenant_id = caller.tenant_id
    async with service.store.db.transaction() as tx:
        sql = """SELECT id, name, type, size FROM artifacts
                 WHERE id = $1 AND tenant_id = $2 AND task_id IS NULL FOR UPDATE"""
        if not (found := await tx.fetch(sql, artifact_id, tenant_id)):
            raise not_found("upload", artifact_id)
        for user in await tx.fetch(_USERS, artifact_id):
            raise Conflict(
                f"{user['who']} may still need this upload. Delete it once that has ended.",
                code="artifact_in_use",
            )
        gone = await tx.fetch("DELETE FROM artifacts WHERE id = $1 RETURNING location", artifact_id)
        await loosen(tx, gone)
        await Action.plain(caller, "artifact.delete").store(tx, artifact_id=artifact_id)
    return Artifact(**found[0])
