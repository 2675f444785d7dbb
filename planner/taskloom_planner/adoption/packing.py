"""Python values as JSON that names their classes, so that a replay gets the same types back."""

import base64
import dataclasses
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from pathlib import PurePath
from typing import Any, cast
from uuid import UUID
from weakref import WeakValueDictionary

from pydantic import AnyUrl, BaseModel, TypeAdapter

from taskloom_contract.values import Json, JsonObject, clean_text
from taskloom_planner.journal import class_names

MAX_DEPTH = 60

_CLASS, _VALUE = "$class", "$value"
_SCALARS = (date, time, timedelta, Decimal, UUID, Enum, PurePath, AnyUrl)
_COLLECTIONS = (tuple, set, frozenset)
_met: WeakValueDictionary[str, type] = WeakValueDictionary()
"""No module lists a class that a function defines."""


class Unpackable(ValueError):
    """Its text names the class."""


def pack(value: object, depth: int = 0) -> Json:
    kind: Any = type(value)
    if value is None or kind in (bool, int):
        return value  # type: ignore[return-value]
    if kind is str:
        return clean_text(str(value))
    if depth > MAX_DEPTH:
        raise Unpackable(f"a {kind.__name__} that holds itself")
    match value:
        case float() if kind is float:
            return value if value - value == 0 else _tagged(kind, repr(value))
        case _ if isinstance(value, _SCALARS):
            return _tagged(kind, _adapter(kind).dump_python(value, mode="json"))
        case bytes():
            return _tagged(bytes, base64.b64encode(value).decode())
        case list() if kind is list:
            return [pack(item, depth + 1) for item in value]
        case dict() if kind is dict and all(type(k) is str and k != _CLASS for k in value):
            return {key: pack(item, depth + 1) for key, item in value.items()}
        case dict() if kind is dict:
            return _tagged(dict, [pack([*pair], depth) for pair in value.items()])
        case _ if kind in _COLLECTIONS:
            return _tagged(kind, pack([*value], depth))  # type: ignore[misc]
        case BaseModel():
            given = {
                n: v for n, v in value if n in value.model_fields_set or not _is_default(value, n)
            }
            return _tagged(kind, pack(given, depth))
        case _ if dataclasses.is_dataclass(kind):
            fields = {each.name: getattr(value, each.name) for each in dataclasses.fields(kind)}
            return _tagged(type(value), pack(fields, depth))
    raise Unpackable(f"a {kind.__name__}")


def pack_empty(holder: object) -> Json:
    return {} if type(holder) is dict else _tagged(type(holder), {})


def unpack(packed: Json) -> Any:
    """Runs no code of the classes that it names, since a recording may come from anywhere."""
    if isinstance(packed, list):
        return [unpack(item) for item in packed]
    if not isinstance(packed, dict):
        return packed
    if _CLASS not in packed:
        return {key: unpack(item) for key, item in packed.items()}
    kind, value = class_named(str(packed[_CLASS])), unpack(packed[_VALUE])
    if kind is bytes:
        return base64.b64decode(value)
    if kind in (float, dict, *_COLLECTIONS):
        return kind(value)
    if kind and issubclass(kind, _SCALARS):
        return _adapter(kind).validate_python(value)
    if kind and issubclass(kind, BaseModel):
        return kind.model_construct(**value)
    if kind and dataclasses.is_dataclass(kind):
        made: object = object.__new__(cast(type, kind))
        for name, item in value.items():
            object.__setattr__(made, name, item)
        return made
    raise Unpackable(f"a {packed[_CLASS]}, which no module has at its top level")


def is_json(value: object) -> bool:
    if type(value) is dict:
        return all(type(key) is str and is_json(item) for key, item in value.items())
    if type(value) is list:
        return all(map(is_json, value))
    return value is None or type(value) in (str, int, float, bool)


def name_of(kind: type) -> str:
    _met[name := f"{kind.__module__}:{kind.__qualname__}"] = kind
    return name


def class_named(name: str) -> Any:
    """Also one that a function has defined, if this process has met it."""
    found = class_names.class_named(name)
    return _met.get(name) if found is None else found


def _is_default(model: BaseModel, name: str) -> bool:
    """A list that was changed in place does not count as set."""
    field, value = type(model).model_fields.get(name), getattr(model, name)
    if field is None or field.default_factory not in (None, list, dict, set):
        return False
    return bool(value == field.get_default(call_default_factory=True))


def _tagged(kind: type, value: Json) -> JsonObject:
    return {_CLASS: name_of(kind), _VALUE: value}


@lru_cache(maxsize=256)
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
