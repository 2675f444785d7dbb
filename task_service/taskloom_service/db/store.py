"""Group commit. Every change to a task goes through `Store.write`.

A session's lock orders all changes to its tasks, patches and turns, so no transition races with
another. The operations that arrive while one group commits make up the next one.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from taskloom_contract.errors import TaskloomError, Unavailable
from taskloom_planner.journal.halts import Halted, LeaseLost
from taskloom_service.db.connect import connect
from taskloom_service.db.crash_points import CrashHook, reach
from taskloom_service.db.database import (
    Collision,
    Database,
    LockTimeout,
    Transaction,
    retry_while_unavailable,
)
from taskloom_service.db.fleet_locks import FleetLocks
from taskloom_service.db.remembered import Remembered
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.schema import check_schema
from taskloom_service.db.unit import Effects, Unit
from taskloom_service.drain import DrainLoop
from taskloom_service.ids import lock_key
from taskloom_service.settings import Settings

T = TypeVar("T")

# A long queue is halved, so that one half's tasks run their next steps while the other commits.
_UNSPLIT_BATCH = 40
_MAX_BATCH = 200
# How long one session's lock is waited for, before the others that are held up get another try.
_LOCK_PATIENCE_S = 0.1
# After a wrong guess that nothing has changed, at most this many batches do without guessing.
_MAX_CAUTION = 32


class Prefetch(NamedTuple):
    """What an operation will read, so that a batch can load it all at once."""

    tasks: Collection[str] = ()
    cold: Collection[str] = ()
    session: bool = False
    """It needs the session's other tasks, and so its lock."""
    lock: bool = False
    """It needs other tables."""


_NOTHING = Prefetch()


@dataclass(slots=True)
class _Operation:
    session: SessionKey
    perform: Callable[[Unit], Awaitable[Any]]
    prefetch: Prefetch
    repeat: bool
    lock: int
    done: asyncio.Future[Any]

    @property
    def name(self) -> str:
        return str(getattr(self.perform, "func", self.perform).__name__)

    @property
    def needs_lock(self) -> bool:
        return self.prefetch.session or self.prefetch.lock or self.repeat

    def resolve(self, outcome: object) -> None:
        if self.done.done():
            return
        if isinstance(outcome, BaseException):
            self.done.set_exception(outcome)
        else:
            self.done.set_result(outcome)


class _Refused(Exception):
    """An operation has changed the unit and then refused, so the transaction must roll back."""

    def __init__(self, refusal: BaseException) -> None:
        self.refusal = refusal


