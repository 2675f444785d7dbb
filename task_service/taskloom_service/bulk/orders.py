"""Ordering a bulk action. It is fixed to the tasks that match at that moment."""

import time
from dataclasses import asdict

from pydantic_core import from_json

from taskloom_contract.errors import Conflict, TooLarge
from taskloom_contract.listing import BulkAction, NewBulkAction, TaskFilter
from taskloom_contract.resources import Page
from taskloom_service.commands.acting import Acting
from taskloom_service.db.database import Row, as_json
from taskloom_service.reads import task_search
from taskloom_service.reads.paging import Filter, PageRequest, page
from taskloom_service.reads.queries import Reads, not_found
from taskloom_service.reads.views import moment

MAX_TASKS = 250_000
BATCH = 100

_PAGE = 10_000
_MAX_PAGES = 50
_NO_USERS_TEXT = {
    "status", "agent", "parent_id", "root_id", "roots", "error_code",
    "created_after", "created_before",
}  # fmt: skip
"""The filters whose values may go into the audit."""

_STORE = """
    INSERT INTO bulk_actions (id, tenant_id, action, caller, matched, changed, skipped, next_batch,
                              next_at, created_at)
    VALUES ($1, $2, $3, $4, $5, 0, '{}', 0, CASE WHEN $5 > 0 THEN now_s() END, now_s())"""
_STORE_BATCH = "INSERT INTO bulk_batches (bulk_id, number, task_ids) VALUES ($1, $2, $3)"


class BulkOrders(Acting):
    async def order(self, new: NewBulkAction, expected: int | None = None) -> BulkAction:
        """`expected` is the count that a person has agreed to."""
        caller, db = self.caller, self.service.store.db
        action = self.action(f"bulk.{new.action}", new)
        if not new.dry_run and await action.is_done(db):
            return await get(self.reads, action.id)
        ids = await self._matching(new.filter)
        if new.dry_run:
            return BulkAction(
                id=action.id,
                action=new.action,
                matched=len(ids),
                status="dry_run",
                actor=caller.actor or "",
                created_at=moment(time.time()),
            )
        if expected not in (None, len(ids)):
            raise Conflict(
                f"The number of tasks that match has changed from {expected:,} to {len(ids):,}, so "
                "nothing was done. Reload the page."
            )
        given = new.filter.model_dump(mode="json", exclude_defaults=True)
        shown = {
            name: value if name in _NO_USERS_TEXT else "(not kept)" for name, value in given.items()
        }
        batches = (as_json(ids[at : at + BATCH]) for at in range(0, len(ids), BATCH))
        async with db.transaction() as tx:
            if await action.store(tx, bulk_id=action.id, matched=len(ids), filter=shown):
                who = as_json({**asdict(caller), "idempotency_key": None})
                await tx.execute(_STORE, action.id, caller.tenant_id, new.action, who, len(ids))
                await tx.execute_many(
                    _STORE_BATCH, [(action.id, *each) for each in enumerate(batches)]
                )
        return await get(self.reads, action.id)

    async def stop(self, bulk_id: str) -> BulkAction:
        """The batch that is under way is finished."""
        found = await get(self.reads, bulk_id)
        if refusal := self.caller.refusal_to_control([found.actor]):
            raise refusal
        async with self.service.store.db.transaction() as tx:
            sql = "UPDATE bulk_actions SET next_at = NULL WHERE id = $1 AND next_at IS NOT NULL"
            if await tx.fetch(f"{sql} RETURNING 1", bulk_id):
                await tx.execute("DELETE FROM bulk_batches WHERE bulk_id = $1", bulk_id)
                await self.action("bulk.stop", bulk_id).store(tx, bulk_id=bulk_id)
        return await get(self.reads, bulk_id)

    async def _matching(self, wanted: TaskFilter) -> list[str]:
        """Oldest first, so that retried turns keep their order."""
        own = None if self.caller.may("administer") else self.caller.actor
        ids: list[str] = []
        paging = PageRequest(_PAGE)
        for _ in range(_MAX_PAGES):
            found = await task_search.find_ids(
                self.reads.db, self.caller.tenant_id, wanted, paging, own
            )
            if len(ids := ids + found.items) > MAX_TASKS:
                raise TooLarge(f"The filter matches over {MAX_TASKS:,} tasks. Narrow it.")
            if found.next_cursor is None:
                return ids[::-1]
            paging = PageRequest(_PAGE, found.next_cursor)
        raise TooLarge(
            "The filter would search too many tasks. Narrow it, as with `created_after`."
        )


async def get(reads: Reads, bulk_id: str) -> BulkAction:
    sql = "SELECT * FROM bulk_actions WHERE id = $1 AND tenant_id = $2"
    for row in await reads.db.fetch(sql, bulk_id, reads.tenant_id):
        return _view(row)
    raise not_found("bulk action", bulk_id)


async def listed(reads: Reads, paging: PageRequest) -> Page[BulkAction]:
    return await page(
        reads.db, "SELECT * FROM bulk_actions", Filter(reads.tenant_id), paging, _view
    )


def _view(row: Row) -> BulkAction:
    because = from_json(row["skipped"])
    is_whole = row["changed"] + sum(because.values()) >= row["matched"]
    return BulkAction(
        id=row["id"],
        action=row["action"],
        matched=row["matched"],
        changed=row["changed"],
        skipped=sum(because.values()),
        skipped_because=because,
        status="done" if is_whole else "stopped" if row["next_at"] is None else "running",
        actor=from_json(row["caller"])["actor"],
        created_at=moment(row["created_at"]),
    )
