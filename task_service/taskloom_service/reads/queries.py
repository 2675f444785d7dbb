"""The API's resources. `Reads` sees one tenant, and another tenant's ids are not found."""

import re
from dataclasses import dataclass

from taskloom_contract.errors import NotFound
from taskloom_contract.listing import TaskFilter
from taskloom_contract.resources import (
    Approval,
    ApprovalStatus,
    Artifact,
    Delivery,
    DeliveryStatus,
    Event,
    Page,
    Patch,
    PatchStatus,
    Session,
    SessionInfo,
    Signal,
    SignalStatus,
    Task,
)
from taskloom_planner.journal.halts import Control
from taskloom_planner.journal.records import MapCollected, MapListed
from taskloom_service.db.database import Queries, Row
from taskloom_service.db.json_columns import Spec, read_spec
from taskloom_service.db.states import State
from taskloom_service.reads import task_search, views
from taskloom_service.reads.paging import Filter, PageRequest, bad_cursor, page

MAX_SESSION_ITEMS = 5000
MAX_SEQ = 2**31 - 1

# A map's items and results are in its children too, and would make its events large.
WITHOUT_DATA = (MapCollected.type, MapListed.type)
_SHOWN_DATA = f"CASE WHEN type IN {WITHOUT_DATA} THEN '{{}}' ELSE CAST(data AS TEXT) END"


@dataclass(frozen=True)
class TaskState:
    """Where a task stands, in more detail than its resource has, and much cheaper to read."""

    session_id: str
    state: State
    control: Control | None
    last_seq: int
    spec: Spec


