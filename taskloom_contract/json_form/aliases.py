"""An output is stored as its class writes it, which is not always as the class reads it.

Pydantic would pass over a field that stands under its `serialization_alias`, and give it its
default. It would refuse a computed field where extra ones are forbidden.
"""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import RootModel
from pydantic.fields import FieldInfo
from typing_extensions import is_typeddict

from taskloom_contract.json_form.walk import Json

_MAPPINGS: tuple[object, ...] = (dict, Mapping)


class _WrittenByAnother(Exception):
    """By another member of a union."""


def as_input(kind: Any, written: Json, *, exact: bool = False) -> Json:
    """What `kind` has written, with such fields under their names and no computed ones."""
    origin, parts = get_origin(kind), get_args(kind)
    if not isinstance(written, dict | list):
        return written
    if origin is Annotated:
        return as_input(parts[0], written, exact=exact)
    if hasattr(kind, "__value__"):  # From a `type` statement.
        return as_input(kind.__value__, written, exact=exact)
    if origin in (Union, UnionType):
        return _of_union(parts, written, exact)
    fields = _fields_of(origin or kind) if isinstance(origin or kind, type) else None
    if fields and issubclass(origin or kind, RootModel):
        return as_input(fields["root"].annotation, written, exact=exact)
    match written:
        case dict() if fields is not None:
            return _of_class(origin or kind, fields, written, exact)
        case dict() if len(parts) == 2:
            return {key: as_input(parts[1], item, exact=exact) for key, item in written.items()}
        case list() if origin is tuple and ... not in parts and len(parts) == len(written):
            return [as_input(*pair, exact=exact) for pair in zip(parts, written, strict=True)]
        case list() if parts:
            return [as_input(parts[0], item, exact=exact) for item in written]
    if exact and kind not in (Any, object, type(written)):
        raise _WrittenByAnother
    return written


def _of_union(parts: tuple[Any, ...], written: Json, exact: bool) -> Json:
    # A mapping would take what any class has written.
    for part in sorted(parts, key=lambda part: (get_origin(part) or part) in _MAPPINGS):
        with suppress(_WrittenByAnother):
            return as_input(part, written, exact=True)
    if exact:
        raise _WrittenByAnother
    for part in parts:  # The caller's classes have only some of the fields.
        written = as_input(part, written)
    return written


def _of_class(
    kind: type, fields: dict[str, FieldInfo], written: dict[str, Json], exact: bool
) -> Json:
    declared = getattr(kind, "__pydantic_decorators__", None)
    computed = declared.computed_fields if declared else {}
    dropped = {field.info.alias or name for name, field in computed.items()}
    rest, read = {key: value for key, value in written.items() if key not in dropped}, {}
    for name, field in fields.items():
        if (key := field.serialization_alias or name) in rest:
            read_as = key if key == field.validation_alias else name
            read[read_as] = as_input(field.annotation, rest.pop(key), exact=exact)
        elif exact and not (field.exclude or is_typeddict(kind)):
            raise _WrittenByAnother
    if exact and (rest or not dropped <= written.keys()):
        raise _WrittenByAnother
    return rest | read


@lru_cache(maxsize=256)
def _fields_of(kind: Any) -> dict[str, FieldInfo] | None:
    if hasattr(kind, "__pydantic_fields__"):
        return dict(kind.__pydantic_fields__)
    if not (dataclasses.is_dataclass(kind) or is_typeddict(kind)):
        return None
    try:
        hints: dict[str, Any] = get_type_hints(kind, include_extras=True)
    except NameError:  # Pydantic also finds the names that are local to a function.
        return None
    if is_typeddict(kind):
        return {name: FieldInfo.from_annotation(hint) for name, hint in hints.items()}
    return {
        field.name: FieldInfo.from_annotated_attribute(hints[field.name], field)
        for field in dataclasses.fields(kind)
    }
