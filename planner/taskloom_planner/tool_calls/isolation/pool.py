"""A worker's child processes. They start when calls need them, and are used again."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from taskloom_planner.tool_calls.isolation.process import Process

FEWEST, MOST = 4, 16
"""A pool has a process for each core, within these bounds."""
IDLE_S = 300

# A worker is one event loop, and several may share a process, as in tests.
_POOLS: dict[asyncio.AbstractEventLoop, "_Pool"] = {}
_set_up_logs: Callable[[], None] | None = None


def log_as_this_process(set_up_logs: Callable[[], None]) -> None:
    """Each new child calls it, so it must be one that can be pickled."""
    global _set_up_logs
    _set_up_logs = set_up_logs


@asynccontextmanager
async def place_in_pool(task_id: str) -> AsyncIterator[None]:
    """The right to a process. One task gets all but one of them at most."""
    pool, call = _pool(), object()
    share = pool.shares.setdefault(task_id, asyncio.Semaphore(max(pool.size - 1, 1)))
    pool.waiting_since[call] = time.monotonic()
    try:
        async with share, pool.places:
            del pool.waiting_since[call]
            yield
    finally:
        pool.waiting_since.pop(call, None)


@contextmanager
def borrowed_process() -> Iterator["Process"]:
    """For one who has a place. It is killed if the block ends in any exception, or is cancelled."""
    pool = _pool()
    process = pool.take()
    try:
        yield process
    except BaseException:
        process.kill()
        raise
    pool.put_back(process)


def wait_for_process_s() -> float:
    """Of the call that has waited longest. Any thread may ask."""
    now = time.monotonic()
    return now - min(
        (at for p in [*_POOLS.values()] for at in [*p.waiting_since.values()]), default=now
    )


async def close_processes() -> None:
    if pool := _POOLS.pop(asyncio.get_running_loop(), None):
        await pool.close()


def _pool() -> "_Pool":
    loop = asyncio.get_running_loop()
    return _POOLS.get(loop) or _POOLS.setdefault(loop, _Pool())


class _Pool:
    def __init__(self) -> None:
        from loky import cpu_count  # It knows a container's quota.

        self.size = min(max(cpu_count(), FEWEST), MOST)
        self.places = asyncio.Semaphore(self.size)
        self.shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.waiting_since: dict[object, float] = {}
        self._idle: dict[Process, asyncio.TimerHandle] = {}
        self._closed = False

    def take(self) -> "Process":
        from taskloom_planner.tool_calls.isolation.process import Process

        if not self._idle:
            return Process(_set_up_logs)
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
