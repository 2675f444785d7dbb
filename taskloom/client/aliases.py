"""An output is stored as its class writes it, which is not always as the class reads it.

Pydantic would pass over a field that stands under its `serialization_alias`, and give it its
default. It would refuse a computed field where extra ones are forbidden.
"""

from types import UnionType
from typing import Annotated, Union, get_args, get_origin

from pydantic import BaseModel, RootModel

from taskloom_contract.values import Json, JsonObject


def as_input(kind: object, written: Json) -> Json:
    """What `kind` has written, with such fields under their names and no computed ones."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return as_input(parts[0], written)
    if hasattr(kind, "__value__"):  # From a `type` statement.
        return as_input(kind.__value__, written)
    if origin in (Union, UnionType):
        authors = [part for part in parts if _has_written(part, written)]
        for part in authors[:1] or parts:
            written = as_input(part, written)
        return written
    if isinstance(kind, type) and issubclass(kind, RootModel):
        return as_input(kind.model_fields["root"].annotation, written)
    match written:
        case dict() if isinstance(kind, type) and issubclass(kind, BaseModel):
            return _fields(kind, written)
        case dict() if len(parts) == 2:
            return {key: as_input(parts[1], item) for key, item in written.items()}
        case list() if origin is tuple and ... not in parts and len(parts) == len(written):
            return list(map(as_input, parts, written))
        case list() if parts:
            return [as_input(parts[0], item) for item in written]
    return written


def _fields(model: type[BaseModel], written: JsonObject) -> JsonObject:
    rest, fields = dict(written), {}
    for name, field in model.model_fields.items():
        if (key := field.serialization_alias or name) in rest:
            read_as = key if key == field.validation_alias else name
            fields[read_as] = as_input(field.annotation, rest.pop(key))
    computed = _computed(model)
    return {key: value for key, value in rest.items() if key not in computed} | fields


def _has_written(kind: object, written: Json) -> bool:
    if not (isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(written, dict)):
        return False
    keys = {field.serialization_alias or name for name, field in kind.model_fields.items()}
    return keys | _computed(kind) == set(written)


def _computed(model: type[BaseModel]) -> set[str]:
    return {field.alias or name for name, field in model.model_computed_fields.items()}
