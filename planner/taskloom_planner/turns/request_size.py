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
    schema = len(to_json(request.output_schema))
    return _frame(request, model) + schema + sum(map(_most, _parts(request)))


def measured_tokens(request: ModelRequest, model: str) -> int:
    """`docs/how-to/budgets.md` compares it with real tokenizers."""
    files = sum(map(_file_tokens, request.messages))
    texts = [text for part in _parts(request) for text in _texts(part)]
    schema = pieces(to_json(request.output_schema))
    return _frame(request, model) + schema + files + sum(map(pieces, texts))


def pieces(text: bytes) -> int:
    return _PIECE.subn(b"", text)[1]


def _frame(request: ModelRequest, model: str) -> int:
    hidden = _CLAUDES_TOOL_PROMPT if "claude" in model and request.tools else 0
    return _FRAME + hidden + _PER_MESSAGE * len(request.messages)


def _parts(request: ModelRequest) -> list[Message | ToolSpec]:
    return [*request.messages, *request.tools]


def _most(part: Message | ToolSpec) -> int:
    """It is kept on the part, which every later turn sends again."""
    most: int | None = part.__dict__.get("_most_tokens")
    if most is None:
        files = _file_tokens(part) * _MOST_PER_FILE_TOKEN if isinstance(part, Message) else 0
        most = part.__dict__["_most_tokens"] = files + sum(map(len, _texts(part)))
    return most


def _texts(part: Message | ToolSpec) -> Iterator[bytes]:
    if isinstance(part, ToolSpec):
        yield to_json(_fields(part))
        return
    yield part.content.encode(errors="replace")
    if part.tool_calls or part.native or part.extra:
        yield to_json([[*map(_fields, part.tool_calls)], part.native, part.extra])
    if part.tool_call_id:
        yield part.tool_call_id.encode(errors="replace")


def _fields(value: ToolCall | ToolSpec) -> dict[str, object]:
    """Several times faster in `to_json` than the dataclass. `vars` would add what is cached."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def _file_tokens(message: Message) -> int:
    if not (message.images or message.files or message.documents):
        return 0
    bare = Message("user", images=message.images, files=message.files, documents=message.documents)
    return bare.tokens
