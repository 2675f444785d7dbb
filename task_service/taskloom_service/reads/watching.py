"""Following a task as it goes. Signals wake a watcher, which also polls in case one is lost."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from taskloom_contract.resources import Event, Task
from taskloom_contract.values import JsonObject
from taskloom_service.db.states import ENDED
from taskloom_service.reads.queries import Reads
from taskloom_service.signals.bus import Signals, chunks_of

_POLL_S = 2
_PAGE = 200
_MAX_QUEUED_CHUNKS = 20_000


class Watchers:
    def __init__(self, signals: Signals) -> None:
        self._signals = signals
        self._by_task: dict[str, list[Callable[[bool], None]]] = {}
        self._closing = False

    def end_waits(self) -> None:
        """From now on `wait` and `follow` return at once, as this process is shutting down."""
        self._closing = True
        for task_id in self._by_task:
            self.on_changed((task_id, True))

    def on_changed(self, item: tuple[str, bool]) -> None:
        task_id, ended = item
        for watcher in self._by_task.get(task_id, ()):
            watcher(ended)

    async def wait(self, reads: Reads, task_id: str, seconds: float) -> Task:
        """The task, once it has ended or the time is up."""
        deadline, ended = time.monotonic() + seconds, asyncio.Event()
        with self._watching(task_id, lambda over: ended.set() if over else None):
            while True:
                ended.clear()
                task = await reads.task(task_id)
                left = deadline - time.monotonic()
                if task.ended or left <= 0 or self._closing:
                    return task
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(left, _POLL_S)):
                        await ended.wait()

    async def follow(self, reads: Reads, task_id: str, after: int = 0) -> AsyncIterator[Event]:
        """The journal from `after` on, with streamed text between, until the task has ended."""
        news: asyncio.Queue[Event | None] = asyncio.Queue()

        def on_chunk(item: tuple[str, str, str]) -> None:
            step, channel, text = item
            if news.qsize() < _MAX_QUEUED_CHUNKS:
                data: JsonObject = {"channel": channel, "text": text}
                at = datetime.now(UTC)
                news.put_nowait(Event(task_id=task_id, type="chunk", step=step, data=data, at=at))

        def on_change(_: bool) -> None:
            if news.qsize() < _MAX_QUEUED_CHUNKS:
                news.put_nowait(None)

        with self._watching(task_id, on_change):
            async with self._signals.listening(chunks_of(task_id), on_chunk):
                while True:
                    task = await reads.task_state(task_id)
                    while not news.empty():
                        if chunk := news.get_nowait():
                            yield chunk
                    while after < task.last_seq:
                        events = await reads.events(task_id, after, _PAGE)
                        for event in events:
                            yield event
                        after = (events[-1].id or 0) if events else task.last_seq
                    if task.state in ENDED or self._closing:
                        return
                    # A change that was dropped from the queue above is caught by looking again.
                    task = await reads.task_state(task_id)
                    while task.last_seq <= after and (chunk := await _next(news)):
                        yield chunk

    @contextmanager
    def _watching(self, task_id: str, watcher: Callable[[bool], None]) -> Iterator[None]:
        watchers = self._by_task.setdefault(task_id, [])
        watchers.append(watcher)
        try:
            yield
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._by_task[task_id]


async def _next(news: asyncio.Queue[Event | None]) -> Event | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_POLL_S):
            return await news.get()
    return None