@dataclass(frozen=True)
class Reads:
    db: Queries
    tenant_id: str

    async def task(self, task_id: str) -> Task:
        return views.task_view(await self._row(views.SELECT_TASKS, "task", task_id))

    async def task_state(self, task_id: str) -> TaskState:
        select = "SELECT session_id, state, control, last_seq, spec FROM tasks"
        row = await self._row(select, "task", task_id)
        return TaskState(
            row["session_id"], row["state"], row["control"], row["last_seq"], read_spec(row["spec"])
        )

    async def tasks(self, paging: PageRequest, wanted: TaskFilter) -> Page[Task]:
        select, view = views.SELECT_TASKS, views.task_view
        return await task_search.find(self.db, self.tenant_id, wanted, paging, select, view)

    async def journal(self, task_id: str, paging: PageRequest) -> Page[Event]:
        """Oldest first. The cursor is the id of the last event seen."""
        if not re.fullmatch("[0-9]{1,9}", paging.cursor or "0"):
            raise bad_cursor()
        await self.task_state(task_id)
        events = await self.events(task_id, int(paging.cursor or 0), paging.limit + 1)
        shown = events[: paging.limit]
        more = len(events) > paging.limit
        return Page(items=shown, next_cursor=str(shown[-1].id) if more else None)

    async def events(self, task_id: str, after: int, limit: int) -> list[Event]:
        rows = await self.db.fetch(
            f"SELECT task_id, seq, type, key, at, {_SHOWN_DATA} AS data FROM journal "
            "WHERE task_id = $1 AND tenant_id = $2 AND seq > $3 "
            "ORDER BY seq LIMIT $4",
            task_id,
            self.tenant_id,
            after,
            limit,
        )
        return [views.event_view(row) for row in rows]

    async def event_lengths(self, task_id: str, after: int, limit: int) -> list[int]:
        """Of the data of the same `events`, in characters."""
        rows = await self.db.fetch(
            f"SELECT length({_SHOWN_DATA}) AS chars FROM journal "
            "WHERE task_id = $1 AND tenant_id = $2 AND seq > $3 ORDER BY seq LIMIT $4",
            task_id,
            self.tenant_id,
            after,
            limit,
        )
        return [row["chars"] for row in rows]

    async def session(self, session_id: str) -> Session:
        """With its latest `MAX_SESSION_ITEMS` turns and results."""
        scope, args = "session_id = $1 AND tenant_id = $2", (session_id, self.tenant_id)
        if not await self.db.fetch(f"SELECT 1 FROM tasks WHERE {scope} LIMIT 1", *args):
            raise NotFound(f"There is no session {session_id!r}. A task's submission starts one.")
        turns = await self.db.fetch(
            f"{views.SELECT_TASKS} WHERE {scope} AND is_turn "
            f"ORDER BY created_at DESC LIMIT {MAX_SESSION_ITEMS}",
            *args,
        )
        results = await self.db.fetch(
            f"{views.SELECT_PATCHES} WHERE {scope} AND owner_id = '' AND status = 'applied' "
            f"ORDER BY decided_at DESC LIMIT {MAX_SESSION_ITEMS}",
            *args,
        )
        return Session(
            id=session_id,
            results=[views.patch_view(row) for row in reversed(results)],
            turns=[views.task_view(row) for row in reversed(turns)],
        )

    async def sessions(self, paging: PageRequest) -> Page[SessionInfo]:
        """By their latest job."""
        latest = Filter(self.tenant_id).where(
            """parent_id IS NULL AND NOT EXISTS (
                SELECT 1 FROM tasks later
                WHERE later.session_id = tasks.session_id AND later.tenant_id = tasks.tenant_id
                  AND later.parent_id IS NULL AND later.created_at > tasks.created_at)"""
        )

        def view(row: Row) -> SessionInfo:
            return SessionInfo(id=row["session_id"], latest=views.task_view(row))

        return await page(self.db, views.SELECT_TASKS, latest, paging, view)

    async def patch(self, patch_id: str) -> Patch:
        return views.patch_view(await self._row(views.SELECT_PATCHES, "patch", patch_id))

    async def patches(
        self,
        paging: PageRequest,
        *,
        session_id: str | None = None,
        task_id: str | None = None,
        status: PatchStatus | None = None,
    ) -> Page[Patch]:
        found = (
            Filter(self.tenant_id)
            .where("session_id = ?", session_id)
            .where("task_id = ?", task_id)
            .where("status = ?", status)
            .where("status = 'pending'", status == "pending" or None)  # For its partial index.
        )
        return await page(self.db, views.SELECT_PATCHES, found, paging, views.patch_view)

    async def approval(self, approval_id: str) -> Approval:
        select = "SELECT * FROM (SELECT * FROM questions WHERE token IS NULL) approvals"
        return views.approval_view(await self._row(select, "approval", approval_id))

    async def approvals(
        self,
        paging: PageRequest,
        *,
        task_id: str | None = None,
        status: ApprovalStatus | None = None,
    ) -> Page[Approval]:
        """A root's `task_id` finds the approvals of its whole tree."""
        found = (
            Filter(self.tenant_id)
            .where("token IS NULL")
            .where("(task_id = ? OR root_id = ?)", task_id)
            .where("status = ?", status)
        )
        return await page(self.db, "SELECT * FROM questions", found, paging, views.approval_view)

    async def webhook(self, webhook_id: str) -> Delivery:
        return views.delivery_view(await self._row(views.SELECT_WEBHOOKS, "webhook", webhook_id))

    async def webhooks(
        self,
        paging: PageRequest,
        *,
        task_id: str | None = None,
        status: DeliveryStatus | None = None,
    ) -> Page[Delivery]:
        found = Filter(self.tenant_id).where("task_id = ?", task_id).where("status = ?", status)
        return await page(self.db, views.SELECT_WEBHOOKS, found, paging, views.delivery_view)

    async def artifacts(self, task_id: str) -> list[Artifact]:
        await self.task_state(task_id)
        return await views.artifacts_of(self.db, task_id)

    async def artifact(self, artifact_id: str) -> Row:
        """For `FileStore.read`."""
        return await self._row("SELECT * FROM artifacts", "artifact", artifact_id)

    async def signals(
        self,
        paging: PageRequest,
        *,
        name: str | None = None,
        task_id: str | None = None,
        status: SignalStatus | None = None,
    ) -> Page[Signal]:
        """`task_id` finds those that were sent to the task, and those that it has taken."""
        found = (
            Filter(self.tenant_id)
            .where("expires_at > now_s()")
            .where("name = ?", name)
            .where("(task_id = ? OR taken_by = ?)", task_id)
            .where(f"taken_by IS {'NOT NULL' if status == 'taken' else 'NULL'}", status)
        )
        return await page(self.db, "SELECT * FROM signals", found, paging, views.signal_view)

    async def session_artifacts(self, session_id: str, limit: int) -> list[Artifact]:
        """Newest first."""
        rows = await self.db.fetch(
            f"{views.SELECT_ARTIFACTS} WHERE session_id = $1 AND tenant_id = $2 "
            "ORDER BY created_at DESC LIMIT $3",
            session_id,
            self.tenant_id,
            limit,
        )
        return [Artifact(**row) for row in rows]

    async def _row(self, select: str, noun: str, row_id: str) -> Row:
        sql = f"{select} WHERE id = $1 AND tenant_id = $2"
        for row in await self.db.fetch(sql, row_id, self.tenant_id):
            return row
        raise not_found(noun, row_id)


async def tenant_of(db: Queries, task_id: str) -> str | None:
    """For an operator's commands, which name a task of any tenant."""
    rows = await db.fetch("SELECT tenant_id FROM tasks WHERE id = $1", task_id)
    return rows[0]["tenant_id"] if rows else None


def not_found(noun: str, row_id: str) -> NotFound:
    remedy = "Check the id and the API key."
    if noun == "task" and re.fullmatch("[0-9a-f]{8}", row_id):  # As the console's lists show it.
        remedy = "Give the whole id. A search of the tasks for these characters finds it."
    return NotFound(f"There is no {noun} {row_id!r}. {remedy}")
