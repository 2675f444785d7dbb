"""Hearing, on a worker, of what a task waits for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from taskloom_service.signals.bus import Signals, news_for


class News:
    """A signal may be lost, so whoever waits here also looks now and then."""

    def __init__(self) -> None:
        self.heard: set[str] = set()
        self._arrived = asyncio.Event()

    def add(self, about: str) -> None:
        self.heard.add(about)
        self._arrived.set()

    async def wait(self, seconds: float) -> None:
        """Until something has come since the last wait."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._arrived.wait()
        self._arrived.clear()


@asynccontextmanager
async def hearing(signals: Signals, task_id: str) -> AsyncIterator[News]:
    news = News()
    async with signals.listening(news_for(task_id), news.add):
        yield news
