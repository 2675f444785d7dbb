"""Hearing, on a worker, of what a task waits for."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from taskloom_service.pubsub.bus import Bus, news_for


class Hearing:
    """A message may be lost, so whoever waits here also looks now and then."""

    def __init__(self) -> None:
        self.heard: set[str] = set()
        self._arrived = asyncio.Event()

    def add(self, about: str) -> None:
        self.heard.add(about)
        self._arrived.set()

    async def until(self, is_enough: Callable[[set[str]], bool], seconds: float) -> bool:
        """Whether enough has been heard in that time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not is_enough(self.heard):
                    self._arrived.clear()
                    await self._arrived.wait()
        return is_enough(self.heard)


@asynccontextmanager
async def hearing(pubsub: Bus, task_id: str) -> AsyncIterator[Hearing]:
    news = Hearing()
    async with pubsub.listening(news_for(task_id), news.add):
        yield news
