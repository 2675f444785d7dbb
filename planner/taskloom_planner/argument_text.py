"""The text of a tool call's arguments, as models and their servers write it."""

import json
import re
from contextlib import suppress
from typing import Self

from pydantic_core import from_json

from taskloom_contract.values import clean_text

_NOTHING: tuple[object, ...] = (None, {}, [], "")
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
_MAX_PIECES = 8


class Written(float):
    """A number that a float would write differently, such as 19.90. A `Decimal` needs its text."""

    text: str

    def __new__(cls, text: str | float) -> Self:
        number = super().__new__(cls, text)
        number.text = str(text)
        return number


def number(text: str) -> float:
    """For a JSON decoder's `parse_float`."""
    return value if repr(value := float(text)) == text else Written(text)


def has_written(value: object) -> bool:
    if isinstance(value, str):
        return False
    if isinstance(value, dict | list):
        return any(map(has_written, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Written)


def write(value: object) -> str:
    """As JSON, with each number's own digits."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{write(key)}:{write(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(write, value)) + "]"
    if isinstance(value, Written):
        return value.text
    return clean_text(json.dumps(value, ensure_ascii=False))


def keep_digits_in(reply: object) -> None:
    """Make text of each call's arguments, where as floats their numbers would lose digits."""
    if isinstance(reply, list):
        for item in reply:
            keep_digits_in(item)
    elif isinstance(reply, dict):
        own = "input" if reply.get("type") == "tool_use" else "arguments"
        for name, value in reply.items():
            if name == own and has_written(value):
                reply[name] = write(value)
            elif name not in ("input", "arguments", "answer"):
                keep_digits_in(value)


def unique_fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for name, value in pairs:
            if fields[name] != value:
                raise ValueError(f"{name!r} is given twice, with different values")
    return fields


_DECODER = json.JSONDecoder(strict=False, parse_float=number, object_pairs_hook=unique_fields)


def is_nothing(text: str) -> bool:
    """Whether it says that there are no arguments."""
    return "".join(text.split()) in ("", "{}", "null", "[]", '""') if len(text) < 20 else False


def settled(text: str) -> str:
    """The one JSON object that the text can mean; or else the text itself, for the error.

    Servers send `null` for no arguments, put `{}` before the real ones in a stream, repeat them
    at its end, and encode them twice.
    """
    for parse in (from_json, json.loads):  # The quick one refuses half of a surrogate pair.
        try:
            if isinstance(parse(text), dict):
                return text
        except (ValueError, TypeError, RecursionError):
            continue
    with suppress(ValueError, RecursionError):
        match _values(text):
            case []:
                return "{}"
            case [dict(first), *repeats] if all(write(it) == write(first) for it in repeats):
                return write(first)
            case [str(inner)] if inner.lstrip().startswith("{") or is_nothing(inner):
                return settled(inner)
    return text


def _values(text: str) -> list[object]:
    """The JSON values that follow each other in the text, less the empty ones."""
    text = text.strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    values: list[object] = []
    while text:
        if len(values) == _MAX_PIECES:
            raise ValueError("too many values")
        value, end = _DECODER.raw_decode(text)
        values.append(value)
        text = text[end:].lstrip()
    return [value for value in values if value not in _NOTHING]
