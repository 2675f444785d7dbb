"""Reading the backlog. It has one lane for each queue, tenant, agent and tool."""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from taskloom_service.db.database import Database, Row

FEW_TENANTS = 32

_ORDER = "precedence, rank, created_at"
_FIRST_AFTER = f"""(SELECT id FROM tasks WHERE state = 'ready' AND lane > {{}} AND lane < $2
                    ORDER BY lane, {_ORDER} LIMIT 1)"""
# Steps through the index from lane to lane, however long they are, and never stops within a tenant.
_HEADS = f"""
    WITH RECURSIVE heads (id, lane, tenant_id, {_ORDER}, number) AS (
        SELECT id, lane, tenant_id, {_ORDER}, 1 FROM tasks WHERE id = {_FIRST_AFTER.format("$1")}
        UNION ALL
        SELECT t.id, t.lane, t.tenant_id, t.precedence, t.rank, t.created_at,
               number + CASE WHEN t.tenant_id = heads.tenant_id THEN 0 ELSE 1 END
        FROM heads CROSS JOIN tasks t
        WHERE t.id = {_FIRST_AFTER.format("heads.lane")} AND number <= $3)
    SELECT heads.*, (SELECT 1 FROM tasks WHERE state = 'ready' AND lane = heads.lane
                     ORDER BY {_ORDER} LIMIT 1 OFFSET 1) AS has_more
    FROM heads"""
_FRONT = (
    f"SELECT id, {_ORDER} FROM tasks WHERE state = 'ready' AND lane = $1 ORDER BY {_ORDER} LIMIT $2"
)

_LAST = "\x7f"
"""Sorts after every name."""

Read = Callable[..., Awaitable[Sequence[Row]]]


class Lane(NamedTuple):
    queue: str
    tenant_id: str
    agent: str
    tool: str


class Front:
    """The most urgent tasks of one lane."""

    def __init__(self, head: Row) -> None:
        self.lane = Lane(*head["lane"].split(" "))
        self.tasks = deque([head])
        self._has_more = bool(head["has_more"])
        self._taken: set[str] = set()

    async def fill(self, read: Read, count: int) -> None:
        """If the tasks that were read have all been taken, read up to this many more."""
        if self._has_more and not self.tasks:
            wanted = len(self._taken) + count
            rows = await read(_FRONT, " ".join(self.lane), wanted)
            self.tasks.extend(row for row in rows if row["id"] not in self._taken)
            self._has_more = len(rows) == wanted

    @property
    def urgency(self) -> tuple[int, float, float]:
        first = self.tasks[0]
        return first["precedence"], first["rank"], first["created_at"]

    def take(self) -> str:
        self._taken.add(task_id := self.tasks.popleft()["id"])
        return str(task_id)


class Backlog:
    """Shows a few tenants' lanes at a time, so that a look costs the same however many wait."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._last_shown: dict[str, str] = {}
        """The tenant after which each queue's next window begins."""

    async def whole(self) -> list[Front] | None:
        """All lanes, unless too many tenants have some."""
        fronts, is_cut = await self._read(FEW_TENANTS, "")
        return None if is_cut else fronts

    async def of_tenant(self, queue: str, tenant_id: str) -> list[Front]:
        return (await self._read(1, f"{queue} {tenant_id} "))[0]

    async def next_window(self, queue: str, tenants: int) -> list[Front]:
        """The lanes of the queue's next tenants, round and round."""
        after = self._last_shown.pop(queue, "")
        fronts, is_cut = await self._read(tenants, f"{queue} ", after)
        if after and (missing := tenants - len({front.lane.tenant_id for front in fronts})):
            more, is_cut = await self._read(missing, f"{queue} ")
            fronts += more
        if is_cut:
            self._last_shown[queue] = fronts[-1].lane.tenant_id
        return fronts

    async def _read(self, tenants: int, prefix: str, after: str = "") -> tuple[list[Front], bool]:
        start = f"{prefix}{after} {_LAST}" if after else prefix
        rows = await self._db.statement(_HEADS, start, prefix + _LAST, tenants)
        fronts = [Front(row) for row in rows if row["number"] <= tenants]
        return fronts, len(fronts) < len(rows)
