"""What reaches a running task from outside: steering, and its children's outcomes."""

from collections.abc import Sequence

from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal import history
from taskloom_planner.journal.entries import Entry
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import InboxRead, OutcomeMessage
from taskloom_planner.journal.replay import Journal
from taskloom_planner.messages import Message, data_message

_OUTCOME = "Outcome of a background task"


class Inbox:
    """Each message is returned once, in order, as a `Message` to add to the conversation."""

    def __init__(
        self, host: Host, journal: Journal, guard: Guard, first: Sequence[Message]
    ) -> None:
        self._host = host
        self._journal = journal
        self._guard = guard
        self._first = first

    async def take(self) -> list[Message]:
        """What has come since the last read. The first one also has what memory recalls."""
        first, self._first = self._first, ()
        return [*first, *await self._read(settled=False, worthwhile=self._host.allowance.unread)]

    async def drain(self) -> list[Message]:
        """Like `take`, but first wait for retained children. The wait holds no worker.

        Call it before returning an answer: if anything comes back, the answer was interim.
        """
        now = self._host.allowance
        return await self._read(settled=True, worthwhile=now.unread or now.has_children)

    async def _read(self, *, settled: bool, worthwhile: bool) -> list[Message]:
        entry = await self._journal.read_inbox(settled=settled, worthwhile=worthwhile)
        if entry is None:
            return []
        messages, number = [], None
        for item in (await self._journal.expect(entry, InboxRead)).messages:
            if isinstance(item, OutcomeMessage):
                messages.append(data_message(_OUTCOME, item.outcome, importance=0.8))
                continue
            number = (number or self._steerings_before(entry)) + 1
            if (text := await self._guard.check_steering(number, item.text)) is not None:
                messages.append(Message("user", history.as_told(item, text), importance=1))
        return messages

    def _steerings_before(self, read: Entry) -> int:
        earlier = (entry for entry in self._host.entries.values() if entry.seq < read.seq)
        return sum(1 for _ in history.steering_messages(earlier))
