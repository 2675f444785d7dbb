"""A tenant's audit."""

from pydantic_core import from_json

from taskloom_contract.access import AuditEntry, AuditFilter
from taskloom_contract.errors import InvalidRequest
from taskloom_contract.resources import Page
from taskloom_service.db.database import Row
from taskloom_service.reads.paging import Filter, PageRequest, page
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.views import moment

_ACTIONS = {
    "task": "submit change pause resume steer stop cancel retry fork answer",
    "approval": "approve deny",
    "patch": "apply reject",
    "bulk": "retry cancel pause resume stop",
    "schedule": "create pause resume delete",
    "signal": "send delete",
    "artifact": "upload delete",
    "webhook": "redeliver",
    "memory": "add delete clean_up",
    "models": "check",
    "caps": "set reset",
    "key": "create revoke",
    "user": "erase",
    "session": "erase",
}


async def entries(reads: Reads, wanted: AuditFilter, paging: PageRequest) -> Page[AuditEntry]:
    found = (
        Filter(reads.tenant_id)
        .where("actor = ?", wanted.actor)
        .where("task_id = ?", wanted.task_id)
        .where("action = ANY(?)", wanted.action and _actions(wanted.action))
        .where("created_at < ?", wanted.before and wanted.before.timestamp())
    )
    return await page(reads.db, "SELECT * FROM audit", found, paging, _view)


def _actions(wanted: str) -> list[str]:
    """A misspelt one must not look as if nobody had done it."""
    noun, _, verb = wanted.partition(".")
    verbs = _ACTIONS.get(noun, "").split()
    if found := [f"{noun}.{each}" for each in verbs if verb in ("", each)]:
        return found
    known = ", ".join([f"{noun}.{each}" for each in verbs] or _ACTIONS)
    raise InvalidRequest(f"There is no action {wanted!r}. Use one of: {known}.")


def _view(row: Row) -> AuditEntry:
    return AuditEntry(**{**row, "details": from_json(row["details"])}, at=moment(row["created_at"]))
