"""The calls of an attempt that have halted, and whether anything else in it can still move."""

import asyncio
import time
from collections.abc import Collection, Iterable
from typing import Any

from taskloom_planner.journal.awaiting import Awaiting
from taskloom_planner.journal.halts import Failed, Halt, Interrupted
from taskloom_planner.journal.keys import StepKey

_LOOK_EVERY_S = 0.25
_LOOK_PAUSE_FOR_EACH_S = 0.005


class Standstill:
    def __init__(self) -> None:
        self._halts: dict[object, Halt] = {}
        self._given_up: set[StepKey] = set()
        self._resting: set[asyncio.Task[Any] | None] = set()
        self._waits: list[asyncio.Future[None]] = []
        self._waits_since = 0.0
        self.has_failed = False
        self.must_leave = False
        """No branch can change the outcome any more."""

    def __bool__(self) -> bool:
        return bool(self._halts)

    @property
    def halts(self) -> list[Halt]:
        return list(self._halts.values())

    def add(self, halt: Halt, key: StepKey | None = None) -> None:
        if is_final := isinstance(halt, Failed | Interrupted):
            self.must_leave = True
            self.has_failed = self.has_failed or isinstance(halt, Failed)
        if is_final or key not in self._given_up:
            self._halts[object() if is_final or key is None else key] = halt

    def give_up(self, keys: Iterable[StepKey]) -> None:
        """Their call has been cancelled, so the task is not to wait for them."""
        for key in keys:
            self._given_up.add(key)
            self._halts.pop(key, None)

    async def rest(self, wait: StepKey | None = None) -> None:
        """Until the attempt ends; or, for a `wait`, until it is time to look at it again."""
        task, over = asyncio.current_task(), asyncio.get_running_loop().create_future()
        if wait:
            self._waits_since = self._waits_since if self._waits else time.monotonic()
            self._waits.append(over)
        self._resting.add(task)
        try:
            await over
        finally:
            self._resting.discard(task)
        self._halts.pop(wait, None)

    def look_again_if_due(self) -> None:
        """All at once, so that there is a moment at which none is being looked at."""
        pause_s = max(_LOOK_EVERY_S, _LOOK_PAUSE_FOR_EACH_S * len(self._waits))
        if self._waits and not self.must_leave and time.monotonic() > self._waits_since + pause_s:
            waits, self._waits = self._waits, []
            for over in waits:
                if not over.done():
                    over.set_result(None)

    @property
    def has_waits(self) -> bool:
        return any(not over.done() for over in self._waits)

    def awaiting(self, tasks: Collection[asyncio.Task[Any]]) -> Awaiting:
        return Awaiting(tasks, self._resting)
