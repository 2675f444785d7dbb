"""Waking the suspects that this worker has turned away, once it has room for them.

A suspect is a task that may have killed its last workers, so few run at once. The rules are in
`taskloom_service.lifecycle.suspects`.
"""

import asyncio
from functools import partial

from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Prefetch, Store
from taskloom_service.drain import DrainLoop
from taskloom_service.lifecycle.attempts import release_suspect

# Many suspects that must run alone would otherwise all be called for each that is cleared.
_CALLED_AT_ONCE = 32


class Suspects:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[str, SessionKey] = {}
        self._running = 0
        self._releasing = DrainLoop("suspects", self._release)

    def turned_away(self, task_id: str, session: SessionKey) -> None:
        self._waiting[task_id] = session

    def started(self) -> None:
        self._running += 1

    def cleared(self) -> None:
        """A running suspect has finished a step, or left."""
        self._running -= 1
        if self._waiting:
            self._releasing.wake()

    async def _release(self) -> None:
        """Wake one in place of the suspect that was cleared, or several if none is running."""
        while self._waiting:
            called = list(self._waiting)[: 1 if self._running else _CALLED_AT_ONCE]
            if any(await asyncio.gather(*map(self._call, called))):
                return

    async def _call(self, task_id: str) -> bool:
        release, session = partial(release_suspect, task_id=task_id), self._waiting.pop(task_id)
        return await self._store.write(session, release, Prefetch([task_id]), insist=True)
