"""From a planner's messages to a prompt: the system message, the preamble, and earlier pruning."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass

from taskloom_planner.context import pruning
from taskloom_planner.context.conversation import Conversation, Conversations
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.records import Cut
from taskloom_planner.journal.step import Step
from taskloom_planner.messages import Message
from taskloom_planner.turns import typed_output
from taskloom_planner.turns.preamble import Preamble

_Exchange = tuple[Sequence[Message], Message]
_in_branch: ContextVar[_Exchange | None] = ContextVar("latest_exchange", default=None)


@dataclass(slots=True)
class Prompt:
    system: Sequence[Message]
    conversation: Conversation
    new: Sequence[Message]
    """The messages that no earlier prompt of this attempt had."""
    shared_chars: int | None
    """Where this task's own context begins in the system message, if it has any."""


def context_of(host: Host) -> str:
    """What the system message says of the job's `llm_context`."""
    context = host.llm_context
    return f"Context for this task:\n{typed_output.as_text(context)}" if context else ""


class Prompts:
    def __init__(self, host: Host, preamble: Preamble, tool_instruction: str) -> None:
        self._host = host
        self._preamble = preamble
        self._tool_instruction = tool_instruction
        self._conversations = Conversations(host.job.query or "")
        self._system: list[Message] = []
        self._shared_chars: int | None = None
        self._latest: _Exchange | None = None

    @property
    def latest(self) -> _Exchange | None:
        """The messages and the reply of this branch's latest call, or else of any branch's."""
        return _in_branch.get() or self._latest

    async def build(self, step: Step, given: tuple[Message, ...]) -> Prompt:
        await self._preamble.prepare(step)
        conversation = self._conversations.follow(given, self._preamble.groups)
        new = self._renew_system(conversation.instructions)
        if self._latest is None:
            new += (message for group in self._preamble.groups for message in group.messages)
        new += given[conversation.known or int(given[0].role == "system") :]
        return Prompt(self._system, conversation, new, self._shared_chars)

    def keep(
        self, given: tuple[Message, ...], built: Prompt | None, cut: Cut | None, reply: Message
    ) -> None:
        """Note a finished call. `built` is `None` if it was replayed, which comes to the same."""
        if built:
            conversation = built.conversation
        else:
            conversation = self._conversations.follow(given, self._preamble.groups)
        self._conversations.keep(pruning.apply(conversation, cut) if cut else conversation)
        self._latest = given, reply
        _in_branch.set(self._latest)

    def _renew_system(self, instructions: str) -> list[Message]:
        """Bring the system message up to date, and return it if it has changed."""
        told = context_of(self._host)
        text = "\n\n".join(filter(None, (instructions, self._tool_instruction, told)))
        if text == (self._system[0].content if self._system else ""):
            return []
        self._system = [Message("system", text)] if text else []
        self._shared_chars = len(text) - len(told) if told else None
        return list(self._system)
