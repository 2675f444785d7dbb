"""A worker's child processes. They start when calls need them, and are used again."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from taskloom_planner.tool_calls.isolation.process import Process

FEWEST, MOST = 4, 16
"""A pool has a process for each core, within these bounds."""
IDLE_S = 300

# A worker is one event loop, and several may share a process, as in tests.
_POOLS: dict[asyncio.AbstractEventLoop, "_Pool"] = {}


@asynccontextmanager
async def borrowed_process() -> AsyncIterator["Process"]:
    """It is killed if the block ends in any exception, a cancellation included."""
    loop = asyncio.get_running_loop()
    pool = _POOLS.get(loop) or _POOLS.setdefault(loop, _Pool())
    async with pool.places:
        process = pool.take()
        try:
            yield process
        except BaseException:
            process.kill()
            raise
        pool.put_back(process)


async def close_processes() -> None:
    if pool := _POOLS.pop(asyncio.get_running_loop(), None):
        await pool.close()


class _Pool:
    def __init__(self) -> None:
        from loky import cpu_count  # It knows a container's quota.

        self.places = asyncio.Semaphore(min(max(cpu_count(), FEWEST), MOST))
        self._idle: dict[Process, asyncio.TimerHandle] = {}
        self._closed = False

    def take(self) -> "Process":
        from taskloom_planner.tool_calls.isolation.process import Process

        if not self._idle:
            return Process()
        process, expiry = self._idle.popitem()
        expiry.cancel()
        return process

    def put_back(self, process: "Process") -> None:
        if self._closed:
            process.kill()
        else:
            loop = asyncio.get_running_loop()
            self._idle[process] = loop.call_later(IDLE_S, self._expire, process)

    async def close(self) -> None:
        self._closed = True
        while self._idle:
            await asyncio.to_thread(self.take().end)

    def _expire(self, process: "Process") -> None:
        del self._idle[process]
        process.kill()
