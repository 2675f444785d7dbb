"""Group commit. Every change to a task goes through `Store.write`.

A session's lock orders all changes to its tasks, patches and turns, so no transition races with
another. The operations that arrive while one transaction commits share the next one.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from planner.halts import Halted, LeaseLost
from task_service.crash_points import CrashHook, reach
from task_service.ids import lock_key
from task_service.rows import SessionKey
from task_service.schema import check_schema
from task_service.settings import Settings
from task_service.sql.database import Collision, Database, connect
from task_service.unit import Effects, Unit
from taskloom_contract.errors import TaskloomError, Unavailable

T = TypeVar("T")

# Small enough that the tasks of one batch run their next steps while the database commits another.
_MAX_BATCH = 40


@dataclass(frozen=True)
class Needs:
    """What an operation will read, so that a batch can load it all at once."""

    tasks: Collection[str] = ()
    cold: Collection[str] = ()
    session: bool = False


@dataclass
class _Operation:
    session: SessionKey
    perform: Callable[[Unit], Awaitable[Any]]
    needs: Needs
    repeat: bool
    lock: int
    done: asyncio.Future[Any]

    @property
    def name(self) -> str:
        return str(getattr(self.perform, "func", self.perform).__name__)

    def settle(self, outcome: object) -> None:
        if self.done.done():
            return
        if isinstance(outcome, BaseException):
            self.done.set_exception(outcome)
        else:
            self.done.set_result(outcome)


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.on_commit: Callable[[Effects], None] = lambda _: None
        self.crash_hook: CrashHook | None = None
        # A batch skips the sessions that another process holds, and those wait in a lane of
        # their own. So a frozen worker delays the sessions that it had locked, and no others.
        self._lanes: dict[bool, deque[_Operation]] = {False: deque(), True: deque()}
        self._waiting: Counter[int] = Counter()
        self._committers: dict[bool, asyncio.Task[None]] = {}

    async def write(
        self,
        session: SessionKey,
        perform: Callable[[Unit], Awaitable[T]],
        needs: Needs = Needs(),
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
            operation = _Operation(session, perform, needs, repeat, lock_key(*session), done)
            self._enqueue(operation, wait=False)
            repeat = True
            return done

        return await (outlast(attempt) if insist else attempt())

    async def close(self) -> None:
        committers = list(self._committers.values())
        for committer in committers:
            committer.cancel()
        await asyncio.gather(*committers, return_exceptions=True)
        await self.db.close()

    def _enqueue(self, operation: _Operation, *, wait: bool) -> None:
        self._lanes[wait].append(operation)
        if wait not in self._committers:
            self._committers[wait] = asyncio.create_task(self._empty_lane(wait))

    async def _empty_lane(self, wait: bool) -> None:
        lane = self._lanes[wait]
        try:
            while lane:
                batch = [lane.popleft() for _ in range(min(len(lane), _MAX_BATCH))]
                await self._commit(batch, wait)
                if wait:
                    self._waiting -= Counter(operation.lock for operation in batch)
        finally:
            del self._committers[wait]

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
                unit = Unit(tx, now)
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
            outcomes = [error] * len(batch)
        else:
            reach(self.crash_hook, (op.name for op in batch), "after")
            self.on_commit(unit.effects)
        for operation, outcome in zip(batch, outcomes, strict=True):
            operation.settle(outcome)


async def _perform(unit: Unit, batch: list[_Operation]) -> list[object]:
    await unit.load_sessions([op.session for op in batch if op.needs.session])
    await unit.load(task_id for op in batch for task_id in op.needs.tasks)
    await unit.load_cold(task_id for op in batch for task_id in op.needs.cold)
    outcomes: list[object] = []
    for operation in batch:
        unit.repeat, changes = operation.repeat, unit.changes
        try:
            outcomes.append(await operation.perform(unit))
        except TaskloomError as refusal:
            if unit.changes != changes or isinstance(refusal, Unavailable):
                raise
            outcomes.append(refusal)
        except (LeaseLost, Halted) as signal:
            outcomes.append(signal)
    await unit.flush()
    return outcomes


async def outlast(attempt: Callable[[], Awaitable[T]]) -> T:
    """Try until the database is back."""
    pause_s = 0.05
    while True:
        try:
            return await attempt()
        except Unavailable:
            await asyncio.sleep(pause_s)
            pause_s = min(2 * pause_s, 1)


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    store = Store(await connect(settings))
    try:
        await check_schema(store.db)
        yield store
    finally:
        await store.close()
