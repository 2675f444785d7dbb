"""What the bodies of all three APIs are made of.

The history is sent again with every model call, so each message and tool keeps its JSON bytes.
Building a body then only joins bytes, however long the history is.
"""

import base64
import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from pydantic_core import PydanticSerializationError, from_json, to_json

from taskloom_contract.values import JsonObject, clean_text, plain
from taskloom_planner.messages import Document, Message, ToolSpec
from taskloom_planner.providers.dialect import Dialect
from taskloom_planner.providers.exchange import ModelRequest

T = TypeVar("T")
Owner = TypeVar("Owner", Message, ToolSpec)

_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9_-]")
_IMAGE_TYPES = {b"\xff\xd8\xff": "jpeg", b"GIF": "gif", b"RIF": "webp"}


@dataclass(frozen=True)
class ToolNames:
    incoming: dict[str, str]
    """From each offered tool's name on the wire to its name in Taskloom."""
    clashing: frozenset[str]
    """Names that would be equal on the wire, such as `a.b` and `a_b`. They get a hash suffix."""

    def outgoing(self, name: str) -> str:
        return _wire_name(name, name in self.clashing)


def tool_names(tools: Sequence[ToolSpec]) -> ToolNames:
    return _tool_names(tuple([tool.name for tool in tools]))


def written(
    owners: Sequence[Owner],
    write: Callable[[Owner, Dialect, ToolNames], T],
    dialect: Dialect,
    names: ToolNames,
) -> list[T]:
    """`write` of each, which is called only for those that were last sent in another form."""
    variant, found = (dialect, names.clashing), []
    for owner in owners:
        kept: tuple[object, T] | None = owner.__dict__.get("_wire")
        if kept is None or kept[0] != variant:
            kept = owner.__dict__["_wire"] = variant, write(owner, dialect, names)
        found.append(kept[1])
    return found


def with_arrays(fields: JsonObject, **arrays: Sequence[bytes]) -> bytes:
    """A body of these fields, and of those arrays of finished JSON that are not empty."""
    parts = [dump(fields)[:-1]]
    for name, items in arrays.items():
        if items:
            separated = [b","] * (2 * len(items) - 1)  # So that a long history is copied once.
            separated[::2] = items
            parts += [b',"%s":[' % name.encode(), *separated, b"]"]
    return b"".join([*parts, b"}"])


def told_the_schema(request: ModelRequest) -> Sequence[Message]:
    """The messages. A server that enforces a format may not show it to the model."""
    if request.output_schema is None or request.explained:
        return request.messages
    schema = dump(request.output_schema).decode()
    note = f"Give your final answer as JSON alone, conforming to this schema:\n{schema}"
    return instructed(request.messages, note)


def split_system(request: ModelRequest) -> tuple[list[str], Sequence[Message]]:
    """The system text, with the part that tasks share by itself; and the other messages."""
    messages = told_the_schema(request)
    if not messages or messages[0].role != "system":
        return [], messages
    text, at = messages[0].content, request.shared_chars
    pieces = [text] if at is None else [text[:at], text[at:]]
    return [piece for piece in pieces if piece.strip()], messages[1:]


def instructed(messages: Sequence[Message], note: str) -> list[Message]:
    """Append a note to the system message. Many chat templates allow only one, at the start."""
    if messages and messages[0].role == "system":
        return [replace(messages[0], content=f"{messages[0].content}\n\n{note}"), *messages[1:]]
    return [Message("system", note), *messages]


def dump(value: object) -> bytes:
    try:
        return to_json(value, inf_nan_mode="null")
    except (PydanticSerializationError, UnicodeError):
        return to_json(plain(value))


def object_text(arguments: str) -> str:
    """Return the arguments as a valid JSON object. Servers refuse a history with invalid ones."""
    try:
        if isinstance(from_json(clean_text(arguments), allow_inf_nan=False), dict):
            return arguments
    except ValueError:
        pass
    return dump({"invalid_arguments": arguments}).decode() if arguments.strip() else "{}"


def call_id(given: str, dialect: Dialect) -> str:
    return given if re.fullmatch(dialect.call_id, given) else short_hash(given)


def encoded_image(image: bytes) -> tuple[str, str]:
    """Its media type and its base64."""
    return f"image/{_IMAGE_TYPES.get(image[:3], 'png')}", base64.b64encode(image).decode()


def image_url(image: bytes) -> str:
    return "data:{};base64,{}".format(*encoded_image(image))


def openai_file(document: Document) -> JsonObject:
    """OpenAI goes by the name's ending."""
    name = document.name if document.name.endswith(".pdf") else f"{document.name}.pdf"
    data = base64.b64encode(document.content).decode()
    return {"filename": name, "file_data": f"data:application/pdf;base64,{data}"}


def nested(fields: JsonObject, name: str, **more: object) -> None:
    """Add to the object `fields[name]`, without changing one that belongs to the user."""
    before = fields.get(name)
    fields[name] = plain({**(before if isinstance(before, dict) else {}), **more})


@lru_cache(maxsize=1024)
def _tool_names(names: tuple[str, ...]) -> ToolNames:
    usual = [_wire_name(name, False) for name in names]
    clashing = frozenset(
        name
        for name, wire in zip(names, usual, strict=True)
        if wire != name and usual.count(wire) > 1
    )
    return ToolNames({_wire_name(name, name in clashing): name for name in names}, clashing)


def _wire_name(name: str, clashes: bool) -> str:
    wire = _NOT_IN_NAMES.sub("_", name) or "unnamed"
    return f"{wire[:54]}_{short_hash(name)}" if clashes or len(wire) > 64 else wire


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:9]
