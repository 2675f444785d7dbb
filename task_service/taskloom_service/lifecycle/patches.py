"""A background task's result, on its way into the session."""

from pydantic_core import from_json

from taskloom_contract.errors import Conflict, InvalidRequest
from taskloom_contract.resources import PatchStatus, Result
from taskloom_contract.values import clip
from taskloom_planner.journal import records
from taskloom_service.db.database import Row, as_json
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.ids import derived_id
from taskloom_service.lifecycle import settling
from taskloom_service.lifecycle.outcomes import MAX_DIGEST_CHARS
from taskloom_service.lifecycle.transitions import hold_clocks
from taskloom_service.outbox.enqueue import enqueue_webhook


async def propose(unit: Unit, task: TaskRow, result: Result) -> bool:
    """Write the task's patch. False if it is held for a person, and the task so unsettled."""
    spec = task.spec
    owner_id = task.parent_id if spec.private else ""
    status: PatchStatus = "pending"
    if spec.merge_strategy == "append":
        status = "applied"
    elif spec.merge_strategy == "replace":
        status = await _replace(unit, task, owner_id or "")
    patch_id, now = derived_id("patch", task.id), unit.tick()
    content = {
        "digest": clip(result.answer, MAX_DIGEST_CHARS),
        "facts": result.output,
        "artifacts": result.artifacts,
    }
    unit.insert(
        "patches",
        id=patch_id,
        task_id=task.id,
        tenant_id=task.tenant_id,
        session_id=task.session_id,
        user_id=task.user_id,
        owner_id=owner_id,
        status=status,
        merge_strategy=spec.merge_strategy,
        merge_key=spec.merge_key,
        content=as_json(content),
        spawned_at=task.created_at,
        created_at=now,
        decided_at=None if status == "pending" else now,
    )
    if spec.merge_strategy != "human_gated":
        return True
    await hold_clocks(unit, task, 1)
    for above in await unit.find_all(spec.ancestors):
        if not above.ended:
            unit.log(above, records.PatchHeld(patch_id=patch_id, child_id=task.id))
    await enqueue_webhook(unit, task, "patch.held", patch_id)
    return False


async def decide(
    unit: Unit, patch: Row, *, apply: bool, digest: str | None = None, actor: str | None = None
) -> None:
    if digest and len(digest) > MAX_DIGEST_CHARS:
        raise InvalidRequest(
            f"The result has {len(digest):,} characters, and a patch holds {MAX_DIGEST_CHARS:,}. "
            "Shorten it."
        )
    status = "applied" if apply else "rejected"
    content = from_json(patch["content"])
    edited = digest is not None and digest != content["digest"]
    if patch["status"] != "pending":
        if patch["status"] == status and not edited:
            return
        raise Conflict(
            f"Patch {patch['id']} is already {patch['status']}, and that cannot be changed.",
            code="already_decided",
        )
    if edited and digest:
        # The facts would hand the model what the person has just taken out.
        content |= {"digest": digest, "facts": None}
    content |= {"decided_by": actor} if actor else {}
    await unit.execute(
        "UPDATE patches SET status = $2, content = $3, decided_at = $4 WHERE id = $1",
        patch["id"],
        status,
        as_json(content),
        unit.tick(),
    )
    [task] = await unit.find_all([patch["task_id"]])
    parent = await unit.find(task.parent_id) if task.parent_id else None
    if parent and not parent.ended:
        decided = records.PatchApplied if apply else records.PatchRejected
        unit.log(parent, decided(patch_id=patch["id"], child_id=task.id))
    if patch["merge_strategy"] == "human_gated":
        if apply:
            await unit.execute(
                "UPDATE artifacts SET gate_id = $4 "
                "WHERE session_id = $1 AND tenant_id = $2 AND gate_id = $3",
                task.session_id,
                task.tenant_id,
                task.id,
                parent.spec.gate_id if parent else None,
            )
        await hold_clocks(unit, task, -1)
        await settling.report(unit, task)


async def find(unit: Unit, tenant_id: str, patch_id: str) -> Row | None:
    sql = "SELECT * FROM patches WHERE id = $1 AND tenant_id = $2"
    return next(iter(await unit.fetch(sql, patch_id, tenant_id)), None)


async def _replace(unit: Unit, task: TaskRow, owner_id: str) -> PatchStatus:
    rivals = (
        "session_id = $1 AND tenant_id = $2 AND owner_id = $3 AND merge_key = $4 "
        "AND status = 'applied'"
    )
    key = (task.session_id, task.tenant_id, owner_id, task.spec.merge_key)
    newer = f"SELECT 1 FROM patches WHERE {rivals} AND spawned_at > $5"
    if await unit.fetch(newer, *key, task.created_at):
        return "superseded"
    await unit.execute(f"UPDATE patches SET status = 'superseded' WHERE {rivals}", *key)
    return "applied"
