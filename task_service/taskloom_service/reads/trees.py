"""What a task's descendants have done, for its page. Each looks at the first `MAX_TREE` of them."""

from taskloom_contract.resources import Artifact
from taskloom_planner.journal.records import TaskRecovered
from taskloom_service.reads import views
from taskloom_service.reads.queries import Reads
from taskloom_service.reads.task_lists import Tree

MAX_FILES = 100


def descendants(tree: Tree, task_id: str) -> list[str]:
    found = [task_id]
    for _, line in tree.branches:
        if line.parent_id in found:
            found.append(line.id)
    return found[1:]


async def recoveries(reads: Reads, task_ids: list[str]) -> int:
    [found] = await reads.db.fetch(
        """SELECT count(*) AS n FROM journal WHERE type = $2 AND task_id IN (
               SELECT id FROM tasks WHERE id = ANY($1) AND attempt > 1)""",
        task_ids,
        TaskRecovered.type,
    )
    return int(found["n"])


async def artifacts(reads: Reads, task_ids: list[str]) -> list[Artifact]:
    listed = f"task_id = ANY($1) AND session_id IS NOT NULL ORDER BY created_at LIMIT {MAX_FILES}"
    sql = f"{views.SELECT_ARTIFACTS} WHERE {listed}"
    return [Artifact(**row) for row in await reads.db.fetch(sql, task_ids)] if task_ids else []
