"""Tasks as lines of a list or a tree. These leave the large columns unread."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from taskloom_contract.listing import TaskFilter
from taskloom_contract.resources import Page, Resource, Status, Usage
from taskloom_service.db.database import Row
from taskloom_service.db.json_columns import Spec, read_spec
from taskloom_service.db.states import status_of
from taskloom_service.reads import task_search
from taskloom_service.reads.paging import PageRequest
from taskloom_service.reads.queries import Reads, not_found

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


async def specs(reads: Reads, task_ids: list[str]) -> dict[str, Spec]:
    sql = "SELECT id, spec FROM tasks WHERE id = ANY($1)"
    rows = await reads.db.fetch(sql, task_ids) if task_ids else ()
    return {row["id"]: read_spec(row["spec"]) for row in rows}


async def find(reads: Reads, wanted: TaskFilter, paging: PageRequest) -> Page[Line]:
    """A whole id finds its task, however old that is."""
    if wanted.q and (exact := await lines(reads, [wanted.q])):
        return Page(items=exact)
    return await task_search.find(reads.db, reads.tenant_id, wanted, paging, _SELECT, _line)


async def forks(reads: Reads, task_id: str, session_id: str) -> list[Line]:
    """The task's forks and follow-up turns, among the next `MAX_TREE` jobs of its session."""
    rows = await reads.db.fetch(
        f"""SELECT id FROM (
                SELECT id, spec FROM tasks WHERE session_id = $1 AND tenant_id = $2 AND id = root_id
                AND created_at > (SELECT created_at FROM tasks WHERE id = $3)
                ORDER BY created_at LIMIT {MAX_TREE}) later
            WHERE json_extract_path_text(spec, 'origin_id') = $3""",
        session_id,
        reads.tenant_id,
        task_id,
    )
    return sorted(await lines(reads, [row["id"] for row in rows]), key=lambda each: each.created_at)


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


def _line(row: Row) -> Line:
    usages = {name: Usage.model_validate_json(row[name]) for name in ("usage", "tree_usage")}
    return Line.model_validate({**row, **usages, "status": status_of(row["state"])})
