"""What has happened to a task, and has not yet gone to one client that follows it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from taskloom_contract.resources import Event
from taskloom_contract.values import JsonObject
from taskloom_service.pubsub.bus import Chunk

MAX_BYTES = 4_000_000

_BYTES_PER_CHUNK = 200  # Beside its text.
_ASK_EVERY_S = 0.25


@dataclass
class _Passed:
    """How much of a step's text has been passed on."""

    version: tuple[int, int]
    ends: dict[str, int] = field(default_factory=dict)


class News:
    """Streamed text with no gap and no repeat, in order with word of commits.

    Where some is missing, the task's worker is asked for all of it. So a client that lags loses
    only the rest of a step that ends meanwhile, and never an event.
    """

    def __init__(self, task_id: str, ask: Callable[[], None], *, is_back: bool = False) -> None:
        """A client that `is_back` may have some of the text, so that is first withdrawn."""
        self._task_id = task_id
        self._ask = ask
        self._is_back = is_back
        self._items: deque[Chunk | None] = deque()
        self._bytes = 0
        self._steps: dict[str, _Passed] = {}
        self._asked_at = float("-inf")
        self._may_lack = True
        self._arrived = asyncio.Event()

    def catch_up(self) -> None:
        now = time.monotonic()
        if self._may_lack and self._bytes < MAX_BYTES / 2 and now - self._asked_at > _ASK_EVERY_S:
            self._asked_at = now
            self._ask()

    def on_chunk(self, item: Sequence[Any]) -> None:
        chunk = Chunk(*item[: len(Chunk._fields)])
        version, passed = (chunk.attempt, chunk.resets), self._steps.get(chunk.step)
        if passed and version < passed.version:
            return
        is_anew = chunk.channel == "reset" or (passed is not None and version > passed.version)
        is_repeat = (
            passed is None
            and self._is_back
            and bool(chunk.is_all or chunk.offset or version[0] > 1)
        )
        if is_anew or passed is None:
            if is_repeat or (passed and passed.ends):
                self._add(Chunk(chunk.step, "reset", "", 0))
            passed = self._steps[chunk.step] = _Passed(version)
        if chunk.channel == "reset":
            return
        end = passed.ends.get(chunk.channel, 0)
        offset = end if chunk.offset is None else chunk.offset
        if self._bytes >= MAX_BYTES or (offset > end and not chunk.is_all):
            self._may_lack = True
            self.catch_up()
            return
        self._may_lack = self._may_lack and not chunk.is_all
        if text := chunk.text[max(end - offset, 0) :]:
            self._add(Chunk(chunk.step, chunk.channel, text, max(offset, end)))
            passed.ends[chunk.channel] = offset + len(chunk.text)

    def _add(self, chunk: Chunk) -> None:
        self._bytes += _size(chunk.text)
        self._items.append(chunk)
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
        self._bytes -= _size(item.text)
        data: JsonObject = {"channel": item.channel, "text": item.text, "offset": item.offset}
        at = datetime.now(UTC)
        return Event(task_id=self._task_id, type="chunk", step=item.step, data=data, at=at)

    async def next(self, seconds: float) -> Event | None:
        """As `take`, and also `None` if nothing comes in time."""
        if not self._items:
            self._arrived.clear()
            self.catch_up()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._arrived.wait()
        return self.take() if self._items else None


def _size(text: str) -> int:
    return _BYTES_PER_CHUNK + len(text) * (1 if text.isascii() else 4)
