"""Work that one coroutine does for all that need it at that moment."""

import asyncio
from collections.abc import Awaitable, Callable


class SharedWork:
    """Those who wait go on together. A lock would let one through in each turn of a busy loop."""

    def __init__(self) -> None:
        self._idle = asyncio.Event()
        self._idle.set()

    async def do_or_wait(self, work: Callable[[], Awaitable[None]]) -> None:
        """Another's work may have failed, or not be enough, so look again afterwards."""
        if not self._idle.is_set():
            await self._idle.wait()
            return
        self._idle.clear()
        try:
            await work()
        finally:
            self._idle.set()
