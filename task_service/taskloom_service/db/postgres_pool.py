"""Connections to PostgreSQL: kept while they work, and dropped when they fail or fall silent.

asyncpg's own pool spends a task on every release, and keeps a connection that has gone bad.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import asyncpg

from taskloom_service.db.database import Row
from taskloom_service.db.opening import open_connection
from taskloom_service.db.pooler import keeps_prepared_statements
from taskloom_service.postgres_address import PostgresAddress

# A connection to a server that takes no writes is not kept, as the address may soon lead elsewhere.
_READ_ONLY_LIFE_S = 1
# SQLSTATEs: the connection, a read-only server, a stale prepared statement, a server that stops.
_SERVER_FAULTS = ("08", "25", "26", "42P05", "57P", "58")

_SERVER = "SELECT pg_backend_pid(), current_setting('transaction_read_only') = 'on'"
_AT_WORK = """
    SELECT FROM pg_catalog.pg_stat_activity
    WHERE state = 'active' AND wait_event_type IS DISTINCT FROM 'Client'
      AND query <> '' AND starts_with($1, query) AND pid = coalesce($2, pid)
      AND query_start < statement_timestamp() - $3::float8 * interval '1 s'"""

_REPLAN_AFTER_S = 3
_REPLAN_AFTER_BUSY_S = 0.5


class Link:
    """A connection, and what the pool knows of it."""

    def __init__(self, connection: asyncpg.Connection) -> None:
        self.connection = connection
        self.is_direct = False
        """No pooler is in between, so settings last for the session."""
        self.is_tuned = False
        self.is_lost = False
        self.expires_at = float("inf")
        self.sql = ""
        self.sent_at = self._planned_at = time.monotonic()
        self._busy_s = 0.0

    async def replan_if_due(self) -> None:
        """A plan that was cached while a table was small may read all of it."""
        is_busy = self.is_direct and self._busy_s >= _REPLAN_AFTER_BUSY_S
        if is_busy and time.monotonic() >= self._planned_at + _REPLAN_AFTER_S:
            await self.script("DISCARD PLANS")
            self._planned_at, self._busy_s = self.sent_at, 0

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]:
        self.sql, self.sent_at = sql, time.monotonic()
        rows: Sequence[Row] = await self.connection.fetch(sql, *args)
        self._busy_s += time.monotonic() - self.sent_at
        return rows

    async def script(self, sql: str) -> str:
        """Send several statements in one round trip. Returns the last one's status."""
        self.sql, self.sent_at = sql, time.monotonic()
        status: str = await self.connection.execute(sql)
        return status


class Pool:
    def __init__(
        self, address: PostgresAddress, size: int, lease_s: float, *, prepare: bool | None
    ) -> None:
        self._address = address
        self._size = size
        self._prepare = address.prepares if prepare is None else prepare
        self._slots = asyncio.Semaphore(size)
        self._idle: list[Link] = []
        self._in_use = 0
        self.silence_s = max(2 / 3 * lease_s, 2)
        self._patience_s = max(30, 4 * lease_s)

    @asynccontextmanager
    async def link(self, *, tuned: bool) -> AsyncIterator[Link]:
        """One whose `is_tuned` is as asked, if there is one or room for one."""
        if self._slots.locked():
            await asyncio.wait_for(self._slots.acquire(), self._patience_s)
        else:
            await self._slots.acquire()
        self._in_use += 1
        try:
            link = self._take_idle(tuned) or await self._open()
            guard = _Guard(self, link)
            try:
                yield link
            except BaseException as error:
                self._judge(link, error)
                raise
            finally:
                guard.close()
                self._idle.append(link)
        finally:
            self._in_use -= 1
            self._slots.release()

    def drop_idle(self) -> None:
        while self._idle:
            self._idle.pop().connection.terminate()

    async def watch(self, link: Link) -> None:
        """End a connection that is not answered, unless the server is at work on its statement."""
        give_up_at = time.monotonic() + self._patience_s - self.silence_s
        while time.monotonic() < give_up_at:
            sent_at = link.sent_at
            if not await self._is_at_work(link) and link.sent_at == sent_at:
                break
            await asyncio.sleep(self.silence_s / 2)
        link.connection.terminate()

    def _judge(self, link: Link, error: BaseException) -> None:
        connection, state = link.connection, str(getattr(error, "sqlstate", ""))
        link.is_lost = connection.is_closed() or isinstance(error, OSError)
        if link.is_lost or state.startswith(_SERVER_FAULTS):
            self.drop_idle()  # They lead the same way.
            connection.terminate()
        elif connection.is_in_transaction() or not isinstance(error, Exception):
            connection.terminate()

    def _take_idle(self, tuned: bool) -> Link | None:
        while self._idle:
            fitting = (k for k in reversed(self._idle) if k.is_tuned == tuned or not k.is_direct)
            if (link := next(fitting, None)) is None:
                if self._in_use + len(self._idle) <= self._size:
                    return None
                link = self._idle[0]
            self._idle.remove(link)
            if not link.connection.is_closed() and time.monotonic() < link.expires_at:
                return link
            link.connection.terminate()
        return None

    async def _open(self) -> Link:
        link = Link(await open_connection(self._address, prepare=self._prepare is not False))
        connection = link.connection
        try:
            async with asyncio.timeout(self.silence_s):
                if self._prepare is None:
                    self._prepare = await keeps_prepared_statements(connection)
                    if not self._prepare:
                        connection.terminate()
                        return await self._open()
                async with connection.transaction():
                    pid, read_only = await connection.fetchrow(_SERVER)
        except BaseException:
            connection.terminate()
            raise
        link.is_direct = pid == connection.get_server_pid()  # A pooler makes the id up.
        if read_only:
            link.expires_at = time.monotonic() + _READ_ONLY_LIFE_S
        return link

    async def _is_at_work(self, link: Link) -> bool:
        """Behind a pooler, only its text and its age tell the statement from other clients'."""
        pid = link.connection.get_server_pid() if link.is_direct else None
        least_age_s = 0 if pid else (time.monotonic() - link.sent_at) / 2
        with suppress(Exception):
            async with asyncio.timeout(self.silence_s / 2):
                connection = await open_connection(self._address, prepare=False)
                try:
                    async with connection.transaction():
                        return bool(await connection.fetch(_AT_WORK, link.sql, pid, least_age_s))
                finally:
                    connection.terminate()
        return False


class _Guard:
    """Starts to watch a connection that has been in use for long. Until then it is only a timer."""

    def __init__(self, pool: Pool, link: Link) -> None:
        loop = asyncio.get_running_loop()
        self._pending: asyncio.Handle | asyncio.Task[None]
        self._pending = loop.call_later(pool.silence_s, self._watch, pool, link)

    def close(self) -> None:
        self._pending.cancel()

    def _watch(self, pool: Pool, link: Link) -> None:
        self._pending = asyncio.Task(pool.watch(link))
