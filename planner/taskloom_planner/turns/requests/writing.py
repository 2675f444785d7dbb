"""Describing a request by what the journal already has, so that a journal grows linearly."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count, islice
from operator import attrgetter, ne
from typing import NamedTuple, TypeAlias

from taskloom_contract.values import clean_text
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.entries import Entries
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import SentMessage, SentRequest, ShownMessage, StoredCall
from taskloom_planner.messages import Message, Said, ToolSpec
from taskloom_planner.turns.requests.reading import read_turns, said_by

_BASES = 16
"""How many conversations a planner may keep side by side before one is stored again."""

_Piece: TypeAlias = tuple[int, int] | int | str | SentMessage
_said = attrgetter("said")
_name = attrgetter("name")


class Request(NamedTuple):
    step: str
    messages: list[Said]
    tools: tuple[str, ...]


class RequestWriter:
    def __init__(self, entries: Entries, redactor: Redactor) -> None:
        self._entries = entries
        self._redactor = redactor
        self._bases: list[Request] | None = None
        """Committed requests, the latest first. They are read when the first new one is made."""
        self._unsent: defaultdict[Said, list[str]] = defaultdict(list)
        """The steps whose replies and results no request has had yet."""
        self._entries_seen = 0

    def describe(
        self,
        step: StepKey,
        messages: Sequence[Message],
        tools: Sequence[ToolSpec],
        shown: Sequence[ShownMessage],
    ) -> tuple[SentRequest, Request]:
        request = Request(str(step), list(map(_said, messages)), tuple(map(_name, tools)))
        bases = self._catch_up()
        if len(bases) > 1:
            bases = [max(bases, key=lambda base: _shared(base.messages, request.messages, 1))]
        base = bases[0] if bases else Request("", [], ())
        fields: dict[str, object] = {"messages": self._pieces(request.messages, base, shown)}
        if base.step:
            fields["base"] = base.step
        if request.tools != base.tools:
            fields["tools"] = request.tools
        return SentRequest.model_validate(fields), request

    def keep(self, request: Request) -> None:
        """Once its turn is committed."""
        assert self._bases is not None
        others = (b for b in self._bases if b.messages != request.messages[: len(b.messages)])
        self._bases = [request, *islice(others, _BASES - 1)]

    def _catch_up(self) -> list[Request]:
        sent: set[str | None] = set()
        if self._bases is None:
            self._bases = []
            for turn in read_turns(self._entries) if self._entries else ():
                sent.update(step for _, step in turn.new)
                if turn.is_exact:
                    self.keep(Request(str(turn.key), turn.messages, turn.tools))
        unseen = islice(self._entries.values(), self._entries_seen, None)
        self._entries_seen = len(self._entries)
        for _, header, record in sorted(unseen, key=lambda entry: entry.header.key.number or 0):
            if (step := str(header.key)) not in sent and (said := said_by(record)):
                self._unsent[said].append(step)
        return self._bases

    def _pieces(
        self, messages: list[Said], base: Request, shown: Sequence[ShownMessage]
    ) -> list[_Piece]:
        known, start = base.messages, _shared(base.messages, messages)
        pieces: list[_Piece] = [(0, start)] if start else []
        others: dict[Said, _Piece] | None = None
        for said in messages[start:]:
            last = pieces[-1] if pieces else None
            if isinstance(last, tuple) and last[1] < len(known) and known[last[1]] == said:
                pieces[-1] = last[0], last[1] + 1
            elif steps := self._unsent.get(said):
                pieces.append(steps.pop(0))
                if not steps:
                    del self._unsent[said]
            else:
                if others is None:
                    others = {Said(m.role, m.content): at for at, m in enumerate(shown)}
                    others |= {known[at]: (at, at + 1) for at in range(start, len(known))[::-1]}
                pieces.append(others[said] if said in others else self._stored(said))
        return pieces

    def _stored(self, said: Said) -> SentMessage:
        def safe(text: str) -> str:
            return self._redactor.text(clean_text(text))

        message = SentMessage(role=said.role, content=safe(said.content))
        calls = tuple(
            StoredCall(id=safe(call_id), name=safe(name), arguments=safe(arguments))
            for call_id, name, arguments in said.calls
        )
        message = message.changed(tool_calls=calls) if calls else message
        return message.changed(images=said.images) if said.images else message


def _shared(one: list[Said], other: list[Said], skip: int = 0) -> int:
    """How far the two are the same, but for their first `skip` messages."""
    one, other = one[skip:], other[skip:]
    if one == other[: len(one)]:
        return len(one)
    return next(compress(count(), map(ne, one, other)), len(other))
