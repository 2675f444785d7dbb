"""Locks that many calls in many processes want at once, such as that of a capped tool.

A process sends one waiter for a lock, so the others use up no connections. That one waits on the
server only briefly, and asks again. Otherwise each waiter that had frozen or been cut off would
get the lock in its turn, and keep it until the server gave up on it.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from taskloom_service.db.database import Database, LockTimeout, Transaction

_PATIENCE_S = 0.5


class FleetLocks:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def holding(self, key: int, *, durable: bool = True) -> AsyncIterator[Transaction]:
        """A brief transaction that has the lock."""
        async with self._turns.setdefault(key, asyncio.Lock()):
            while True:
                with suppress(LockTimeout):
                    async with self._db.transaction(durable=durable, brief=True) as tx:
                        await tx.try_lock([key], patience_s=_PATIENCE_S)
                        yield tx
                    return
