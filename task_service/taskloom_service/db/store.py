"""Group commit. Every change to a task goes through `Store.write`.

A session's lock orders all changes to its tasks, patches and turns, so no transition races with
another. The operations that arrive while one transaction commits share the next one.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from taskloom_contract.errors import TaskloomError, Unavailable
from taskloom_planner.journal.halts import Halted, LeaseLost
from taskloom_service.db.connect import connect
from taskloom_service.db.crash_points import CrashHook, reach
from taskloom_service.db.database import Collision, Database, retry_while_unavailable
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.schema import check_schema
from taskloom_service.db.unit import Effects, Unit
from taskloom_service.drain import DrainLoop
from taskloom_service.ids import lock_key
from taskloom_service.settings import Settings

T = TypeVar("T")

# Small enough that the tasks of one batch run their next steps while the database commits another.
_MAX_BATCH = 40


@dataclass(frozen=True)
class Prefetch:
    """What an operation will read, so that a batch can load it all at once."""

    tasks: Collection[str] = ()
    cold: Collection[str] = ()
    session: bool = False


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
        self._keep_secrets_s = settings.keep_tool_context_days * 86_400
        self.on_commit: Callable[[Effects], None] = lambda _: None
        self.crash_hook: CrashHook | None = None
        # A batch skips the sessions that another process holds, and those wait in a queue of
        # their own. So a frozen worker delays the sessions that it had locked, and no others.
        self._queues: dict[bool, deque[_Operation]] = {False: deque(), True: deque()}
        self._waiting: Counter[int] = Counter()
        self._committers = {
            wait: DrainLoop("commit", partial(self._commit_queued, wait)) for wait in self._queues
        }

    async def write(
        self,
        session: SessionKey,
        perform: Callable[[Unit], Awaitable[T]],
        prefetch: Prefetch = Prefetch(),
        *,
        insist: bool = False,
    ) -> T:
        """Run `perform` under the session's lock, and return once it has committed.

        `perform` may run more than once, so it changes nothing but the unit. With `insist`, wait
        out a database outage instead of raising `Unavailable`.
        """
        repeat = False

        def attempt() -> Awaitable[T]:
            nonlocal repeat
            done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            operation = _Operation(session, perform, prefetch, repeat, lock_key(*session), done)
            self._enqueue(operation, wait=False)
            repeat = True
            return done

        return await (retry_while_unavailable(attempt) if insist else attempt())

    async def close(self) -> None:
        for committer in self._committers.values():
            await committer.close()
        await self.db.close()

    def _enqueue(self, operation: _Operation, *, wait: bool) -> None:
        self._queues[wait].append(operation)
        self._committers[wait].wake()

    async def _commit_queued(self, wait: bool) -> None:
        queue = self._queues[wait]
        while queue:
            batch = [queue.popleft() for _ in range(min(len(queue), _MAX_BATCH))]
            await self._commit(batch, wait)
            if wait:
                self._waiting -= Counter(operation.lock for operation in batch)

    async def _commit(self, batch: list[_Operation], wait: bool, *, again: bool = True) -> None:
        try:
            async with self.db.transaction() as tx:
                # A session's operations keep their order, so they follow one that is waiting.
                locks = {op.lock for op in batch if wait or op.lock not in self._waiting}
                now, held = await tx.lock(locks, wait=wait)
                for operation in batch:
                    if operation.lock not in held:
                        self._waiting[operation.lock] += 1
                        self._enqueue(operation, wait=True)
                batch = [op for op in batch if op.lock in held]
                unit = Unit(tx, now, self._keep_secrets_s)
                outcomes = await _perform(unit, batch)
                reach(self.crash_hook, (op.name for op in batch), "before")
        except Unavailable as error:
            outcomes = [error] * len(batch)
        except Exception as error:
            # Nothing was written. Alone, the operation at fault cannot take the others with it.
            if len(batch) > 1 or (again and isinstance(error, Collision)):
                for operation in batch:
                    await self._commit([operation], wait, again=len(batch) > 1)
                return
            outcomes = [error.refusal if isinstance(error, _Refused) else error] * len(batch)
        else:
            reach(self.crash_hook, (op.name for op in batch), "after")
            self.on_commit(unit.effects)
        for operation, outcome in zip(batch, outcomes, strict=True):
            operation.resolve(outcome)


async def _perform(unit: Unit, batch: list[_Operation]) -> list[object]:
    await unit.load_sessions([op.session for op in batch if op.prefetch.session])
    await unit.load(task_id for op in batch for task_id in op.prefetch.tasks)
    await unit.load_cold(task_id for op in batch for task_id in op.prefetch.cold)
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
    await unit.flush()
    return outcomes


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    store = Store(await connect(settings), settings)
    try:
        await check_schema(store.db)
        yield store
    finally:
        await store.close()
