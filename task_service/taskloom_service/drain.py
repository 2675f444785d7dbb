"""Background work that runs when it is woken, and never twice at once."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from taskloom_contract.errors import Unavailable

log = structlog.get_logger()


class DrainLoop:
    """Calls `drain` after each `wake`. The wakes that come during a call share the next one.

    While there is nothing to do there is no asyncio task. An error ends only the one call, and
    is logged as `<name>.failed`.
    """

    def __init__(self, name: str, drain: Callable[[], Awaitable[None]]) -> None:
        self._name = name
        self._drain = drain
        self._running: asyncio.Task[None] | None = None
        self.woken = False
        """Whether another call is due."""

    def wake(self) -> None:
        self.woken = True
        if self._running is None:
            self._running = asyncio.create_task(self._run())

    async def close(self, patience_s: float = 0) -> None:
        """Give the work that is due this long, and then cancel it."""
        if running := self._running:
            if patience_s:
                await asyncio.wait([running], timeout=patience_s)
            running.cancel()
            await asyncio.wait([running])
            if self._running is running:  # It was cancelled before it had started.
                self._running = None

    async def _run(self) -> None:
        try:
            while self.woken:
                self.woken = False
                try:
                    await self._drain()
                except Unavailable:
                    pass  # The heartbeat reports an outage, and the sweeper wakes this again.
                except Exception:
                    log.exception(f"{self._name}.failed")
        finally:
            self._running = None
