"""A session's earlier turns, for one tenant and user."""

from pydantic_core import from_json

from taskloom_planner.guardrails.guard import CHECKED_QUERY
from taskloom_planner.journal.host import History, Job, PastTurn
from taskloom_service.db.database import Queries, as_json, retry_while_unavailable
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.host.fence import FencedWrite

MAX_TURNS = 1000


class SessionMemory:
    def __init__(self, db: Queries, job: Job, write: FencedWrite) -> None:
        self._db = db
        self._key = (job.tenant_id, job.session_id, job.user_id or "")
        self._write = write

    async def load(self) -> History:
        return await retry_while_unavailable(self._load)

    async def save_summary(self, summary: str, through: float) -> None:
        async def save_summary(unit: Unit, _: TaskRow) -> None:
            await unit.execute(
                """INSERT INTO summaries (tenant_id, session_id, user_id, summary, through)
                   VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (tenant_id, session_id, user_id)
                   DO UPDATE SET summary = $4, through = $5""",
                *self._key,
                as_json({"text": summary}),
                through,
            )

        await self._write(save_summary)

    async def _load(self) -> History:
        mine = "tenant_id = $1 AND session_id = $2 AND coalesce(user_id, '') = $3"
        found = await self._db.fetch(f"SELECT * FROM summaries WHERE {mine}", *self._key)
        summary = from_json(found[0]["summary"])["text"] if found else ""
        rows = await self._db.fetch(
            f"""SELECT tool, input, result, ended_at,
                  (SELECT data FROM journal WHERE task_id = tasks.id AND key = $5) AS checked
                FROM tasks
                WHERE {mine} AND is_turn AND state = 'complete' AND ended_at > $4
                ORDER BY ended_at DESC LIMIT {MAX_TURNS}""",
            *self._key,
            found[0]["through"] if found else 0.0,
            CHECKED_QUERY,
        )
        turns = []
        for row in reversed(rows):
            given = from_json(row["input"])
            query = given.get("query") or f"Run {row['tool']} with {as_json(given.get('args'))}"
            # What a guardrail masked in a query stays masked in later turns.
            query = from_json(row["checked"] or "{}").get("value", query)
            turns.append(PastTurn(row["ended_at"], query, from_json(row["result"])["answer"]))
        return History(summary, turns)