class Store:
    def __init__(self, db: Database, settings: Settings) -> None:
        self.db = db
        self.fleet_locks = FleetLocks(db)
        self._keep_secrets_s = settings.keep_tool_context_days * 86_400
        self.on_commit: Callable[[Effects], None] = lambda _: None
        self.crash_hook: CrashHook | None = None
        self._remembered = Remembered()
        self._caution = self._cautious_batches = 0
        self._queue: deque[_Operation] = deque()
        # A batch skips the sessions that another process holds, and those wait here, by lock. So
        # a frozen process delays the sessions that it had locked, and no others.
        self._held_up: dict[int, deque[_Operation]] = {}
        self._committer = DrainLoop("commit", self._commit_queued)
        self._waiter = DrainLoop("commit", self._commit_held_up)

    async def write(
        self,
        session: SessionKey,
        perform: Callable[[Unit], Awaitable[T]],
        prefetch: Prefetch = _NOTHING,
        *,
        insist: bool = False,
    ) -> T:
        """Run `perform` as if under the session's lock, and return once it has committed.

        `perform` may run more than once, so it changes nothing but the unit. With `insist`, wait
        out a database outage instead of raising `Unavailable`.
        """
        repeat = False

        def attempt() -> Awaitable[T]:
            nonlocal repeat
            done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            operation = _Operation(session, perform, prefetch, repeat, lock_key(*session), done)
            self._queue.append(operation)
            self._committer.wake()
            repeat = True
            return done

        return await (retry_while_unavailable(attempt) if insist else attempt())

    def post(
        self, session: SessionKey, perform: Callable[[Unit], Awaitable[None]], prefetch: Prefetch
    ) -> None:
        """Like `write`, for a change that nobody waits for and that may be lost."""
        done = asyncio.get_running_loop().create_future()
        done.cancel()
        self._queue.append(_Operation(session, perform, prefetch, False, lock_key(*session), done))
        self._committer.wake()

    async def close(self) -> None:
        await self._committer.close()
        await self._waiter.close()
        await self.db.close()

    async def _commit_queued(self) -> None:
        while queue := self._queue:
            batch: list[_Operation] = []
            size = min(max(len(queue) // 2, _UNSPLIT_BATCH), _MAX_BATCH)
            while queue and len(batch) < size:
                # A session's operations keep their order, so they follow one that is held up.
                operation = queue.popleft()
                self._held_up.get(operation.lock, batch).append(operation)
            if batch and not await self._commit_unlocked(batch):
                for operation in await self._commit(batch, patience_s=0):
                    self._held_up.setdefault(operation.lock, deque()).append(operation)
                    self._waiter.wake()

    async def _commit_held_up(self) -> None:
        while held_up := self._held_up:
            batch: list[_Operation] = []
            for lock in list(islice(held_up, _MAX_BATCH)):
                queue = held_up[lock] = held_up.pop(lock)  # To the back, so that all get a turn.
                while queue and len(batch) < _MAX_BATCH:
                    batch.append(queue.popleft())
                if len(batch) == _MAX_BATCH:
                    break
            for operation in reversed(await self._commit(batch, patience_s=_LOCK_PATIENCE_S)):
                held_up[operation.lock].appendleft(operation)
            for lock in {operation.lock for operation in batch if not held_up[operation.lock]}:
                del held_up[lock]

    async def _commit_unlocked(self, batch: list[_Operation]) -> bool:
        """Work on remembered rows, and commit with one statement if they prove to be current."""
        if self.db.dialect == "sqlite" or any(op.needs_lock for op in batch):
            return False
        if self._cautious_batches:
            self._cautious_batches -= 1
            return False
        unit = self._unit(None)
        try:
            outcomes = await _perform(unit, batch)
            reach(self.crash_hook, (op.name for op in batch), "before")
            committed = await unit.commit_if_unchanged({op.lock for op in batch})
        except Unavailable as error:
            _resolve(batch, [error] * len(batch))
            return True
        except Exception:  # Perhaps only because a row was out of date.
            return False
        self._caution = 0 if committed else min(2 * self._caution + 1, _MAX_CAUTION)
        self._cautious_batches = self._caution // 2
        if committed:
            self._conclude(unit, batch, outcomes)
        return committed

    async def _commit(
        self, batch: list[_Operation], *, patience_s: float, again: bool = True
    ) -> list[_Operation]:
        """Returns the operations whose sessions another process holds."""
        left: list[_Operation] = []
        try:
            async with self.db.transaction() as tx:
                locks = list(dict.fromkeys(op.lock for op in batch))
                if not (held := await tx.try_lock(locks, patience_s=patience_s)):
                    return batch
                left = [op for op in batch if op.lock not in held]
                batch = [op for op in batch if op.lock in held]
                unit = self._unit(tx)
                outcomes = await _perform(unit, batch)
                await unit.flush()
                reach(self.crash_hook, (op.name for op in batch), "before")
        except LockTimeout:
            return batch
        except Exception as error:
            alone = len(batch) == 1 and not (again and isinstance(error, Collision))
            if alone or isinstance(error, Unavailable):
                failure = error.refusal if isinstance(error, _Refused) else error
                _resolve(batch, [failure] * len(batch))
                return left
            # Nothing was written. Alone, the operation at fault cannot take the others with it.
            for op in batch:
                if any(other.lock == op.lock for other in left):
                    left.append(op)
                else:
                    left += await self._commit([op], patience_s=patience_s, again=len(batch) > 1)
        else:
            self._conclude(unit, batch, outcomes)
        return left

    def _unit(self, tx: Transaction | None) -> Unit:
        return Unit(self.db, tx, self._remembered, self._keep_secrets_s)

    def _conclude(self, unit: Unit, batch: list[_Operation], outcomes: list[object]) -> None:
        reach(self.crash_hook, (op.name for op in batch), "after")
        unit.remember(task_id for op in batch for task_id in op.prefetch.tasks)
        self.on_commit(unit.effects)
        _resolve(batch, outcomes)


def _resolve(batch: list[_Operation], outcomes: Sequence[object]) -> None:
    for operation, outcome in zip(batch, outcomes, strict=True):
        operation.resolve(outcome)


async def _perform(unit: Unit, batch: list[_Operation]) -> list[object]:
    await unit.begin(
        {task_id for op in batch for task_id in op.prefetch.tasks},
        {task_id for op in batch for task_id in op.prefetch.cold},
        {op.session for op in batch if op.prefetch.session},
    )
    outcomes: list[object] = []
    for operation in batch:
        unit.repeat, changes = operation.repeat, unit.changes
        try:
            outcomes.append(await operation.perform(unit))
        except Halted as halted:  # What it has written, such as the end of a wait, is to stay.
            outcomes.append(halted)
        except Unavailable:
            raise
        except (TaskloomError, LeaseLost) as refusal:
            if unit.changes != changes:
                raise _Refused(refusal) from None
            outcomes.append(refusal)
    await unit.end()
    return outcomes


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    store = Store(await connect(settings), settings)
    try:
        await check_schema(store.db)
        yield store
    finally:
        await store.close()
