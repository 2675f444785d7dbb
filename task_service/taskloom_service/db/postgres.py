"""PostgreSQL, through asyncpg."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from itertools import islice
from typing import Literal

import asyncpg

from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_service.db.abandoned import mark
from taskloom_service.db.changes import Assumed, Changes, Saved
from taskloom_service.db.clock import clock_of
from taskloom_service.db.database import Collision, LockTimeout, Row, Transaction
from taskloom_service.db.placement import Placement, check_grants, lacking_grants, locate
from taskloom_service.db.postgres_pool import Link, Pool
from taskloom_service.db.postgres_save import MAX_UPDATES, SaveStatements
from taskloom_service.db.qualify import qualify
from taskloom_service.postgres_address import parse_postgres_url
from taskloom_service.settings import without_password

# SQLSTATE classes: connection, transaction state, login, no such database, rollback, resources,
# object in use, operator intervention, system error.
_TRANSIENT = ("08", "25", "28", "3D", "40", "53", "55", "57", "58")

# For the statements that have an index made for them. Other scans, joins and sorts read every row,
# which seems cheap after a quiet time. A plain index scan also clears dead entries.
_TUNING = {
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "enable_sort": "off",
    "jit": "off",
    "plan_cache_mode": "force_generic_plan",
    "default_transaction_isolation": "'read committed'",
}
# The server ends the transaction of a frozen process, and so frees its locks.
_FROZEN_AFTER = "idle_in_transaction_session_timeout"
_BRIEF_MS = 2000
_BRIEF = f"SET LOCAL {_FROZEN_AFTER} = {_BRIEF_MS};{mark(_BRIEF_MS)}"

_LOCK = """
    SELECT array(SELECT key FROM unnest($1::bigint[]) key
                 WHERE pg_try_advisory_xact_lock(key)) AS held,
           date_part('epoch', clock_timestamp()) AS now"""


@lru_cache(maxsize=2048)
def _native(sql: str, schema: str, skipped_s: float) -> str:
    sql = qualify(sql, schema).replace("row_version()", "xmin")
    sql = sql.replace("not_durable()", "set_config('synchronous_commit', 'off', true) = 'off'")
    now = "date_part('epoch', statement_timestamp())"
    return sql.replace("now_s()", f"({now} + {skipped_s})" if skipped_s else now)


class _Transaction:
    """It begins with its first statement, which may then share that round trip."""

    dialect: Literal["postgresql"] = "postgresql"

    def __init__(
        self, link: Link, native: Callable[[str], str], saves: SaveStatements, begin: str
    ) -> None:
        self._link = link
        self._native = native
        self._saves = saves
        self._begin = begin

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        if self._begin:
            await self._script("")
        return await self._link.fetch(self._native(sql), *args)

    async def execute(self, sql: str, *args: object) -> None:
        await self.fetch(sql, *args)

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if self._begin:
            await self._script("")
        self._link.sql = self._native(sql)
        await self._link.connection.executemany(self._link.sql, rows)

    async def lock(self, keys: Collection[int]) -> tuple[float, set[int]]:
        [row] = await self.fetch(_LOCK, list(keys))
        return row["now"], set(row["held"])

    async def try_lock(self, keys: Sequence[int], *, patience_s: float = 0) -> set[int]:
        status = await self._script(
            f"SELECT FROM unnest('{{{','.join(map(str, keys))}}}'::bigint[]) key "
            "WHERE pg_try_advisory_xact_lock(key)"
        )
        if (taken := int(status.removeprefix("SELECT "))) == len(keys):
            return set(keys)
        if taken:  # A script gives no rows, so ask again which they were.
            return (await self.lock(keys))[1]
        if not patience_s:
            return set()
        try:
            await self._script(
                f"SET LOCAL lock_timeout = {patience_s * 1000:.0f};"
                f"SELECT pg_advisory_xact_lock('{keys[0]}'::bigint); SET LOCAL lock_timeout = 0"
            )
        except asyncpg.LockNotAvailableError:
            raise LockTimeout from None
        return {keys[0]}

    async def save(self, changes: Changes) -> Saved:
        updates = iter(changes.updates.items())
        for _ in range((len(changes.updates) - 1) // MAX_UPDATES):
            await self._save(Changes(dict(islice(updates, MAX_UPDATES))))
        return await self._save(Changes(dict(updates), changes.inserts))

    async def end(self, how: Literal["COMMIT", "ROLLBACK"]) -> None:
        if not self._begin:
            await self._link.script(how)

    async def _save(self, changes: Changes) -> Saved:
        sql, args = self._saves.statement(changes, None)
        [row] = await self.fetch(sql, *args)
        return Saved(*row.values())

    async def _script(self, sql: str) -> str:
        begin, self._begin = self._begin, ""
        return await self._link.script(begin + sql)


class Postgres:
    dialect: Literal["postgresql"] = "postgresql"

    def __init__(
        self, url: str, connections: int, lease_s: float, *, prepare: bool | None = None
    ) -> None:
        self._url = url
        self._clock = clock_of(url)
        self._address = parse_postgres_url(url)
        self._pool = Pool(self._address, connections, lease_s, prepare=prepare)
        self._placement = Placement()
        self._saves = SaveStatements({})
        self._patience_ms = max(int(lease_s * 1000), _BRIEF_MS)
        tuning = {**_TUNING, _FROZEN_AFTER: self._patience_ms}
        self._tune = "".join(f"SET {name} = {value};" for name, value in tuning.items())
        self._untune = "".join(f"RESET {name};" for name in tuning)

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._link(tuned=False) as link:
            return await link.fetch(self._native(sql), *args)

    async def statement(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._link(tuned=True) as link:
            return await self._statement(link, sql, args)

    async def save_if(self, assumed: Assumed, changes: Changes) -> Saved | None:
        async with self._link(tuned=True) as link:
            rows = await self._statement(link, *self._saves.statement(changes, assumed))
        return Saved(*rows[0].values()) if rows else None

    @asynccontextmanager
    async def transaction(
        self, *, durable: bool = True, brief: bool = False
    ) -> AsyncIterator[Transaction]:
        options = "" if durable else "SET LOCAL synchronous_commit = off;"
        options += _BRIEF if brief else mark(self._patience_ms)
        async with self._link(tuned=True) as link:
            tx = self._transaction(link, options)
            try:
                yield tx
            except Exception:
                await tx.end("ROLLBACK")
                raise
            await tx.end("COMMIT")

    async def is_installed(self) -> bool:
        async with self._link(tuned=False):
            return self._placement.checked().installed

    async def check_access(self, tables: Sequence[str]) -> None:
        async with self._link(tuned=False) as link:
            await check_grants(link.connection, self._placement.schema, tables)

    async def close(self) -> None:
        self._pool.drop_idle()

    def _native(self, sql: str) -> str:
        return _native(sql, self._placement.schema, self._clock.skipped_s)

    def _transaction(self, link: Link, options: str) -> _Transaction:
        # A pooler in transaction mode keeps no settings.
        tune = "" if link.is_tuned else self._tune.replace("SET ", "SET LOCAL ")
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED;{tune}{options}"
        return _Transaction(link, self._native, self._saves, begin)

    async def _statement(self, link: Link, sql: str, args: Sequence[object]) -> Sequence[Row]:
        if link.is_tuned:
            return await link.fetch(self._native(sql), *args)
        tx = self._transaction(link, _BRIEF)
        rows = await tx.fetch(sql, *args)
        await tx.end("COMMIT")
        return rows

    @asynccontextmanager
    async def _link(self, *, tuned: bool) -> AsyncIterator[Link]:
        link = None
        try:
            async with self._pool.link(tuned=tuned) as link:
                if not self._placement.installed:
                    await self._locate(link.connection)
                if link.is_direct and link.is_tuned != tuned:
                    await link.script(self._tune if tuned else self._untune)
                    link.is_tuned = tuned
                await link.replan_if_due()
                yield link
        except Exception as error:
            if (ours := self._translated(error, lost=link is None or link.is_lost)) is error:
                raise
            raise ours from error

    async def _locate(self, connection: asyncpg.Connection) -> None:
        """Only a find is final: a migration may yet put the tables anywhere."""
        async with connection.transaction():
            found = await locate(connection, self._address.schema)
            saves = await SaveStatements.of_schema(connection, found.schema)
        if not self._placement.installed:
            self._placement, self._saves = found, saves

    def _translated(self, error: Exception, *, lost: bool) -> Exception:
        where = without_password(self._url)
        match error:
            case ConfigError():
                return error
            case asyncpg.InsufficientPrivilegeError():
                return lacking_grants(self._placement.schema, error)
            case asyncpg.InvalidCachedStatementError():  # A later release has added a column.
                return Unavailable("The database has just been migrated. Try again.")
            case asyncpg.UniqueViolationError():
                return Collision(str(error))
            case asyncpg.DuplicatePreparedStatementError() | asyncpg.InvalidSQLStatementNameError():
                return Unavailable(
                    f"The pooler at {where} does not keep prepared statements. Set "
                    "TASKLOOM_DATABASE_PREPARED_STATEMENTS=false, or use PgBouncer 1.21 or later "
                    "with `max_prepared_statements`."
                )
            case asyncpg.ReadOnlySQLTransactionError():
                return Unavailable(
                    f"The database at {where} is read-only. Unless it is failing over, point "
                    "TASKLOOM_DATABASE_URL at the primary, and check that its disk has room."
                )
        if not (lost or str(getattr(error, "sqlstate", "")).startswith(_TRANSIENT)):
            return error
        return Unavailable(
            f"The database at {where} is not available ({str(error) or 'no answer'}). Check that "
            "it runs, and that TASKLOOM_DATABASE_URL is right."
        )
