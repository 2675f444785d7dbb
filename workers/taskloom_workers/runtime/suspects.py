"""Tasks that have lost two workers in a row. A worker runs one of them at a time."""

import asyncio
from functools import partial

from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Store
from taskloom_service.lifecycle.attempts import release_suspect


class Suspects:
    """Those that this worker has turned away, so that each follows the last without a pause."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[str, SessionKey] = {}
        self._releasing: set[asyncio.Task[None]] = set()

    def turned_away(self, task_id: str, session: SessionKey) -> None:
        self._waiting[task_id] = session

    def cleared(self) -> None:
        """The running suspect has finished a step, or left."""
        if self._waiting:
            self._releasing.add(task := asyncio.create_task(self._release_one()))
            task.add_done_callback(self._releasing.discard)

    async def _release_one(self) -> None:
        while self._waiting:
            task_id = next(iter(self._waiting))
            release = partial(release_suspect, task_id=task_id)
            if await self._store.write(self._waiting.pop(task_id), release, insist=True):
                return
