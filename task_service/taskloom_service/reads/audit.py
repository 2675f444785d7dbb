"""A tenant's audit."""

from pydantic_core import from_json

from taskloom_contract.access import AuditEntry, AuditFilter
from taskloom_contract.resources import Page
from taskloom_service.db.database import Row
from taskloom_service.reads.paging import Filter, PageRequest, page
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.views import moment


async def entries(reads: Reads, wanted: AuditFilter, paging: PageRequest) -> Page[AuditEntry]:
    found = (
        Filter(reads.tenant_id)
        .where("actor = ?", wanted.actor)
        .where("task_id = ?", wanted.task_id)
        .where("action = ?", wanted.action)
        .where("created_at < ?", wanted.before and wanted.before.timestamp())
    )
    return await page(reads.db, "SELECT * FROM audit", found, paging, _view)


def _view(row: Row) -> AuditEntry:
    return AuditEntry(**{**row, "details": from_json(row["details"])}, at=moment(row["created_at"]))
