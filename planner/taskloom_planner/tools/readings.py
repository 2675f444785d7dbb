"""Reading arguments by their schema, where a model's way of writing them has only one meaning."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any, TypeAlias

from taskloom_contract.json_form.limits import MAX_DEPTH
from taskloom_contract.values import Json, JsonObject, clean_text
from taskloom_planner.argument_text import Written, number, unique_fields

DECIMAL = "x-decimal"
"""Marks the place of a `Decimal` in a schema. No model is shown it."""

Schema: TypeAlias = dict[str, Any]

_TYPES: dict[type, tuple[str, ...]] = {
    type(None): ("null",),
    bool: ("boolean",),
    int: ("integer", "number"),
    float: ("number",),
    Written: ("number",),
    str: ("string",),
    list: ("array",),
    dict: ("object",),
}
_DECODER = json.JSONDecoder(parse_float=number, object_pairs_hook=unique_fields)


def read_json(text: str) -> Json:
    """Storable JSON whose numbers keep their digits. Raises `ValueError`."""
    try:
        return _storable(_DECODER.decode(text), 0)
    except RecursionError:
        raise ValueError("they are nested too deeply") from None


def _storable(value: Json, depth: int) -> Json:
    if depth > MAX_DEPTH:
        raise ValueError(f"they are nested more than {MAX_DEPTH} levels deep")
    match value:
        case str():
            return clean_text(value)
        case dict():
            return {clean_text(key): _storable(item, depth + 1) for key, item in value.items()}
        case list():
            return [_storable(item, depth + 1) for item in value]
        case float() if not math.isfinite(value):
            raise ValueError("a number is NaN or too large")
    return value


def understood(args: JsonObject, schema: JsonObject) -> JsonObject:
    """With JSON that was sent as text decoded, and null left out where it can only mean "none"."""
    return _Reading(schema, _decoded, drops_nulls=True).of(args)


def with_digits(args: JsonObject, schema: JsonObject, *, only_lossy: bool) -> JsonObject:
    """With the numbers of `Decimal`s as text. `only_lossy` leaves those that a float equals."""

    def as_text(value: Json, options: list[Schema]) -> Json:
        if not isinstance(value, Written) or not any(DECIMAL in option for option in options):
            return value
        return value if only_lossy and Decimal(value.text) == Decimal(repr(value)) else value.text

    return _Reading(schema, as_text).of(args)


def _decoded(value: Json, options: list[Schema]) -> Json:
    if isinstance(value, str) and not _admits(options, value):
        with suppress(ValueError):
            if _admits(options, decoded := read_json(value)):
                return decoded
    return value


def _admits(options: list[Schema], value: Json) -> bool:
    """Whether a value of this JSON type may stand here, as far as the schema says."""
    return not options or any(_has_type(option, _TYPES[type(value)]) for option in options)


def _has_type(schema: Schema, names: tuple[str, ...]) -> bool:
    if (stated := schema.get("type")) is not None:
        return any(name in names for name in (stated if isinstance(stated, list) else [stated]))
    choices = [schema["const"]] if "const" in schema else schema.get("enum")
    return not choices or any(_TYPES.get(type(it), names)[0] in names for it in choices)


class _Reading:
    def __init__(
        self, root: Schema, read: Callable[[Json, list[Schema]], Json], *, drops_nulls: bool = False
    ) -> None:
        self._root = root
        self._read = read
        self._drops_nulls = drops_nulls

    def of(self, args: JsonObject) -> JsonObject:
        return self._object(args, self._options([self._root]), 0)

    def _value(self, value: Json, schemas: Iterable[object], depth: int) -> Json:
        if depth > MAX_DEPTH:
            return value
        options = self._options(schemas)
        value = self._read(value, options)
        fitting = [option for option in options if _admits([option], value)]
        if isinstance(value, dict):
            return self._object(value, fitting, depth)
        if isinstance(value, list):
            return [
                self._value(item, (_item(option, at) for option in fitting), depth + 1)
                for at, item in enumerate(value)
            ]
        return value

    def _object(self, fields: JsonObject, options: list[Schema], depth: int) -> JsonObject:
        read: JsonObject = {}
        for name, value in fields.items():
            schemas = [it for option in options if (it := _property(option, name)) is not False]
            if not (value is None and self._means_absent(name, schemas, options)):
                read[name] = self._value(value, schemas, depth + 1)
        return read

    def _means_absent(self, name: str, schemas: list[Any], owners: list[Schema]) -> bool:
        """Beside another default, null might as well mean "no limit" or "clear it"."""
        return (
            self._drops_nulls
            and not _admits(self._options(schemas), None)
            and all(name in owner.get("properties", ()) for owner in owners)
            and not any(name in owner.get("required", ()) for owner in owners)
            and all(schema.get("default") is None for schema in schemas)
        )

    def _options(self, schemas: Iterable[object]) -> list[Schema]:
        """The alternatives, with references followed. `{}` stands for one that is not known."""
        seen: set[int] = set()
        return [option for schema in schemas for option in self._alternatives(schema, seen)]

    def _alternatives(self, schema: object, seen: set[int]) -> Iterator[Schema]:
        if not isinstance(schema, dict):
            yield {}
            return
        if id(schema) in seen:
            return
        seen.add(id(schema))
        if DECIMAL in schema or "properties" in schema:
            yield schema
        elif isinstance(reference := schema.get("$ref"), str):
            yield from self._alternatives(self._target(reference), seen)
        elif parts := schema.get("anyOf") or schema.get("oneOf") or _only(schema.get("allOf")):
            for part in parts:
                yield from self._alternatives(part, seen)
        else:
            yield schema

    def _target(self, reference: str) -> object:
        start, *steps = reference.split("/")
        found: object = self._root if start == "#" else None
        for step in steps:
            found = found.get(step) if isinstance(found, dict) else None
        return found


def _only(parts: list[object] | None) -> list[object] | None:
    return parts if parts and len(parts) == 1 else None


def _property(schema: Schema, name: str) -> object:
    if name in (known := schema.get("properties", {})):
        return known[name]
    return {} if "patternProperties" in schema else schema.get("additionalProperties", not known)


def _item(schema: Schema, at: int) -> object:
    first = schema.get("prefixItems", ())
    return first[at] if at < len(first) else schema.get("items")
