"""A tenant's schedules."""

from pydantic_core import from_json

from taskloom_contract.errors import NotFound
from taskloom_contract.resources import Page, Schedule
from taskloom_service.db.database import Row
from taskloom_service.reads.paging import Filter, PageRequest, page
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.views import maybe_moment

# Retention may have removed the last task.
_SELECT = """
    SELECT id, name, cron, timezone, overlap, job, paused, next_at, created_at,
           (SELECT id FROM tasks WHERE tasks.id = last_task_id) AS kept_task_id
    FROM schedules"""


async def listed(reads: Reads, paging: PageRequest) -> Page[Schedule]:
    return await page(reads.db, _SELECT, Filter(reads.tenant_id), paging, _view)


async def named(reads: Reads, name: str) -> Schedule:
    sql = f"{_SELECT} WHERE tenant_id = $1 AND name = $2"
    for row in await reads.db.fetch(sql, reads.tenant_id, name):
        return _view(row)
    raise no_such_schedule(name)


def no_such_schedule(name: str) -> NotFound:
    return NotFound(f"There is no schedule {name!r}. `taskloom schedules list` shows them.")


def _view(row: Row) -> Schedule:
    return Schedule(
        id=row["id"],
        name=row["name"],
        cron=row["cron"],
        timezone=row["timezone"],
        overlap=row["overlap"],
        job=from_json(row["job"]),
        paused=row["paused"],
        next_at=maybe_moment(row["next_at"]),
        last_task_id=row["kept_task_id"],
    )
