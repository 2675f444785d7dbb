"""Tasks as lines of a list or a tree. These leave the large columns unread."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from taskloom_contract.resources import Resource, Status, Usage
from taskloom_service.db.database import Row
from taskloom_service.db.states import PENDING, in_state, status_of
from taskloom_service.reads.paging import Filter, PageRequest, page
from taskloom_service.reads.queries import Reads, containing, not_found

SEARCHED_TASKS = 20_000
MAX_TREE = 300

_SELECT = """
    SELECT id, state, agent, tool, title, parent_id, usage, tree_usage, descendants,
           created_at, started_at, ended_at, now_s() AS now
    FROM tasks"""


class Line(Resource):
    id: str
    status: Status
    agent: str
    tool: str | None
    title: str
    parent_id: str | None
    usage: Usage
    tree_usage: Usage
    descendants: int
    created_at: float
    started_at: float | None
    ended_at: float | None
    now: float

    @property
    def until(self) -> float:
        return self.ended_at or self.now


@dataclass(frozen=True)
class Search:
    q: str | None = None
    status: Status | None = None
    agent: str | None = None
    session_id: str | None = None
    root_id: str | None = None
    children: bool = False
    before: float | None = None


@dataclass(frozen=True)
class Found:
    lines: list[Line]
    next_cursor: str | None = None
    horizon: float | None = None
    """Older tasks than this have not been searched."""


@dataclass(frozen=True)
class Tree:
    branches: list[tuple[int, Line]]
    """Each with its depth, parents before their children."""
    is_whole: bool

    @property
    def start(self) -> float:
        return min(line.created_at for _, line in self.branches)

    @property
    def end(self) -> float:
        return max(line.until for _, line in self.branches)


async def line(reads: Reads, task_id: str) -> Line:
    for found in await lines(reads, [task_id]):
        return found
    raise not_found("task", task_id)


async def lines(reads: Reads, task_ids: list[str]) -> list[Line]:
    if not task_ids:
        return []
    # The tenant is checked here, or SQLite would walk the tenant's index and not the ids'.
    sql = f"{_SELECT.replace('SELECT', 'SELECT tenant_id,')} WHERE id = ANY($1)"
    rows = await reads.db.fetch(sql, task_ids)
    return [_line(row) for row in rows if row["tenant_id"] == reads.tenant_id]


async def find(reads: Reads, search: Search, paging: PageRequest) -> Found:
    """No index serves a text search, so it looks at `SEARCHED_TASKS` tasks at a time."""
    horizon = None
    if search.q:
        if exact := await lines(reads, [search.q]):
            return Found(exact)
        horizon = await _horizon(reads, search.before)
    everything = search.children or search.root_id
    found = (
        Filter(reads.tenant_id)
        .where("agent = ?", search.agent)
        .where("session_id = ?", search.session_id)
        .where("parent_id IS NOT NULL AND root_id = ?", search.root_id)
        .where("parent_id IS NULL", None if everything else True)
        .where("created_at < ?", search.before)
        .where("created_at >= ?", horizon)
        .where(
            r"lower(id || ' ' || title) LIKE lower(?) ESCAPE '\'", search.q and containing(search.q)
        )
    )
    states = PENDING if search.status == "pending" else [search.status] if search.status else []
    alternatives = [in_state(state) for state in states] or ["true"]
    shown = await page(reads.db, _SELECT, found, paging, _line, alternatives=alternatives)
    return Found(shown.items, shown.next_cursor, horizon)


async def tree(reads: Reads, root_id: str, lineage: list[str]) -> Tree:
    """The first `MAX_TREE` tasks under the root, and the tasks of `lineage` in any case."""
    rows = await reads.db.fetch(
        f"{_SELECT} WHERE root_id = $1 AND tenant_id = $3 AND parent_id IS NOT NULL "
        "ORDER BY created_at LIMIT $2",
        root_id,
        MAX_TREE + 1,
        reads.tenant_id,
    )
    members = {each.id: each for each in await lines(reads, lineage)}
    if root_id in members:
        members |= {row["id"]: _line(row) for row in rows[:MAX_TREE]}
    children: defaultdict[str | None, list[Line]] = defaultdict(list)
    for member in sorted(members.values(), key=lambda member: member.created_at):
        children[member.parent_id if member.parent_id in members else None].append(member)

    def descend(parent_id: str | None, depth: int) -> Iterator[tuple[int, Line]]:
        for child in children[parent_id]:
            yield depth, child
            yield from descend(child.id, depth + 1)

    return Tree(list(descend(None, 0)), len(rows) <= MAX_TREE)


async def _horizon(reads: Reads, before: float | None) -> float | None:
    newer = Filter(reads.tenant_id).where("created_at < ?", before)
    rows = await reads.db.fetch(
        f"SELECT created_at FROM tasks WHERE {' AND '.join(newer.conditions)} "
        f"ORDER BY created_at DESC LIMIT 1 OFFSET {SEARCHED_TASKS}",
        *newer.args,
    )
    return rows[0]["created_at"] if rows else None


def _line(row: Row) -> Line:
    usages = {name: Usage.model_validate_json(row[name]) for name in ("usage", "tree_usage")}
    return Line.model_validate({**row, **usages, "status": status_of(row["state"])})
