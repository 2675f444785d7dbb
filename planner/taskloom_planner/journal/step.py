"""A step while it runs."""

import time
from typing import Any, TypeVar

from taskloom_planner.journal.entries import Header
from taskloom_planner.journal.halts import ForAnswer, Halted, Interrupted, unreadable
from taskloom_planner.journal.host import Awaited, Host, Question
from taskloom_planner.journal.parts import Part, WaitEnding
from taskloom_planner.journal.records import Record

R = TypeVar("R", bound=Record)


class Step:
    """Reads and commits the parts under one key."""

    def __init__(self, host: Host, header: Header) -> None:
        self._host = host
        self.header = header
        self.key = header.key

    async def proceed(self) -> None:
        """The step boundary: halt if the task is to pause, stop or leave this worker."""
        await self._host.confirm()
        if control := self._host.allowance.control:
            raise Halted(Interrupted(control))

    def recorded(self, part: Part[R]) -> R | None:
        kind, number, above = self.key
        key: Any = kind, number, (*above, part.name)  # Equal to a `StepKey`, and quicker to make.
        if (entry := self._host.entries.get(key)) is None:
            return None
        if not isinstance(entry.record, part.holds):
            raise Halted(unreadable(entry.header.key))
        return entry.record

    async def record(self, part: Part[R], record: R) -> R:
        await self._host.commit(self.header.part(part.name), record)
        return record

    async def ask(self, part: Part[R], question: Question) -> R:
        """The answer, if it has come. Otherwise ask, and halt until it does."""
        if (answer := self.recorded(part)) is not None:
            return answer
        header = self.header.part(part.name)
        await self._host.ask(header, question)
        if (answer := self.recorded(part)) is not None:
            return answer
        raise Halted(ForAnswer(header.key))

    async def wait(self, part: Part[WaitEnding], awaited: Awaited) -> WaitEnding:
        """How the wait has ended. Halts until it has."""
        while (ending := self.recorded(part)) is None:
            await self._host.wait(self.header.part(part.name), awaited)
        return ending

    def under(self, part: Part[Record]) -> "Step":
        """For the parts of a part, such as a second check's, which must not meet the first's."""
        return Step(self._host, self.header.part(part.name))


def ms_since(started: float) -> float:
    """A record's `latency_ms`. `started` is by `time.monotonic`."""
    return round((time.monotonic() - started) * 1000, 1)
