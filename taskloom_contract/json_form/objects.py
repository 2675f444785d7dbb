"""Which reader a class has, and the readers of Python's own kinds of object."""

import base64
import dataclasses
import inspect
import io
import ipaddress
import re
from collections import UserString
from collections.abc import AsyncIterable, Awaitable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, time, timedelta, tzinfo
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from pathlib import PurePath
from types import SimpleNamespace
from typing import Any
from uuid import UUID

from pydantic_core import MultiHostUrl, Url, to_jsonable_python

from taskloom_contract.json_form import rows, tables
from taskloom_contract.json_form.limits import Allowance, NoJsonForm, name_of
from taskloom_contract.json_form.shapes import Reader, as_text

# Their items are only a message's headers, or an element's children.
_DOCUMENTS = {("email", "Message"): as_text, ("bs4", "Tag"): as_text}
_BY_NAME = {**tables.READERS, **rows.READERS, **rows.QUERIES, **_DOCUMENTS}
# Iterating over one of these gives only a part of it, such as the names of a table's columns.
_MORE_THAN_ITEMS = ("columns", "groups", "read", "iter_content", "edges", "attrs", "attrib")


def _bytes(data: Any, _: Allowance) -> str:
    try:
        return bytes(data).decode()
    except UnicodeDecodeError:
        return base64.b64encode(data).decode()


def _as_pydantic_writes(value: object, _: Allowance) -> object:
    return to_jsonable_python(value)


def _decimal(number: Decimal, _: Allowance) -> str:
    """`100`, where `normalize` has left `1E+2`."""
    return f"{number:f}" if abs(number.adjusted()) <= 30 else str(number)


def _items(items: Any, _: Allowance) -> object:
    return iter(items)


def _refusal(remedy: str) -> Reader:
    def refuse(value: object, _: Allowance) -> object:
        if inspect.iscoroutine(value):
            value.close()
        raise NoJsonForm(f"is of type {name_of(value)}", remedy)

    return refuse


_BY_BASE: list[tuple[type | tuple[type, ...], Reader]] = [
    (Enum, lambda member, _: member.value),
    (str, lambda text, _: str.__str__(text)),
    (int, lambda number, _: int.__int__(number)),
    (float, lambda number, _: float.__float__(number)),
    ((bytes, bytearray, memoryview), _bytes),
    (Decimal, _decimal),
    ((date, time, timedelta, UUID, complex, Url, MultiHostUrl), _as_pydantic_writes),
    ((PurePath, UserString, ipaddress.IPv4Address, ipaddress.IPv6Address), as_text),
    ((ipaddress.IPv4Network, ipaddress.IPv6Network, tzinfo), as_text),
    (re.Pattern, lambda pattern, _: pattern.pattern),
    (BaseException, lambda error, _: str(error) or type(error).__name__),
    (SimpleNamespace, lambda namespace, _: vars(namespace)),
    (io.IOBase, _refusal("give what `read` returns")),
    (Awaitable, _refusal("await it")),
    (type, _refusal("give an instance, not the class")),
]


@lru_cache(maxsize=1024)
def reader_of(kind: type) -> Reader | None:
    """`None` for mappings, lists, tuples, sets, iterators and what pydantic has a schema of."""
    for base in kind.__mro__:
        if reader := _BY_NAME.get((str(base.__module__).partition(".")[0], base.__name__)):
            return reader
    if hasattr(kind, "__pydantic_serializer__"):
        return None
    if rows.is_mapped(kind):
        return rows.mapped_object
    for bases, reader in _BY_BASE:
        if issubclass(kind, bases):
            return reader
    if issubclass(kind, Mapping | list | tuple | set | frozenset):
        return None
    if (names := field_names(kind)) is not None:
        return lambda record, _: {name: getattr(record, name) for name in names}
    return None if issubclass(kind, Iterator) else _reader_by_protocol(kind)


@lru_cache(maxsize=1024)
def is_bulk(kind: type) -> bool:
    """Whether it is an array, a table or one of their scalars. A series is only a sequence."""
    if (reader := reader_of(kind)) is _whole_text:
        return issubclass(kind, Iterable)  # Of a library that we do not know.
    return kind.__name__ != "Series" and reader in tables.READERS.values()


def items_of(value: object, allowance: Allowance) -> Iterator[object] | None:
    """Those of an iterator, a view, a query or the like. `None` for any other value."""
    kind: type = type(value)
    reader = reader_of(kind)
    if reader and (reader is _items or reader in rows.QUERIES.values()):
        return reader(value, allowance)  # type: ignore[return-value]
    return value if reader is None and isinstance(value, Iterator) else None


def field_names(kind: Any) -> list[str] | None:
    """The fields of a dataclass, or of an attrs or msgspec class. `None` for any other."""
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    if hasattr(kind, "__attrs_attrs__"):
        return [field.name for field in kind.__attrs_attrs__]
    return [*kind.__struct_fields__] if hasattr(kind, "__struct_fields__") else None


def _reader_by_protocol(kind: type) -> Reader:
    if hasattr(kind, "__fields_set__") and hasattr(kind, "dict"):
        return lambda model, _: model.dict(by_alias=True)  # Of `pydantic.v1`.
    if hasattr(kind, "__dlpack__") and hasattr(kind, "item"):
        return lambda tensor, _: iter(tensor) if tensor.ndim else tensor.item()
    if issubclass(kind, Iterable) and not any(hasattr(kind, name) for name in _MORE_THAN_ITEMS):
        is_keyed = hasattr(kind, "keys") and hasattr(kind, "__getitem__")
        return (lambda keyed, _: dict(keyed)) if is_keyed else _items
    if issubclass(kind, AsyncIterable):
        return _refusal("collect it with `async for`")
    return _whole_text


def _whole_text(value: object, _: Allowance) -> str:
    """The text of an id, a URL or the like: it is whole if it makes an equal value again."""
    kind: Any = type(value)
    if kind.__str__ is not object.__str__ and kind.__eq__ is not object.__eq__:
        with suppress(Exception):
            if kind(text := str(value)) == value:
                return text
    raise NoJsonForm(
        f"is of type {name_of(value)}",
        "give its data as a dict, a list, a dataclass or a pydantic model, or its text as a `str`",
    )
