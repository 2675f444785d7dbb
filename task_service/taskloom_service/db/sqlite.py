"""SQLite in WAL mode. It has one writer at a time, so a transaction holds every lock."""

import asyncio
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeVar

from pydantic_core import from_json

from taskloom_contract.errors import Unavailable
from taskloom_service.db.changes import Assumed, Changes, Insert, Saved
from taskloom_service.db.clock import clock_of
from taskloom_service.db.database import VERSION_TABLE, Collision, Row, Transaction, as_json

T = TypeVar("T")

_TRANSIENT = ("BUSY", "LOCKED", "IOERR", "FULL", "CANTOPEN", "READONLY", "NOTADB", "CORRUPT")
_WRITES = re.compile(r"\b(INSERT|UPDATE|DELETE)\b")


def sqlite_path(url: str) -> Path:
    return Path(url.removeprefix("sqlite:///"))


@lru_cache(maxsize=2048)
def _native(sql: str) -> str:
    sql = re.sub(r"SELECT unnest\((\$\d+)::text\[]\)", r"\1", sql).replace("not_durable()", "true")
    sql = re.sub(r"= ANY\((\$\d+)\)", r"IN (SELECT value FROM json_each(\1))", sql)
    sql = sql.replace(" AS json)", " AS text)")
    sql = sql.replace("row_version()", "0").replace("SKIP LOCKED", "").replace("FOR UPDATE", "")
    return re.sub(r"\$(\d+)", r"?\1", sql.replace(" ~ ", " REGEXP "))


def _has_match(pattern: str, text: str | None) -> bool:
    return text is not None and re.search(pattern, text) is not None


def _json_field(text: str | None, name: str) -> str | None:
    value = from_json(text).get(name) if text else None
    return value if value is None or isinstance(value, str) else as_json(value)


@lru_cache(maxsize=256)
def _insert(insert: Insert) -> str:
    columns, marks = ", ".join(insert.columns), ", ".join("?" * len(insert.columns))
    tail = " ON CONFLICT DO NOTHING" if insert.if_new else ""
    return f"INSERT INTO {insert.table} ({columns}) VALUES ({marks}){tail}"


def _save(connection: sqlite3.Connection, changes: Changes) -> None:
    for task_id, changed in changes.updates.items():
        sql = f"UPDATE tasks SET {' = ?, '.join(changed)} = ? WHERE id = ?"
        connection.execute(sql, (*changed.values(), task_id))
    # New tasks go first, as other rows refer to them.
    for insert in sorted(changes.inserts, key=lambda insert: insert.table != "tasks"):
        connection.executemany(_insert(insert), changes.inserts[insert])


def _bound(args: Sequence[object]) -> list[object]:
    return [as_json(arg) if isinstance(arg, list) else arg for arg in args]


class _Connection:
    """A connection and the thread that uses it."""

    dialect: Literal["sqlite"] = "sqlite"

    def __init__(self, url: str) -> None:
        self._path = sqlite_path(url)
        self._clock = clock_of(url)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._connection: sqlite3.Connection | None = None
        self.abandoned = False

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        return await self.run(lambda c: [dict(r) for r in c.execute(_native(sql), _bound(args))])

    async def execute(self, sql: str, *args: object) -> None:
        await self.fetch(sql, *args)

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        await self.run(lambda c: c.executemany(_native(sql), map(_bound, rows)).close())

    async def lock(self, keys: Collection[int]) -> tuple[float, set[int]]:
        return self._now(), set(keys)

    async def try_lock(self, keys: Sequence[int], *, patience_s: float = 0) -> set[int]:
        return set(keys)

    async def save(self, changes: Changes) -> Saved:
        await self.run(lambda connection: _save(connection, changes))
        return Saved(0, self._now())

    async def run(self, action: Callable[[sqlite3.Connection], T]) -> T:
        if self.abandoned:
            raise Unavailable("The transaction was rolled back for a debugger. Try again.")
        try:
            # Shielded, so that a rollback that has been asked for always happens.
            job = self._thread.submit(lambda: action(self._open()))
            return await asyncio.shield(asyncio.wrap_future(job))
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if name in ("CONSTRAINT_PRIMARYKEY", "CONSTRAINT_UNIQUE"):
                raise Collision(str(error)) from error
            if name.startswith(_TRANSIENT):
                raise Unavailable(
                    f"The database file {self._path} is not available ({error}). Check "
                    "TASKLOOM_DATABASE_URL, and that its folder exists and is writable."
                ) from error
            raise

    def abandon_transaction(self) -> None:
        def roll_back() -> None:
            if self._connection and self._connection.in_transaction:
                self._connection.rollback()
                self.abandoned = True

        self._thread.submit(roll_back).result()

    async def close(self) -> None:
        if self._connection:
            await self.run(sqlite3.Connection.close)
        self._thread.shutdown(wait=False)

    def _now(self) -> float:
        return time.time() + self._clock.skipped_s

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            connection = sqlite3.connect(self._path, timeout=10, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.create_function("now_s", 0, self._now)
            connection.create_function("regexp", 2, _has_match)
            connection.create_function("json_extract_path_text", 2, _json_field)
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
            self._connection = connection
        return self._connection


class Sqlite:
    dialect: Literal["sqlite"] = "sqlite"

    def __init__(self, url: str) -> None:
        self._reader = _Connection(url)
        self._writer = _Connection(url)
        self._writing = asyncio.Lock()

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        return await self._reader.fetch(sql, *args)

    async def statement(self, sql: str, *args: object) -> Sequence[Row]:
        if not _WRITES.search(sql):
            return await self.fetch(sql, *args)
        async with self.transaction(durable=False) as tx:
            return await tx.fetch(sql, *args)

    async def save_if(self, assumed: Assumed, changes: Changes) -> Saved | None:
        return None  # Its rows have no versions, and it has no round trips to spare.

    @asynccontextmanager
    async def transaction(
        self, *, durable: bool = True, brief: bool = False
    ) -> AsyncIterator[Transaction]:
        begin = f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}; BEGIN IMMEDIATE"
        async with self._writing:
            try:
                await self._writer.run(lambda c: c.executescript(begin).close())
                yield self._writer
                await self._writer.run(sqlite3.Connection.commit)
            except BaseException:
                self._writer.abandoned = False
                await self._writer.run(sqlite3.Connection.rollback)
                raise

    def abandon_transaction(self) -> None:
        """Free the write lock before the event loop is blocked, from the loop's own thread.

        A transaction that was under way raises `Unavailable` when it goes on.
        """
        self._writer.abandon_transaction()

    async def check_access(self, tables: Sequence[str]) -> None:
        """SQLite has no roles."""

    async def is_installed(self) -> bool:
        return bool(await self.fetch("SELECT 1 FROM sqlite_master WHERE name = $1", VERSION_TABLE))

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
