"""The request of each model turn, put together again from a journal."""

from collections.abc import Iterator
from typing import NamedTuple

from taskloom_planner.journal.entries import Entries, Entry
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ModelReplied, Record, SentMessage, ToolFinished
from taskloom_planner.messages import Said
from taskloom_planner.tools.result import ToolResult


class Turn(NamedTuple):
    key: StepKey
    record: ModelReplied
    messages: list[Said]
    tools: tuple[str, ...]
    new: list[tuple[int, str | None]]
    """Where the messages are that its base did not have, and the step that each came from."""
    is_exact: bool


def read_turns(entries: Entries) -> Iterator[Turn]:
    """In the order in which they finished."""
    turns: dict[str | None, Turn] = {}
    latest, since = None, list[Entry]()
    for entry in sorted(entries.values(), key=lambda entry: entry.seq):
        key, record = entry.header.key, entry.record
        if isinstance(record, ModelReplied):
            latest = turns[str(key)] = (
                _recorded(key, record, turns, entries)
                if record.sent
                else _inferred(key, record, latest, since)
            )
            since = []
            yield latest
        if isinstance(record, ModelReplied | ToolFinished):
            since.append(entry)


def said_by(record: Record) -> Said | None:
    """The message that a reply or a tool's result usually becomes."""
    if isinstance(record, ModelReplied):
        calls = tuple([(call.id, call.name, call.arguments) for call in record.tool_calls])
        return Said("assistant", record.text, calls)
    if isinstance(record, ToolFinished):
        text = ToolResult(record.result, error=record.error, note=record.note).to_text()
        return Said("tool", text, images=len(record.images or record.image_ids))
    return None


def _recorded(
    key: StepKey, record: ModelReplied, turns: dict[str | None, Turn], entries: Entries
) -> Turn:
    assert record.sent
    base = turns.get(record.sent.base)
    is_exact = record.sent.base is None or (base is not None and base.is_exact)
    messages: list[Said] = []
    new: list[tuple[int, str | None]] = []
    for piece in record.sent.messages:
        said, step = None, None
        match piece:
            case (start, end):
                messages += base.messages[start:end] if base else ()
                continue
            case int():
                said = Said(record.prompt[piece].role, record.prompt[piece].content)
            case str():
                found = entries.get(StepKey.parse(step := piece))
                said = said_by(found.record) if found else None
            case SentMessage():
                calls = tuple((call.id, call.name, call.arguments) for call in piece.tool_calls)
                said = Said(piece.role, piece.content, calls, piece.images)
        if said:
            new.append((len(messages), step))
            messages.append(said)
        else:
            is_exact = False
    tools = record.sent.tools
    if tools is None:
        tools = base.tools if base else ()
    return Turn(key, record, messages, tools, new, is_exact)


def _inferred(key: StepKey, record: ModelReplied, latest: Turn | None, since: list[Entry]) -> Turn:
    """The first release recorded no requests. This takes a turn to continue the one before it."""
    known = latest.messages if latest else []
    added: list[tuple[Said, str | None]] = [
        (said, str(entry.header.key))
        for entry in sorted(since, key=lambda entry: entry.header.key[:2])
        if (said := said_by(entry.record))
    ]
    added += [(Said(shown.role, shown.content), None) for shown in record.prompt]
    new = [(at, step) for at, (_, step) in enumerate(added, len(known))]
    return Turn(key, record, known + [said for said, _ in added], (), new, is_exact=False)
