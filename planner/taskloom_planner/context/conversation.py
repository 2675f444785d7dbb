"""What is left of a planner's messages after pruning, carried from one call to the next."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import chain, compress, count
from operator import attrgetter, is_not

from taskloom_planner.context.groups import Group, group, split
from taskloom_planner.messages import Message, data_message

_REMEMBERED = 8
_GAP = Message("user", "[Older messages were removed here, to fit the context window.]")

_start = attrgetter("start")
_tokens = attrgetter("tokens")
_messages = attrgetter("messages")


@dataclass(slots=True)
class Conversation:
    given: tuple[Message, ...] = ()
    """The complete list of messages that the planner passed."""
    known: int = 0
    """How many messages at the start of `given` an earlier model call has already had."""
    groups: tuple[Group, ...] = ()
    pruned: bool = False
    summary: str = ""
    unsummarized: tuple[Group, ...] = ()
    turns_since_summary: int = 0

    @property
    def instructions(self) -> str:
        first = self.given[0] if self.given else None
        return first.content if first and first.role == "system" else ""

    @property
    def gap(self) -> tuple[Message, ...]:
        """The summary or note that replaces the pruned messages."""
        if self.summary:
            return (data_message("Summary of older messages that were removed", self.summary),)
        return (_GAP,) if self.pruned else ()

    @property
    def tokens(self) -> int:
        return int(sum(map(_tokens, chain(self.groups, self.gap))))

    @property
    def length(self) -> int:
        return sum(map(len, map(_messages, self.groups))) + len(self.gap)

    def messages(self) -> list[Message]:
        """The messages to send after the system message."""
        parts: list[tuple[Message, ...]] = list(map(_messages, self.groups))
        if gap := self.gap:
            parts.insert(next((i + 1 for i, g in enumerate(self.groups) if g.is_query), 0), gap)
        return list(chain.from_iterable(parts))

    def continued(self, given: tuple[Message, ...], shared: int, query: str) -> "Conversation":
        """Keep the groups and pruning of the first `shared` messages, and group only the rest."""
        start = shared
        if any(start < len(side) and side[start].role == "tool" for side in (given, self.given)):
            while start and given[start - 1].role == "tool":
                start -= 1
            if start and given[start - 1].tool_calls:
                start -= 1
        groups = list(self.groups[: bisect_left(self.groups, start, key=_start)])
        has_query = any(kept.is_query for kept in groups)
        if start == 0 and given and given[0].role == "system":
            start = 1
        for at, messages in split(given, start):
            # A planner or a guardrail may have changed the query's text, so the first user message
            # counts as the query too.
            is_query = given[at].role == "user" and (not has_query or given[at].content == query)
            has_query |= is_query
            groups.append(group(at, messages, is_query=is_query))
        turns = self.turns_since_summary + 1
        return Conversation(
            given, shared, tuple(groups), self.pruned, self.summary, self.unsummarized, turns
        )


class Conversations:
    """Matches each list of messages that a planner passes to the earlier list that it extends.

    Reusing that list's pruning keeps the prompt's prefix stable, and saves work on each call.
    """

    def __init__(self, query: str) -> None:
        self._query = query
        self._recent: list[Conversation] = []

    def follow(self, given: tuple[Message, ...], preamble: tuple[Group, ...]) -> Conversation:
        best, shared = None, 0
        for earlier in self._recent:
            if len(earlier.given) > shared and (length := _shared(earlier.given, given)) > shared:
                best, shared = earlier, length
        if best and not (best.pruned and 2 * shared < len(best.given)):
            return best.continued(given, shared, self._query)
        # A different conversation with the same start does not inherit the pruning.
        fresh = Conversation(groups=preamble).continued(given, 0, self._query)
        return replace(fresh, known=shared) if shared else fresh

    def keep(self, conversation: Conversation) -> None:
        others = [c for c in self._recent if not _is_continued_by(c, conversation)]
        self._recent = [conversation, *others[: _REMEMBERED - 1]]


def _is_continued_by(earlier: Conversation, later: Conversation) -> bool:
    return len(earlier.given) == later.known and earlier.given == later.given[: later.known]


def _shared(one: tuple[Message, ...], other: tuple[Message, ...]) -> int:
    # Nearly all messages are the same objects in both, which `==` and `is_not` skip quickly in C.
    if one == other[: len(one)]:
        return len(one)
    for at in compress(count(), map(is_not, one, other)):
        if one[at] != other[at]:
            return at
    return len(other)
