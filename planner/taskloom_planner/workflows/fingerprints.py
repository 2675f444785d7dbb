"""What tells two calls of one name apart: their arguments, in the same form in every process."""

import hashlib
import inspect
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from enum import Enum
from functools import partial
from itertools import islice
from numbers import Number
from pathlib import PurePath
from uuid import UUID

from taskloom_planner.journal.calls import Given
from taskloom_planner.journal.captures import captured_by

_MAX_PIECES = 10_000
_MAX_OBJECT_PIECES = 100
"""Fewer, since all the calls may share one."""
_MAX_OBJECTS = 16
_MAX_DEPTH = 8
_SCALARS: tuple[type, ...] = (
    str, bytes, Number, date, time, timedelta, UUID, PurePath, Enum, range, type(None),
)  # fmt: skip


def fingerprint(arguments: Sequence[object], function: object = None) -> Given:
    """Data that is passed, and scalars that are captured, are the same in every replay."""
    captured = captured_by(function) if function else []
    data = [
        getattr(function, "__qualname__", None),
        *filter(_is_data, arguments),
        *(each for each in captured if isinstance(each, _SCALARS)),
    ]
    objects = [
        *(each for each in arguments if not _is_data(each)),
        *(each for each in captured if not isinstance(each, _SCALARS)),
    ][:_MAX_OBJECTS]
    digests = (_digest([each], _MAX_OBJECT_PIECES)[:8] for each in objects)
    return Given(_digest(data, _MAX_PIECES), tuple(digests), tuple(objects))


def _digest(values: Sequence[object], most: int) -> str:
    """Each value gets its own share of the pieces, so that a large one hides no other."""
    pieces = (piece for value in values for piece in islice(_pieces(value, 0), most))
    return hashlib.sha256("\0".join(pieces).encode(errors="replace")).hexdigest()[:16]


def _is_data(value: object) -> bool:
    is_plain = isinstance(value, (*_SCALARS, list, tuple, dict, set, frozenset))
    return is_plain or _has_fields(value)


def _has_fields(value: object) -> bool:
    return hasattr(value, "__pydantic_fields__") or hasattr(value, "__dataclass_fields__")


def _pieces(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, _SCALARS):
        yield hex(value) if isinstance(value, int) else repr(value)
        return
    is_named = inspect.isroutine(value) or inspect.isclass(value)
    yield str(getattr(value, "__qualname__", "")) if is_named else type(value).__name__
    if isinstance(value, set | frozenset):
        items = value if len(value) <= _MAX_OBJECT_PIECES else [len(value)]
        yield from sorted("".join(_pieces(item, depth + 1)) for item in items)
    elif depth < _MAX_DEPTH:
        for part in _parts(value):
            yield from _pieces(part, depth + 1)


def _parts(value: object) -> Iterator[object]:
    """Nothing is consumed or loaded. Of a client or a row, only the plain attributes count."""
    if isinstance(value, list | tuple):
        return iter(value)
    if isinstance(value, dict):
        return iter(value.items())
    if isinstance(value, partial) or inspect.isroutine(value):
        return (each for each in captured_by(value) if each is not value)
    if inspect.isclass(value) or inspect.ismodule(value):
        return iter(())
    own: Mapping[str, object] = getattr(value, "__dict__", None) or {
        name: getattr(value, name, None) for name in getattr(value, "__slots__", ())
    }
    if _has_fields(value):
        return iter(own.values())
    return (each for each in own.values() if isinstance(each, _SCALARS))
