"""A session's earlier turns, for one tenant and user."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

from pydantic_core import from_json

from taskloom_planner.journal import parts, records
from taskloom_planner.journal.history import user_text
from taskloom_planner.journal.host import History, Job, PastTurn
from taskloom_planner.journal.keys import QUERY
from taskloom_service.auth.callers import END_USER
from taskloom_service.db import journal
from taskloom_service.db.database import Queries, Row, as_json, retry_while_unavailable
from taskloom_service.db.json_columns import Input, read_spec
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.host.fence import FencedWrite

MAX_TURNS = 1000

_MINE = "tenant_id = $1 AND session_id = $2 AND coalesce(user_id, '') = $3"
_TURNS = f"""
    SELECT id, tool, spec, input, result, started_at, ended_at,
        EXISTS (SELECT 1 FROM inbox WHERE task_id = tasks.id AND about IS NULL)
        OR EXISTS (SELECT 1 FROM journal WHERE task_id = tasks.id AND key = $6) AS amended
    FROM tasks
    WHERE {_MINE} AND is_turn AND state = 'complete' AND ended_at > $4 AND ended_at <= $5
    ORDER BY ended_at DESC LIMIT $7"""


class SessionMemory:
    def __init__(self, db: Queries, job: Job, write: FencedWrite) -> None:
        self._db = db
        self._key = (job.tenant_id, job.session_id, job.user_id or "")
        self._until = job.remembers_until
        self._write = write

    async def load(self, at_most: int | None) -> History:
        limit = MAX_TURNS if at_most is None else min(at_most, MAX_TURNS)
        return await retry_while_unavailable(partial(self._load, limit))

    async def save_summary(self, summary: str, through: float) -> None:
        async def save_summary(unit: Unit, _: TaskRow) -> None:
            await unit.execute(
                """INSERT INTO summaries (tenant_id, session_id, user_id, summary, through)
                   VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (tenant_id, session_id, user_id)
                   DO UPDATE SET summary = $4, through = $5 WHERE summaries.through <= $5""",
                *self._key,
                as_json({"text": summary}),
                through,
            )

        await self._write(save_summary)

    async def _load(self, limit: int) -> History:
        until = math.inf if self._until is None else self._until
        sql = f"SELECT summary, through FROM summaries WHERE {_MINE} AND through <= $4"
        found = await self._db.fetch(sql, *self._key, until)
        summary = from_json(found[0]["summary"])["text"] if found else ""
        rows = await self._latest(limit, found[0]["through"] if found else 0.0, until)
        # Only these were steered, or had their query checked, so the others' journals stay unread.
        amended = [row["id"] for row in rows if row["amended"] or read_spec(row["spec"]).is_fork]
        kinds = (records.InboxRead, records.GuardrailChecked)
        journals = await journal.entries_of_kinds(self._db, amended, kinds)
        turns = []
        for row in reversed(rows):
            given = Input.model_validate_json(row["input"])
            query = given.query or f"Run {row['tool']} with {as_json(given.args)}"
            said = user_text(query, journals[row["id"]])
            turns.append(PastTurn(row["ended_at"], said, from_json(row["result"])["answer"]))
        return History(summary, turns)

    async def _latest(self, wanted: int, after: float, until: float) -> list[Row]:
        """Newest first. A turn that is left out makes room for an earlier one."""
        checked, limit = str(QUERY.part(parts.CHECKED.name)), wanted
        while True:
            rows = await self._db.fetch(_TURNS, *self._key, after, until, checked, limit)
            kept = list(_as_in_a_chat(rows))
            if len(kept) >= wanted or len(rows) < limit or limit == MAX_TURNS:
                return kept[:wanted]
            limit = min(2 * limit, MAX_TURNS)


def _as_in_a_chat(newest_first: Iterable[Row]) -> Iterator[Row]:
    """An end user sees neither another's fork of a turn, nor an answer that was written again."""
    answered: set[float] = set()
    for row in newest_first:
        by_end_user = [actor.startswith(END_USER) for actor in read_spec(row["spec"]).submitters]
        if not any(by_end_user):
            yield row
        elif by_end_user[-1]:
            # A turn and its forks all remember the session as it was when that turn began.
            began = Input.model_validate_json(row["input"]).remembers_until or row["started_at"]
            if began not in answered:
                answered.add(began)
                yield row
