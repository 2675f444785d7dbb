"""Handing results to a planner's branches one at a time, in the journal's order."""

import asyncio
import heapq
import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_QUIET_TICKS = 10
"""The planner has finished reacting when this many rounds of the event loop show nothing new."""


class ResultOrder:
    """Lets the planner react to one result before it gets the next, on every attempt.

    So `asyncio.wait`, or a queue that branches share, behaves in a replay as it first did. This
    only keeps such planners from failing: which result a call gets does not depend on it.
    """

    def __init__(self) -> None:
        self._turns: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._reacted: list[asyncio.Future[None]] = []
        self._ticks_left = 0
        self._ticks = 0
        self._holds = 0
        self.follows_a_result = False
        """Whether the planner is still reacting to one, and not to a timer of its own."""
        self.latest = 0
        """The highest `seq` among the results that the planner has been given."""

    @property
    def reacting(self) -> bool:
        return self._ticks_left > 0 or self._holds > 0

    @property
    def reacting_slowly(self) -> bool:
        """Whether the latest result is already `_QUIET_TICKS` old."""
        return self._ticks >= _QUIET_TICKS

    def stir(self) -> None:
        """The planner has done something, and may be about to do more."""
        if not self._ticks_left:
            self._ticks = 0
            asyncio.get_running_loop().call_soon(self._tick)
        self._ticks_left = _QUIET_TICKS

    @contextmanager
    def held(self) -> Iterator[None]:
        """In here Taskloom itself works on a result or a call, and no other result overtakes it."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.stir()

    async def wait_turn(self, seq: float) -> None:
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._turns, (seq, next(self._arrivals), turn))
        self.stir()
        await turn

    async def reacted(self) -> None:
        """Wait until the planner has made the calls that follow from the results so far."""
        self._reacted.append(done := asyncio.get_running_loop().create_future())
        self.stir()
        await done

    async def drained(self) -> None:
        """Wait until it has been given every result there is, and has reacted to the last."""
        await self.wait_turn(math.inf)

    def _tick(self) -> None:
        self._ticks += 1
        self._ticks_left -= 1
        if self._ticks_left:
            asyncio.get_running_loop().call_soon(self._tick)
            return
        if self._holds:
            return
        due, self._reacted = self._reacted, []
        if not due and self._turns:
            seq, _, turn = heapq.heappop(self._turns)
            due = [turn]
            while seq == math.inf and self._turns:
                due.append(heapq.heappop(self._turns)[2])
        for future in due:
            if not future.done():
                future.set_result(None)
        self.follows_a_result = bool(due)
        if due:
            self.stir()
