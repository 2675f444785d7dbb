"""Base types, and the one place where arbitrary values become storable JSON."""

import base64
import math
import re
from collections.abc import Callable, Mapping
from typing import Annotated, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, JsonValue, StringConstraints
from pydantic_core import to_jsonable_python

MAX_DEPTH = 32

Json: TypeAlias = JsonValue
JsonObject: TypeAlias = dict[str, JsonValue]

_SURROGATE = re.compile("[\ud800-\udfff]")


class Frozen(BaseModel):
    """An immutable value that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def known_fields(model: type[BaseModel]) -> Callable[[object], object]:
    """A filter for stored data, which drops the fields that a later release has added."""

    def keep(given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if name in model.model_fields}

    return keep


def clean_text(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot carry."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def plain(value: object, depth: int = 0) -> Json:
    """Turn any value into JSON that every database and provider takes.

    NaN and the infinities become null, and bytes become text, in base64 unless they are UTF-8.
    Raises `ValueError` past `MAX_DEPTH` levels, which also ends cycles.
    """
    if depth > MAX_DEPTH:
        raise ValueError(f"nested more than {MAX_DEPTH} levels deep; flatten it")
    match value:
        case str():
            return clean_text(value)
        case None | bool() | int():
            return value
        case float():
            return value if math.isfinite(value) else None
        case Mapping():
            return {clean_text(str(key)): plain(item, depth + 1) for key, item in value.items()}
        case list() | tuple() | set() | frozenset():
            return [plain(item, depth + 1) for item in value]
        case bytes() | bytearray():
            try:
                return value.decode()
            except UnicodeDecodeError:
                return base64.b64encode(value).decode()
        case BaseModel():
            return plain(value.model_dump(by_alias=True), depth)
        case _:
            return plain(to_jsonable_python(value, fallback=str, bytes_mode="base64"), depth)


def clip(text: str, limit: int) -> str:
    """Truncate text to `limit` characters, which include a note that it was truncated."""
    if len(text) <= limit:
        return text
    note = f"… [cut; {len(text):,} characters in all]"
    return text[: limit - len(note)] + note if limit > 2 * len(note) else text[: limit - 1] + "…"


def _storable(value: object) -> object:
    return plain(value) if isinstance(value, str | Mapping | list | tuple | float) else value


Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]*$", max_length=64)]
"""The name of an agent, tool, queue or tenant."""

Key = Annotated[
    str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f]+$", min_length=1, max_length=200)
]
"""An id that the caller chooses. It is stored in a text column, so it has no control characters."""

Text = Annotated[
    str, StringConstraints(min_length=1, max_length=500_000), BeforeValidator(_storable)
]
Data = Annotated[JsonValue, BeforeValidator(_storable)]
DataObject = Annotated[dict[str, JsonValue], BeforeValidator(_storable)]
