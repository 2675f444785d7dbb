"""Reading a provider's JSON, in which any field may be missing or of the wrong type."""

from contextlib import suppress
from typing import Any

from taskloom_contract.values import JsonObject, clean_text, plain

Fields = dict[str, Any]

_MAX_COUNT = 10**9


def as_fields(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_number(value: object) -> float:
    return value if isinstance(value, int | float) and 0 < value < _MAX_COUNT else 0


def as_count(value: object) -> int:
    return int(as_number(value))


def joined(pieces: list[str]) -> str:
    text = "".join(pieces)
    if clean_text(text) == text:
        return text
    # The two halves of a surrogate pair may have come in different chunks.
    return clean_text(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def storable(fields: Fields) -> JsonObject:
    with suppress(ValueError):
        return {name: plain(value) for name, value in fields.items()}
    return {}
