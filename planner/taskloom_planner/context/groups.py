"""Groups: messages that are kept or pruned together, such as a call and its results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from taskloom_planner.messages import Message, ToolCall, data_message

_UNANSWERED = '{"error": {"code": "not_run", "message": "This call has no result."}}'
_DEFAULT_IMPORTANCE = {"system": 1.0, "user": 0.7, "assistant": 0.5}
_TOOL_EXCHANGE = 0.4
_FAILED_EXCHANGE = 0.2


class Group(NamedTuple):
    start: int
    """The index of its first message in the planner's list. Negative for the preamble's groups."""
    messages: tuple[Message, ...]
    tokens: int
    importance: float
    is_query: bool = False


def group(start: int, messages: Sequence[Message], *, is_query: bool = False) -> Group:
    tokens = sum([message.tokens for message in messages])
    return Group(start, tuple(messages), tokens, 1 if is_query else _importance(messages), is_query)


def split(messages: Sequence[Message], start: int) -> Iterator[tuple[int, list[Message]]]:
    """Group the messages from `start` on, repairing unpaired tool calls and results."""
    while start < len(messages):
        first, end = messages[start], start + 1
        if first.tool_calls:
            while end < len(messages) and messages[end].role == "tool":
                end += 1
            yield start, _exchange(first, messages[start + 1 : end])
        elif first.role == "tool":
            yield start, [_orphan(first)]
        elif first.content or first.images or first.files:
            yield start, [first]
        start = end


def distinct_ids(calls: Sequence[ToolCall], taken: set[str]) -> tuple[ToolCall, ...]:
    """Rename the calls whose id is empty or taken, and add all their ids to `taken`."""
    distinct = []
    for call in calls:
        name, number = call.id, len(taken)
        while not name or name in taken:
            # Some providers refuse ids of more than 40 characters.
            name, number = f"{call.id[:30] or 'call'}_{number}", number + 1
        taken.add(name)
        distinct.append(call if name == call.id else replace(call, id=name))
    return tuple(distinct)


def _exchange(asking: Message, results: Sequence[Message]) -> list[Message]:
    """The message with the tool calls, then exactly one result for each call, in their order."""
    calls = distinct_ids(asking.tool_calls, set())
    if asking.role == "assistant" and [c.id for c in calls] == [r.tool_call_id for r in results]:
        return [
            asking if calls == asking.tool_calls else replace(asking, tool_calls=calls),
            *results,
        ]
    spare = list(results)
    paired = [replace(asking, role="assistant", tool_calls=calls)]
    for given, call in zip(asking.tool_calls, calls, strict=True):
        at = next((i for i, result in enumerate(spare) if result.tool_call_id == given.id), None)
        result = Message("tool", _UNANSWERED) if at is None else spare.pop(at)
        paired.append(replace(result, tool_call_id=call.id))
    return [*paired, *map(_orphan, spare)]


def _orphan(result: Message) -> Message:
    shown = data_message("Result of an earlier tool call", result.content)
    return replace(shown, images=result.images, files=result.files, importance=result.importance)


def _importance(messages: Sequence[Message]) -> float:
    if stated := [message.importance for message in messages if message.importance is not None]:
        return max(stated)
    if not messages[0].tool_calls:
        return _DEFAULT_IMPORTANCE[messages[0].role]
    failed = all(result.content.startswith('{"error"') for result in messages[1:])
    return _FAILED_EXCHANGE if failed else _TOOL_EXCHANGE
