"""Tasks that have lost two workers in a row. A worker runs one of them at a time."""

from functools import partial

from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Store
from taskloom_service.drain import DrainLoop
from taskloom_service.lifecycle.attempts import release_suspect


class Suspects:
    """Remembers those that this worker has turned away, to release the next as one is cleared."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[str, SessionKey] = {}
        self._releasing = DrainLoop("suspects", self._release_one)

    def turned_away(self, task_id: str, session: SessionKey) -> None:
        self._waiting[task_id] = session

    def cleared(self) -> None:
        """The running suspect has finished a step, or left."""
        if self._waiting:
            self._releasing.wake()

    async def _release_one(self) -> None:
        while self._waiting:
            task_id = next(iter(self._waiting))
            release = partial(release_suspect, task_id=task_id)
            if await self._store.write(self._waiting.pop(task_id), release, insist=True):
                return
