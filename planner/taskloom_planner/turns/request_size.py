"""How many input tokens a request can have, without its model's tokenizer."""

import re
from collections.abc import Iterator

from pydantic_core import to_json

from taskloom_planner.messages import Message, ToolCall, ToolSpec
from taskloom_planner.providers.exchange import ModelRequest

_PER_MESSAGE = 10
_FRAME = 30
_CLAUDES_TOOL_PROMPT = 750
_MOST_PER_FILE_TOKEN = 6
"""Providers count an image or a page in their own ways, so this is no bound."""

# A syllable, some blanks, or a piece of JSON's frame. Any other byte counts as a token of its own.
_PIECE = re.compile(
    rb""" ?(?:[A-Za-z]?[aeiouy]|[a-z][hlrt][aeiouy])[a-z]?| [A-Za-z]|"[:,]"?|[{\[]"|\ {2,4}|.""",
    re.DOTALL,
)


def most_tokens(request: ModelRequest, model: str) -> int:
    """A token has at least one byte."""
    files = sum(map(_file_tokens, request.messages)) * _MOST_PER_FILE_TOKEN
    return _frame(request, model) + files + sum(map(len, _texts(request)))


def measured_tokens(request: ModelRequest, model: str) -> int:
    """`docs/how-to/budgets.md` compares it with real tokenizers."""
    files = sum(map(_file_tokens, request.messages))
    return _frame(request, model) + files + sum(map(pieces, _texts(request)))


def pieces(text: bytes) -> int:
    return _PIECE.subn(b"", text)[1]


def _frame(request: ModelRequest, model: str) -> int:
    hidden = _CLAUDES_TOOL_PROMPT if "claude" in model and request.tools else 0
    return _FRAME + hidden + _PER_MESSAGE * len(request.messages)


def _texts(request: ModelRequest) -> Iterator[bytes]:
    for message in request.messages:
        yield message.content.encode(errors="replace")
        if message.tool_calls or message.native or message.extra:
            yield to_json([[*map(_fields, message.tool_calls)], message.native, message.extra])
        if message.tool_call_id:
            yield message.tool_call_id.encode(errors="replace")
    if request.tools or request.output_schema:
        yield to_json([[*map(_fields, request.tools)], request.output_schema])


def _fields(value: ToolCall | ToolSpec) -> dict[str, object]:
    """Several times faster in `to_json` than the dataclass. `vars` would add what is cached."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def _file_tokens(message: Message) -> int:
    if not (message.images or message.files or message.documents):
        return 0
    bare = Message("user", images=message.images, files=message.files, documents=message.documents)
    return bare.tokens
