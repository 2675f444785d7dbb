"""A failed task's encrypted `tool_context`, kept for a while so that a retry can use it."""

from taskloom_contract.errors import Conflict
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit


async def keep(unit: Unit, task: TaskRow) -> None:
    """Call this when the task ends."""
    if task.retries:
        await forget(unit, task)  # A retry through the first release's API leaves the row.
    if task.state != "failed" or (secrets := (await unit.cold(task))["secrets"]) is None:
        return
    task.spec = task.spec.with_secrets(secrets)  # The first release does not mark its tasks.
    if keep_s := unit.keep_secrets_s:
        unit.insert(
            "kept_secrets",
            task_id=task.id,
            tenant_id=task.tenant_id,
            secrets=secrets,
            expires_at=unit.now + keep_s,
        )


async def find(unit: Unit, task: TaskRow) -> bytes | None:
    """The task's own secrets, or `None` if it had none. Raises if they have been erased."""
    secrets: bytes | None = (await unit.cold(task))["secrets"]
    if secrets is None and task.state == "failed":
        sql = "SELECT secrets FROM kept_secrets WHERE task_id = $1 AND expires_at > $2"
        secrets = next((row["secrets"] for row in await unit.fetch(sql, task.id, unit.now)), None)
    if secrets is None and task.spec.has_secrets:
        raise Conflict(
            "The task had a `tool_context`, which has been erased since it ended. Send "
            "`tool_context` again, or send an empty one to go on without.",
            code="tool_context_erased",
        )
    return secrets


async def forget(unit: Unit, task: TaskRow) -> None:
    await unit.execute("DELETE FROM kept_secrets WHERE task_id = $1", task.id)
