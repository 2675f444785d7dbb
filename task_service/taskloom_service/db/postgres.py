"""PostgreSQL, through asyncpg."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Literal

import asyncpg

from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_service.db.database import Collision, Row, Transaction
from taskloom_service.db.opening import open_connection
from taskloom_service.db.placement import Placement, check_grants, lacking_grants, locate
from taskloom_service.db.pooler import keeps_prepared_statements
from taskloom_service.db.qualify import qualify
from taskloom_service.postgres_address import parse_postgres_url
from taskloom_service.settings import without_password

# SQLSTATE classes: connection, transaction state, login, no such database, rollback, resources,
# object in use, operator intervention, system error.
_TRANSIENT = ("08", "25", "28", "3D", "40", "53", "55", "57", "58")

# SET LOCAL, because a pooler in transaction mode keeps no session state. Every statement in a
# transaction has an index made for it. Forbidding the other scans keeps a plan that was cached
# for a small table right for a large one, and a plain index scan clears away dead entries.
_BEGIN = (
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL enable_seqscan = off;"
    "SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off;"
    "SET LOCAL plan_cache_mode = force_generic_plan;"
    "SET LOCAL idle_in_transaction_session_timeout = {idle_ms}"
)
_LOCK = """
    SELECT array(SELECT key FROM unnest($1::bigint[]) key WHERE {taken}) AS held,
           date_part('epoch', clock_timestamp()) AS now"""
_TRY_LOCK = _LOCK.format(taken="pg_try_advisory_xact_lock(key)")
_WAIT_FOR_LOCK = _LOCK.format(taken="pg_advisory_xact_lock(key) IS NOT NULL")


@lru_cache(maxsize=2048)
def _native(sql: str, schema: str) -> str:
    return qualify(sql, schema).replace("now_s()", "date_part('epoch', statement_timestamp())")


class _Transaction:
    dialect: Literal["postgresql"] = "postgresql"

    def __init__(self, connection: asyncpg.Connection, schema: str) -> None:
        self._connection = connection
        self._schema = schema

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        rows: Sequence[Row] = await self._connection.fetch(_native(sql, self._schema), *args)
        return rows

    async def execute(self, sql: str, *args: object) -> None:
        await self._connection.fetch(_native(sql, self._schema), *args)

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        await self._connection.executemany(_native(sql, self._schema), rows)

    async def lock(self, keys: Collection[int], *, wait: bool = True) -> tuple[float, set[int]]:
        # Sorted, so that two waiters never deadlock.
        [row] = await self.fetch(_WAIT_FOR_LOCK if wait else _TRY_LOCK, sorted(keys))
        return row["now"], set(row["held"])


class Postgres:
    """Keeps its own idle connections: asyncpg's pool spends a task on every release."""

    dialect: Literal["postgresql"] = "postgresql"

    def __init__(
        self, url: str, connections: int, lease_s: float, *, prepare: bool | None = None
    ) -> None:
        self._url = url
        self._address = parse_postgres_url(url)
        self._placement = Placement()
        self._prepare = self._address.prepares if prepare is None else prepare
        self._slots = asyncio.Semaphore(connections)
        self._idle: list[asyncpg.Connection] = []
        self._patience_s = max(30, 4 * lease_s)
        # The server ends the transaction of a frozen process, and so frees its locks.
        self._begin = _BEGIN.format(idle_ms=int(max(lease_s, 2) * 1000))

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        async with self._connection() as connection:
            return await _Transaction(connection, self._placement.schema).fetch(sql, *args)

    @asynccontextmanager
    async def transaction(self, *, durable: bool = True) -> AsyncIterator[Transaction]:
        async with self._connection() as connection:
            lazily = "" if durable else "; SET LOCAL synchronous_commit = off"
            await connection.execute(self._begin + lazily)
            try:
                yield _Transaction(connection, self._placement.schema)
            except Exception:
                await connection.execute("ROLLBACK")
                raise
            await connection.execute("COMMIT")

    async def is_installed(self) -> bool:
        async with self._connection():
            return self._placement.checked().installed

    async def check_access(self, tables: Sequence[str]) -> None:
        async with self._connection() as connection:
            await check_grants(connection, self._placement.schema, tables)

    async def close(self) -> None:
        while self._idle:
            self._idle.pop().terminate()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[asyncpg.Connection]:
        connection = None
        try:
            # The limit is for a server that vanishes without closing its sockets.
            async with self._slots, asyncio.timeout(self._patience_s):
                while connection is None or connection.is_closed():
                    connection = self._idle.pop() if self._idle else await self._connect()
                # Only a find is final: a migration may yet put the tables anywhere.
                if not self._placement.installed:
                    async with connection.transaction():
                        found = await locate(connection, self._address.schema)
                    if not self._placement.installed:
                        self._placement = found
                yield connection
        except asyncpg.InsufficientPrivilegeError as error:
            raise lacking_grants(self._placement.schema, error) from None
        except asyncpg.InvalidCachedStatementError as error:
            # A later release has added a column. asyncpg has dropped its prepared statements.
            raise Unavailable("The database has just been migrated. Try again.") from error
        except asyncpg.UniqueViolationError as error:
            raise Collision(str(error)) from error
        except (asyncpg.DuplicatePreparedStatementError, asyncpg.InvalidSQLStatementNameError):
            raise Unavailable(
                f"The pooler at {without_password(self._url)} does not keep prepared statements. "
                "Set TASKLOOM_DATABASE_PREPARED_STATEMENTS=false, or use PgBouncer 1.21 or later "
                "with `max_prepared_statements`."
            ) from None
        except BaseException as error:
            broken = connection is None or connection.is_closed()
            if connection is not None and not isinstance(error, asyncpg.PostgresError):
                connection.terminate()
            passing = str(getattr(error, "sqlstate", "")).startswith(_TRANSIENT)
            if isinstance(error, ConfigError):
                raise
            if isinstance(error, Exception) and (broken or passing or isinstance(error, OSError)):
                raise Unavailable(
                    f"The database at {without_password(self._url)} is not available "
                    f"({str(error) or 'no answer'}). Check that it runs, and that "
                    "TASKLOOM_DATABASE_URL is right."
                ) from error
            raise
        finally:
            if connection is not None and not connection.is_closed():
                self._idle.append(connection)

    async def _connect(self) -> asyncpg.Connection:
        connection = await open_connection(self._address, prepare=self._prepare is not False)
        if self._prepare is not None:
            return connection
        keeps = False
        try:
            keeps = self._prepare = await keeps_prepared_statements(connection)
        finally:
            if not keeps:
                connection.terminate()
        return connection if keeps else await open_connection(self._address, prepare=False)
