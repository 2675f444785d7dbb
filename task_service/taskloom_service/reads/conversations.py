"""A task's conversation with its model, from its journal."""

import math
from collections.abc import Iterator, Sequence

from taskloom_contract.conversations import Conversation, ConversationCall, ConversationMessage
from taskloom_contract.errors import NotFound, TooLarge
from taskloom_planner.journal.entries import Entries
from taskloom_planner.journal.records import ModelReplied, ToolFinished
from taskloom_planner.messages import Said
from taskloom_planner.turns.requests.reading import Turn, read_turns, said_by
from taskloom_service.db import journal
from taskloom_service.reads.queries import Reads

MAX_EVENTS = 50_000


async def conversation(reads: Reads, task_id: str, turn: int | None = None) -> Conversation:
    """Every message once, or else the request of one `turn` with its reply."""
    if (await reads.task_state(task_id)).last_seq > MAX_EVENTS:
        raise TooLarge(f"The task has over {MAX_EVENTS:,} events. Read its journal in pages.")
    entries = await journal.entries_of_kinds(reads.db, [task_id], [ModelReplied, ToolFinished])
    turns = list(read_turns(entries[task_id]))
    if turn is not None and turn > len(turns):
        raise NotFound(f"The task has taken {len(turns)} model turns. Choose one of those.")
    shown = turns if turn is None else [turns[turn - 1]]
    return Conversation(
        task_id=task_id,
        turns=len(turns),
        messages=[*_each_once(turns), *_unsent(turns, entries[task_id])]
        if turn is None
        else [*_of_turn(turns[:turn])],
        tools=list(shown[-1].tools) if shown else [],
        exact=all(each.is_exact for each in shown),
    )


def _each_once(turns: Sequence[Turn]) -> Iterator[ConversationMessage]:
    replies = {str(turn.key) for turn in turns}
    for number, turn in enumerate(turns, 1):
        for at, step in turn.new:
            if step not in replies:
                yield _message(number, turn.messages[at], step, *_call_of(turn.messages, at))
        yield _reply(number, turn)


def _unsent(turns: Sequence[Turn], entries: Entries) -> Iterator[ConversationMessage]:
    """The results since the last reply, for a request that is under way or has failed."""
    last = entries[turns[-1].key].seq if turns else math.inf
    since = sorted(key for key, entry in entries.items() if entry.seq > last)
    for key in since:
        if isinstance(record := entries[key].record, ToolFinished) and (said := said_by(record)):
            yield _message(len(turns) + 1, said, str(key), tool=record.tool)


def _of_turn(turns: Sequence[Turn]) -> Iterator[ConversationMessage]:
    """Of the last of these."""
    # A turn's messages are the very objects of the turn that first sent them.
    firsts = {
        id(turn.messages[at]): (number, step)
        for number, turn in enumerate(turns, 1)
        for at, step in turn.new
    }
    replies: dict[str | None, int] = {str(turn.key): n for n, turn in enumerate(turns, 1)}
    messages = turns[-1].messages
    for at, said in enumerate(messages):
        number, step = firsts[id(said)]
        yield _message(replies.get(step, number), said, step, *_call_of(messages, at))
    yield _reply(len(turns), turns[-1])


def _reply(number: int, turn: Turn) -> ConversationMessage:
    said = said_by(turn.record)
    assert said
    return _message(number, said, str(turn.key))


def _call_of(messages: Sequence[Said], at: int) -> tuple[str | None, str | None]:
    """Its id and tool. A request has the results of a reply's calls right after it, in order."""
    asking = at
    while asking >= 0 and messages[asking].role == "tool":
        asking -= 1
    calls = messages[asking].calls if 0 <= asking < at else ()
    return calls[at - asking - 1][:2] if calls and at - asking <= len(calls) else (None, None)


def _message(
    turn: int, said: Said, step: str | None, call_id: str | None = None, tool: str | None = None
) -> ConversationMessage:
    calls = [ConversationCall(id=id_, name=name, arguments=text) for id_, name, text in said.calls]
    return ConversationMessage(
        turn=turn,
        role=said.role,
        content=said.content,
        tool_calls=calls,
        tool_call_id=call_id,
        tool=tool,
        images=said.images,
        step=step,
    )
