"""What is stored of a subject apart from its tasks."""

from taskloom_service.auth.callers import END_USER
from taskloom_service.erasure.subject import Subject
from taskloom_service.service import Service
from taskloom_service.spending import sums

ERASED_ACTOR = "erased user"

_BATCH = 2000


async def remove_schedules(service: Service, subject: Subject) -> None:
    await _until_none(
        service,
        "DELETE FROM schedules WHERE id IN (SELECT id FROM schedules WHERE tenant_id = $1 "
        f"AND json_extract_path_text(job, '{subject.kind}') = $2 AND created_at <= $3 "
        f"LIMIT {_BATCH})",
        *subject.args,
        subject.through,
    )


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
        # A key's own name stays, or an erasure could hide who has decided.
        await _until_none(
            service,
            "UPDATE audit SET actor = $3 WHERE id IN (SELECT id FROM audit WHERE tenant_id = $1 "
            f"AND actor = ANY($2) AND actor <> $3 AND via IS NOT NULL LIMIT {_BATCH})",
            subject.tenant_id,
            [subject.value, END_USER + subject.value],
            ERASED_ACTOR,
        )
    await service.files.remove_loose()


async def forget_memories(service: Service, tenant_id: str, fact: str, values: list[str]) -> None:
    for agent in service.catalog.with_models:
        if agent.vector_memory:
            await agent.vector_memory.store.forget_all(tenant_id, fact, values)


async def _until_none(service: Service, sql: str, *args: object) -> None:
    while True:
        async with service.store.db.transaction() as tx:
            if len(await tx.fetch(f"{sql} RETURNING 1", *args)) < _BATCH:
                return
