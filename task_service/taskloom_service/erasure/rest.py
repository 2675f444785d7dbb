"""What is stored of a subject apart from its tasks."""

from pydantic_core import from_json

from taskloom_service.auth.callers import END_USER
from taskloom_service.db.database import Transaction, as_json
from taskloom_service.erasure.subject import Subject
from taskloom_service.files.store import SCHEDULE_HAS_IT, loosen
from taskloom_service.service import Service
from taskloom_service.spending import sums

ERASED_ACTOR = "erased user"

_BATCH = 2000

# An upload that another job or a schedule was given too is not theirs alone.
_REMOVE_UPLOADS = f"""
    DELETE FROM artifacts WHERE id = ANY($1) AND task_id IS NULL
    AND NOT EXISTS (SELECT 1 FROM task_files WHERE artifact_id = artifacts.id)
    AND NOT EXISTS (SELECT 1 FROM schedules WHERE {SCHEDULE_HAS_IT})
    RETURNING location"""
_BULK_ACTIONS = """
    SELECT id, caller FROM bulk_actions WHERE tenant_id = $1
    AND json_extract_path_text(caller, 'actor') = $2
    AND json_extract_path_text(caller, 'via') IS NOT NULL"""
_SCHEDULES = """
    UPDATE schedules SET actor = $3 WHERE tenant_id = $1 AND actor = $2
    AND NOT EXISTS (SELECT 1 FROM api_keys WHERE tenant_id = $1 AND name = $2)"""


async def remove_schedules(service: Service, subject: Subject) -> None:
    sql = f"""DELETE FROM schedules WHERE tenant_id = $1 AND created_at <= $3
              AND json_extract_path_text(job, '{subject.kind}') = $2 RETURNING job"""
    async with service.store.db.transaction() as tx:
        gone = await tx.fetch(sql, *subject.args, subject.through)
        jobs = [from_json(row["job"]) for row in gone]
        await remove_uploads(tx, [file for job in jobs for file in job.get("files", ())])


async def remove_uploads(tx: Transaction, artifact_ids: list[str]) -> None:
    if artifact_ids:
        await loosen(tx, await tx.fetch(_REMOVE_UPLOADS, list(set(artifact_ids))))


async def remove(service: Service, subject: Subject) -> None:
    """Once its tasks are gone, so that nothing writes more."""
    await _until_none(service, f"DELETE FROM summaries WHERE {subject.where}", *subject.args)
    # The first release's cache entries name no owner, so they all go.
    theirs = f"""SELECT key FROM cache
                 WHERE tenant_id = $1 AND ({subject.kind} = $2 OR session_id IS NULL)"""
    await _until_none(
        service,
        f"DELETE FROM cache WHERE tenant_id = $1 AND key IN ({theirs} LIMIT {_BATCH})",
        *subject.args,
    )
    await forget_memories(service, subject.tenant_id, subject.kind, [subject.value])
    if subject.kind == "user_id":
        await sums.forget_user(service.store, *subject.args)
        await _forget_actor(service, subject)
    await service.files.remove_loose()


async def forget_memories(service: Service, tenant_id: str, fact: str, values: list[str]) -> None:
    for agent in service.catalog.with_models:
        if agent.vector_memory:
            await agent.vector_memory.store.forget_all(tenant_id, fact, values)


async def _forget_actor(service: Service, user: Subject) -> None:
    """A key's own name stays, or an erasure could hide who has decided."""
    await _until_none(
        service,
        "UPDATE audit SET actor = $3 WHERE id IN (SELECT id FROM audit WHERE tenant_id = $1 "
        f"AND actor = ANY($2) AND actor <> $3 AND via IS NOT NULL LIMIT {_BATCH})",
        user.tenant_id,
        [user.value, END_USER + user.value],
        ERASED_ACTOR,
    )
    async with service.store.db.transaction() as tx:
        await tx.execute(_SCHEDULES, *user.args, ERASED_ACTOR)
        for bulk in await tx.fetch(_BULK_ACTIONS, *user.args):
            caller = as_json(from_json(bulk["caller"]) | {"actor": ERASED_ACTOR})
            sql = "UPDATE bulk_actions SET caller = $2 WHERE id = $1"
            await tx.execute(sql, bulk["id"], caller)


async def _until_none(service: Service, sql: str, *args: object) -> None:
    while True:
        async with service.store.db.transaction() as tx:
            if len(await tx.fetch(f"{sql} RETURNING 1", *args)) < _BATCH:
                return
