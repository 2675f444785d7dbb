"""The SDK leaves it to its caller to connect MCP servers. A worker does so once for all tasks."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from contextvars import Context
from typing import Any


class _Connection:
    """A server must be opened and closed by one asyncio task, and that outlives any job."""

    def __init__(self, server: Any) -> None:
        self.ready: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._stop = asyncio.Event()
        self.task = asyncio.create_task(self._hold(server), context=Context())

    async def close(self) -> None:
        self._stop.set()
        await asyncio.wait([self.task])

    async def _hold(self, server: Any) -> None:
        try:
            await server.connect()
            self.ready.set_result(None)
            await self._stop.wait()
        except Exception as error:
            self.ready.set_exception(error)
        finally:
            if not self.ready.done():
                self.ready.set_exception(ConnectionError(f"{server.name} could not be reached"))
            await server.cleanup()


_open: dict[int, _Connection] = {}


@asynccontextmanager
async def connected(servers: Sequence[Any]) -> AsyncIterator[None]:
    """Around the listing of their tools. After a failure, the next task connects them anew."""
    try:
        for server in servers:
            held = _open.get(id(server))
            is_closed = held.task.done() if held else getattr(server, "session", None) is None
            if is_closed:
                held = _open[id(server)] = _Connection(server)
            if held:
                await asyncio.shield(held.ready)
        yield
    except Exception:
        for server in servers:
            if id(server) in _open and not await _answers(server):
                await _open[id(server)].close()
        raise


async def close() -> None:
    loop = asyncio.get_running_loop()
    for key, held in [*_open.items()]:
        if held.task.get_loop() is loop:
            await held.close()
            _open.pop(key, None)


async def _answers(server: Any) -> bool:
    try:
        async with asyncio.timeout(5):
            await server.session.list_tools()
    except Exception:
        return False
    return True
