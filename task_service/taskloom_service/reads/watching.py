"""Following a task as it goes. Messages wake a watcher, which also polls in case one is lost."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from taskloom_contract.resources import Event, Task
from taskloom_service.db.states import ENDED
from taskloom_service.pubsub.bus import REPEAT_TEXT, Bus, chunks_of
from taskloom_service.reads.news import News
from taskloom_service.reads.queries import Reads

_POLL_S = 2
_PAGE = 200
_PAGE_CHARS = 1_000_000
# A client that keeps up is this close behind, and costs no query for sizes.
_FEW = 4


class Watchers:
    def __init__(self, pubsub: Bus) -> None:
        self._pubsub = pubsub
        self._by_task: dict[str, list[Callable[[bool], None]]] = {}
        self._closing = False
        self._awaited: Counter[str] = Counter()

    @property
    def awaited(self) -> list[str]:
        """The tasks whose end somebody is waiting for."""
        return [*self._awaited]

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
                with suppress(TimeoutError), self._awaiting(task_id):
                    async with asyncio.timeout(min(left, _POLL_S)):
                        await ended.wait()

    async def follow(
        self, reads: Reads, task_id: str, after: int = 0
    ) -> AsyncGenerator[Event, None]:
        """The journal from `after` on, with streamed text between, until the task has ended."""
        news = News(task_id, partial(self._pubsub.send, REPEAT_TEXT, task_id), is_back=after > 0)
        with self._watching(task_id, news.on_change):
            async with self._pubsub.listening(chunks_of(task_id), news.on_chunk):
                while True:
                    task = await reads.task_state(task_id)
                    for _ in range(len(news)):
                        if chunk := news.take():
                            yield chunk
                    while after < task.last_seq:
                        for size in await _page_sizes(reads, task_id, after, task.last_seq):
                            events = await reads.events(task_id, after, size)
                            for event in events:
                                yield event
                            after = (events[-1].id or 0) if events else task.last_seq
                    if task.state in ENDED or self._closing:
                        return
                    # `take` above may have swallowed word of a newer commit, so look again.
                    task = await reads.task_state(task_id)
                    while task.last_seq <= after and (chunk := await news.next(_POLL_S)):
                        yield chunk

    @contextmanager
    def _awaiting(self, task_id: str) -> Iterator[None]:
        self._awaited[task_id] += 1
        try:
            yield
        finally:
            self._awaited[task_id] -= 1
            if not self._awaited[task_id]:
                del self._awaited[task_id]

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


async def _page_sizes(reads: Reads, task_id: str, after: int, last_seq: int) -> list[int]:
    """How many of the next events to read at a time. A page is held while its client is slow."""
    if last_seq - after <= _FEW:
        return [_FEW]
    sizes, chars = [0], 0
    for length in await reads.event_lengths(task_id, after, _PAGE):
        if chars >= _PAGE_CHARS:
            sizes.append(0)
            chars = 0
        sizes[-1] += 1
        chars += length
    return sizes
