"""Reading a task's journal as typed entries."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Protocol, TypeVar

from pydantic_core import from_json

from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import Record, read_record
from taskloom_service.db.database import Row

R = TypeVar("R", bound=Record)

SELECT_ENTRIES = "SELECT task_id, seq, type, key, identity, reads, data FROM journal"


class Fetching(Protocol):
    """The database, or a unit."""

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]: ...


async def entries(db: Fetching, task_id: str) -> dict[StepKey, Entry]:
    """All records that have a key."""
    rows = await db.fetch(f"{SELECT_ENTRIES} WHERE task_id = $1 AND key IS NOT NULL", task_id)
    return {found.header.key: found for found in map(as_entry, rows)}


async def entry(db: Fetching, task_id: str, key: StepKey) -> Entry | None:
    rows = await db.fetch(f"{SELECT_ENTRIES} WHERE task_id = $1 AND key = $2", task_id, str(key))
    return as_entry(rows[0]) if rows else None


async def entries_of_kinds(
    db: Fetching, task_ids: Collection[str], kinds: Collection[type[Record]]
) -> defaultdict[str, dict[StepKey, Entry]]:
    """By task."""
    found: defaultdict[str, dict[StepKey, Entry]] = defaultdict(dict)
    sql = f"{SELECT_ENTRIES} WHERE task_id = ANY($1) AND type = ANY($2) AND key IS NOT NULL"
    for row in await db.fetch(sql, list(task_ids), [k.type for k in kinds]) if task_ids else ():
        each = as_entry(row)
        found[row["task_id"]][each.header.key] = each
    return found


async def latest(db: Fetching, task_id: str, kind: type[R], at_most: int) -> list[R]:
    """Newest first, without those of the agents that an adopted agent's code has run."""
    sql = f"""{SELECT_ENTRIES} WHERE task_id = $1 AND type = $2 AND identity NOT LIKE '%@%/%'
              ORDER BY seq DESC LIMIT $3"""
    rows = await db.fetch(sql, task_id, kind.type, at_most)
    found = (read_record(row["type"], row["data"]) for row in rows)
    return [record for record in found if isinstance(record, kind)]


async def count(db: Fetching, task_id: str, kind: type[Record], before_seq: int) -> int:
    sql = "SELECT count(*) AS n FROM journal WHERE task_id = $1 AND type = $2 AND seq < $3"
    [row] = await db.fetch(sql, task_id, kind.type, before_seq)
    return int(row["n"])


def as_entry(row: Row) -> Entry:
    header = Header(StepKey.parse(row["key"]), str(from_json(row["identity"])), row["reads"])
    return Entry(row["seq"], header, read_record(row["type"], row["data"]))
