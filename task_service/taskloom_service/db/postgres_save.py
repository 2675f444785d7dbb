"""One PostgreSQL statement that writes a group's changes, however many there are.

Each column travels as an array. So the statement has few shapes, which stay prepared, and the
server pays for starting it once for the group.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

import asyncpg

from taskloom_service.db.changes import Assumed, Changes, Insert
from taskloom_service.db.rows import FIXED, TASK_COLUMNS

MAX_UPDATES = 500
"""In one statement. The server may compare each row with each change."""

_TYPES = """
    SELECT relname, attname, format_type(atttypid, NULL) AS type FROM pg_catalog.pg_attribute
    JOIN pg_catalog.pg_class c ON c.oid = attrelid
    JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
    WHERE nspname = $1 AND relkind = 'r' AND attnum > 0 AND NOT attisdropped"""
_SENT_AS_TEXT = ("json", "character varying")

_OF_A_STEP = ("last_seq", "losses", "usage", "tree_usage")
_OF_ANY_CHANGE = (*_OF_A_STEP, *(c for c in TASK_COLUMNS if c not in (*FIXED, *_OF_A_STEP)))
_POSITIONS = {column: at for at, column in enumerate(_OF_ANY_CHANGE)}

_CLOCK_ERROR_S = 0.25
# The statement's snapshot is older than its locks, but locking a row reads its newest version.
_CHECK = f"""checked AS MATERIALIZED (
    SELECT CASE WHEN abs(now_s() - $1) < {_CLOCK_ERROR_S}
                AND (SELECT bool_and(pg_try_advisory_xact_lock(key)) FROM unnest($2::bigint[]) key)
    THEN cardinality($3::text[]) = (SELECT count(*) FROM (
        SELECT FROM tasks WHERE id = ANY($3) AND xmin = ($4::xid[])[array_position($3, id::text)]
        FOR NO KEY UPDATE SKIP LOCKED) unchanged)
    END AS holds)"""
_HOLDS = "(SELECT holds FROM checked)"


class SaveStatements:
    def __init__(self, types: Mapping[tuple[str, str], str]) -> None:
        self._types = types
        self._sql = lru_cache(256)(self._write)

    @classmethod
    async def of_schema(cls, connection: asyncpg.Connection, schema: str) -> "SaveStatements":
        return cls({(row[0], row[1]): row[2] for row in await connection.fetch(_TYPES, schema)})

    def statement(self, changes: Changes, assumed: Assumed | None) -> tuple[str, list[object]]:
        """It gives one row with the fields of `Saved`, or none if `assumed` does not hold."""
        args: list[object] = []
        if assumed:
            versions = assumed.versions
            args += assumed.now, assumed.free_locks, list(versions), list(versions.values())
        updated: tuple[str, ...] = ()
        if changes.updates:
            updated, arrays = _as_arrays(changes.updates)
            args += arrays
        inserts = tuple(sorted(changes.inserts))
        for insert in inserts:
            args += zip(*changes.inserts[insert], strict=True)
        return self._sql(assumed is not None, updated, inserts), args

    def _write(self, checked: bool, updated: tuple[str, ...], inserts: tuple[Insert, ...]) -> str:
        numbers, holds = count(5 if checked else 1), _HOLDS if checked else "true"
        parts = [_CHECK] if checked else []
        if updated:
            parts.append(f"updated AS ({self._update(updated, numbers)} AND {holds})")
        for at, (table, columns, if_new) in enumerate(inserts):
            parts.append(
                f"inserted_{at} AS (INSERT INTO {table} ({', '.join(columns)}) "
                f"SELECT {self._unnested(table, columns, numbers)} WHERE {holds}"
                f"{' ON CONFLICT DO NOTHING' if if_new else ''})"
            )
        return f"WITH {', '.join(parts)} SELECT txid_current() % 4294967296, now_s() WHERE {holds}"

    def _update(self, columns: tuple[str, ...], numbers: Iterator[int]) -> str:
        """Only what has changed is set, since admission writes without a session's lock."""
        ids, masks = next(numbers), next(numbers)
        assignments = ", ".join(
            f"{column} = CASE WHEN mask & {1 << at} = 0 THEN tasks.{column} ELSE given.{column} END"
            for at, column in enumerate(columns)
        )
        # A join that could use the index would be planned as a full scan while the table is small.
        return (
            f"UPDATE tasks SET {assignments} FROM (SELECT unnest(${ids}::text[]) AS id, "
            f"unnest(${masks}::bigint[]) AS mask, {self._unnested('tasks', columns, numbers)}) "
            f"given WHERE tasks.id = ANY(${ids}) AND tasks.id || '' = given.id"
        )

    def _unnested(self, table: str, columns: tuple[str, ...], numbers: Iterator[int]) -> str:
        def unnested(column: str) -> str:
            kind = self._types[table, column]
            sent = "text" if kind in _SENT_AS_TEXT else kind
            return f"unnest(${next(numbers)}::{sent}[])::{kind} AS {column}"

        return ", ".join(map(unnested, columns))


def _as_arrays(updates: dict[str, dict[str, object]]) -> tuple[tuple[str, ...], list[object]]:
    """The columns to set; and the ids, a mask of each row's changes, and each column's values."""
    arrays: dict[int, list[object]] = {}
    masks = []
    for row, changed in enumerate(updates.values()):
        mask = 0
        for column, value in changed.items():
            if (at := _POSITIONS[column]) not in arrays:
                arrays[at] = [None] * len(updates)
            arrays[at][row] = value
            mask |= 1 << at
        masks.append(mask)
    columns = _OF_A_STEP if max(arrays, default=0) < len(_OF_A_STEP) else _OF_ANY_CHANGE
    return columns, [list(updates), masks, *map(arrays.get, range(len(columns)))]
