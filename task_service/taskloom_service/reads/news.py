"""What has happened to a task, and has not yet gone to one client that follows it."""

import asyncio
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime

from taskloom_contract.resources import Event
from taskloom_contract.values import JsonObject

MAX_BYTES = 4_000_000

_BYTES_PER_CHUNK = 200  # Beside its text.


class News:
    """Streamed text, in order with word of commits. A client that lags loses text, never events."""

    def __init__(self, task_id: str) -> None:
        self._task_id = task_id
        self._items: deque[tuple[str, str, str] | None] = deque()
        self._bytes = 0
        self._cut_steps: set[str] = set()
        self._arrived = asyncio.Event()

    def on_chunk(self, item: tuple[str, str, str]) -> None:
        step, channel, text = item
        if channel == "reset":
            self._cut_steps.discard(step)
        elif step in self._cut_steps or self._bytes >= MAX_BYTES:
            self._cut_steps.add(step)  # Text that stops short is better than text with a gap.
            return
        self._bytes += _size(text)
        self._items.append(item)
        self._arrived.set()

    def on_change(self, _ended: bool) -> None:
        if not self._items or self._items[-1] is not None:
            self._items.append(None)
            self._arrived.set()

    def __len__(self) -> int:
        return len(self._items)

    def take(self) -> Event | None:
        """The oldest chunk, or `None` where a commit came first."""
        if (item := self._items.popleft()) is None:
            return None
        step, channel, text = item
        self._bytes -= _size(text)
        data: JsonObject = {"channel": channel, "text": text}
        at = datetime.now(UTC)
        return Event(task_id=self._task_id, type="chunk", step=step, data=data, at=at)

    async def next(self, seconds: float) -> Event | None:
        """As `take`, and also `None` if nothing comes in time."""
        if not self._items:
            self._arrived.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._arrived.wait()
        return self.take() if self._items else None


def _size(text: str) -> int:
    return _BYTES_PER_CHUNK + len(text) * (1 if text.isascii() else 4)
