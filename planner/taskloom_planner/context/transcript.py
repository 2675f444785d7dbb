"""A conversation as bounded text, for a summariser or a child to read."""

from bisect import bisect_left
from collections.abc import Sequence

from pydantic_core import to_json

from taskloom_contract.values import clean_text, clip
from taskloom_planner.messages import Message

_SHORTEST_LINE = 200

MAX_EXCHANGE_CHARS = 40_000


def transcript(messages: Sequence[Message], max_chars: int) -> str:
    """Render messages in at most `max_chars`, truncating long ones.

    If there are too many messages for that, only the first and the latest ones are shown.
    """
    if not messages:
        return ""
    room = max_chars - 50
    count = max(room // _SHORTEST_LINE, 2)
    left_out = len(messages) - count
    shown = [messages[0], *messages[left_out + 1 :]] if left_out > 0 else messages
    lines = [_line(message) for message in shown]
    # Handle short lines first, so that long lines get the room that those do not use.
    for done, index in enumerate(sorted(range(len(lines)), key=lambda i: len(lines[i]))):
        lines[index] = clip(lines[index], max(room // (len(lines) - done) - 1, 1))
        room -= len(lines[index]) + 1
    if left_out > 0:
        lines.insert(1, f"[{left_out:,} messages left out]")
    return "\n".join(lines)


def _line(message: Message) -> str:
    calls = (f"[calls {call.name} {call.arguments}]" for call in message.tool_calls)
    return " ".join(filter(None, (f"{message.role}:", message.content, *calls)))


def clip_to_tokens(text: str, tokens: int) -> str:
    """Truncate text to `tokens`, as `Message.tokens` estimates them, even when quoted as JSON."""

    def too_long(chars: int) -> bool:
        return len(to_json(clean_text(clip(text, chars)))) > 3 * tokens

    if not too_long(len(text)):
        return text
    return clip(text, max(bisect_left(range(1, 3 * tokens), True, key=too_long), 1))


def of_exchange(given: Sequence[Message], reply: Message) -> str:
    """A turn's conversation, for a child or a repair."""
    messages = [message for message in given if message.role != "system"]
    # The reply's calls are left out: they hold the queries of the reader's siblings.
    if reply.content:
        messages.append(Message("assistant", reply.content))
    return transcript(messages, MAX_EXCHANGE_CHARS)
