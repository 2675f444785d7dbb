"""What reaches a running task from outside: steering, and its children's outcomes."""

from collections.abc import Sequence

from taskloom_contract.values import Json
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.host import Entry, Host
from taskloom_planner.journal.replay import Journal, Step
from taskloom_planner.messages import Message, data_message

_STEERING = {
    "user_message": "{}",
    "add_context": "Additional context for the task:\n{}",
    "redirect": "Change of direction. This replaces the earlier goal where they conflict:\n{}",
}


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
        allowance = self._host.allowance
        return await self._read(settled=True, worthwhile=allowance.unread or allowance.has_children)

    async def _read(self, *, settled: bool, worthwhile: bool) -> list[Message]:
        async def read(step: Step) -> Entry:
            return await self._host.read_inbox(step.stamp, settled=settled)

        entry = await self._journal.read(read, worthwhile=worthwhile)
        found = entry.data["messages"] if entry else []
        assert isinstance(found, list)
        return [message for item in found if (message := await self._as_message(item))]

    async def _as_message(self, item: Json) -> Message | None:
        assert isinstance(item, dict)
        if template := _STEERING.get(str(item["kind"])):
            text = await self._guard.check_steering(str(item["text"]))
            return None if text is None else Message("user", template.format(text), importance=1)
        return data_message("Outcome of a background task", item["outcome"], importance=0.8)
