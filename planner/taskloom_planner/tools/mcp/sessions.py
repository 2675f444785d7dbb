"""A worker's sessions with one MCP server: a connection and a list of tools for each credential."""

import asyncio
import contextvars
import time
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

import structlog

from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_planner.tools.definition import Tool
from taskloom_planner.tools.mcp.grants import GrantNeeded

if TYPE_CHECKING:
    from taskloom_planner.tools.mcp.connection import McpConnection

RELIST_S = 60
MAX_SESSIONS = 200
IDLE_S = 300

log = structlog.get_logger()


class Session:
    def __init__(
        self, server: str, connection: "McpConnection", adopt: Callable[[list[Any]], list[Tool]]
    ) -> None:
        self.connection = connection
        self.borrowers = 0
        self.expiry: asyncio.TimerHandle | None = None
        self._server = server
        self._adopt = adopt
        self._tools: Sequence[Tool] | None = None
        self._listed_at = 0.0
        self._listing: asyncio.Task[Sequence[Tool] | Exception] | None = None

    async def tools(self) -> Sequence[Tool]:
        """The last known tools. After the first listing, refreshes run in the background."""
        due = self._tools is None or time.monotonic() - self._listed_at > RELIST_S
        if self._listing is None or (due and self._listing.done()):
            self._listing = asyncio.create_task(self._list(), context=contextvars.Context())
        if self._tools is not None:
            return self._tools
        if isinstance(listed := await asyncio.shield(self._listing), Exception):
            raise listed
        return listed

    async def aclose(self) -> None:
        if self._listing:
            self._listing.cancel()
        await self.connection.aclose()

    async def _list(self) -> Sequence[Tool] | Exception:
        try:
            tools = self._tools = self._adopt(await self.connection.list_tools())
            return tools
        except GrantNeeded as error:
            self._tools = None
            return error
        except (Unavailable, ConfigError) as error:
            if self._tools is not None:
                log.warning("mcp.unavailable", server=self._server, reason=error.message)
            return error
        finally:
            self._listed_at = time.monotonic()


class Sessions:
    """Of one event loop. Without `expire`, an idle session stays: a process may have state."""

    def __init__(self, *, expire: bool) -> None:
        self.loop = asyncio.get_running_loop()
        self._expire = expire
        self._open: dict[Hashable, Session] = {}
        """From the longest unused."""
        self._closing: set[asyncio.Task[None]] = set()
        self._returned = asyncio.Event()

    @asynccontextmanager
    async def borrowed(self, key: Hashable, new: Callable[[], Session]) -> AsyncIterator[Session]:
        """If `MAX_SESSIONS` are all in use, wait for one."""
        while key not in self._open and len(self._open) >= MAX_SESSIONS:
            if idle := [each for each, session in self._open.items() if not session.borrowers]:
                self._close(idle[0])
            else:
                self._returned.clear()
                await self._returned.wait()
        session = self._open[key] = self._open.pop(key) if key in self._open else new()
        if session.expiry:
            session.expiry.cancel()
        session.borrowers += 1
        try:
            yield session
        finally:
            session.borrowers -= 1
            if self._expire and not session.borrowers and self._open.get(key) is session:
                session.expiry = self.loop.call_later(
                    IDLE_S, self._close, key, context=contextvars.Context()
                )
                self._returned.set()

    async def aclose(self) -> None:
        for key in list(self._open):
            self._close(key)
        await asyncio.gather(*self._closing)

    def _close(self, key: Hashable) -> None:
        session = self._open.pop(key)
        if session.expiry:
            session.expiry.cancel()
        closing = asyncio.create_task(session.aclose(), context=contextvars.Context())
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)
