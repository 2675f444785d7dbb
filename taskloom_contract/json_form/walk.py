"""The walk over a value that gives its JSON."""

import base64
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from pydantic import BaseModel, JsonValue

from taskloom_contract.json_form.limits import (
    MAX_DEPTH,
    MAX_DIGITS,
    Allowance,
    NoJsonForm,
    too_deep,
    unreadable,
)
from taskloom_contract.json_form.models import Survey, dump_of, in_json_mode
from taskloom_contract.json_form.objects import reader_of
from taskloom_contract.json_form.shapes import Entity, Labelled, Table

Json: TypeAlias = JsonValue

NOT_LOADED = "_not_loaded"
TAG = "$taskloom"
"""Begins the only key of an object that stands for a value which JSON lacks."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_LARGE = 10**MAX_DIGITS


def clean_text(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot carry."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


class Context:
    """Goes to pydantic's serializers."""

    def __init__(self, *, exact: bool) -> None:
        self.exact = exact
        """Code will read the value back, so binary data, NaN and the infinities get a `TAG`."""


def untagged(value: Json) -> object:
    if isinstance(value, list):
        return [untagged(item) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(encoded := value.get(f"{TAG}.bytes"), str):
        return base64.b64decode(encoded)
    if isinstance(name := value.get(f"{TAG}.float"), str):
        return float(name)
    return {key: untagged(item) for key, item in value.items()}


def tagged(data: bytes) -> Json:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {f"{TAG}.bytes": base64.b64encode(data).decode()}


class Walk:
    """Turns one value into JSON. It counts what it has read, so each value needs a new one."""

    def __init__(self, context: Context | None = None, allowance: Allowance | None = None) -> None:
        self._context = context
        self._exact = context is not None and context.exact
        self._allowance = allowance or Allowance()
        self._entities: tuple[int, ...] = ()
        """The ids of the ORM objects that the walk is inside."""

    def json(self, value: Any, depth: int = 0) -> Json:
        if depth > MAX_DEPTH:
            raise too_deep()
        kind = type(value)
        if kind is str:
            return value if value.isascii() else clean_text(value)
        if kind is int and not -_TOO_LARGE < value < _TOO_LARGE:
            raise NoJsonForm(f"has more than {MAX_DIGITS:,} digits", "round it, or give it in hex")
        if kind is int or kind is bool or value is None:
            return value  # type: ignore[no-any-return]
        if kind is float:
            if math.isfinite(value):
                return value  # type: ignore[no-any-return]
            return {f"{TAG}.float": repr(value)} if self._exact else None
        if kind is dict:
            return self._object(value.items(), depth)
        if kind is list:
            return self._array(value, depth)
        try:
            return self._other(value, depth)
        except NoJsonForm:
            raise
        except Exception as error:
            raise unreadable(value, error) from error

    def dumped(
        self, value: object, dump: Callable[..., object], depth: int = 0, *, in_json: bool = False
    ) -> Json:
        """The JSON of what pydantic's `dump` makes of the value."""
        survey = Survey(value, self._key)
        options: dict[str, object] = {"by_alias": True, "warnings": False}
        if self._context is not None:
            options["context"] = self._context
        if not (in_json or survey.needs_json_mode):
            return self.json(dump(**options), depth)
        if survey.misread:
            raise survey.misread
        return self.json(in_json_mode(partial(dump, **options)), depth)

    def check_keys(self, keys: Iterable[object]) -> None:
        self._object(((key, None) for key in keys), 0)

    def _other(self, value: Any, depth: int) -> Json:
        kind: type = type(value)
        if self._exact and isinstance(value, bytes | bytearray):
            return tagged(bytes(value))
        if reader := reader_of(kind):
            match simpler := reader(value, self._allowance):
                case Table():
                    return self._table(simpler, depth)
                case Labelled():
                    return self._labelled(simpler, depth)
                case Entity():
                    return self._entity(value, simpler, depth)
            return self.json(simpler, depth)
        if isinstance(value, BaseModel):
            return self.dumped(value, partial(dump_of, value), depth)
        if serializer := getattr(kind, "__pydantic_serializer__", None):
            # A secret or a URL has no fields, and its Python mode gives it back as it is.
            is_leaf = not hasattr(kind, "__pydantic_fields__")
            return self.dumped(value, partial(serializer.to_python, value), depth, in_json=is_leaf)
        if isinstance(value, Mapping):
            return self._object(value.items(), depth)
        if isinstance(value, Iterator):
            return self._array(self._allowance.draw(value), depth)
        items: list[Any] = self._array(value, depth)
        if isinstance(value, set | frozenset):
            with suppress(TypeError):
                return sorted(items)  # A set's own order differs from one process to the next.
        return items

    def _array(self, items: Iterable[object], depth: int) -> list[Json]:
        array: list[Json] = []
        for item in items:
            try:
                array.append(self.json(item, depth + 1))
            except NoJsonForm as error:
                error.under(len(array))
                raise
        return array

    def _object(self, pairs: Iterable[tuple[object, object]], depth: int) -> dict[str, Json]:
        fields: dict[str, Json] = {}
        for key, item in pairs:
            name = key if type(key) is str and key.isascii() else self._key(key, depth)
            if name in fields:
                raise NoJsonForm(f"has two keys that are both {name!r} as text", "rename one")
            try:
                fields[name] = self.json(item, depth + 1)
            except NoJsonForm as error:
                error.under(name)
                raise
        return fields

    def _key(self, key: object, depth: int = 0) -> str:
        try:
            form = self.json(key, depth + 1)
        except NoJsonForm as error:
            raise NoJsonForm(f"has a key that {error.args[0]}", "use text as keys") from error
        return form if isinstance(form, str) else json.dumps(form, ensure_ascii=False)

    def _table(self, table: Table, depth: int) -> Json:
        names = [self._key(column, depth) for column in table.columns]
        if len(set(names)) < len(names):
            return self.json({"columns": [*table.columns], "rows": [*table.rows]}, depth)
        return self._array((dict(zip(names, row, strict=True)) for row in table.rows), depth)

    def _labelled(self, row: Labelled, depth: int) -> Json:
        names = [self._key(label, depth) for label in row.labels]
        if len(set(names)) < len(names):
            return self.json({"labels": [*row.labels], "values": [*row.values]}, depth)
        return self._object(zip(names, row.values, strict=True), depth)

    def _entity(self, instance: object, entity: Entity, depth: int) -> Json:
        self._allowance.take(1)  # In a graph of objects, the paths can be beyond counting.
        outer = self._entities
        if id(instance) in outer:
            return self._object(entity.columns.items(), depth)
        # A relation that only leads back up would repeat the parent in each of its children.
        related = {name: it for name, it in entity.related.items() if id(it) not in outer[-1:]}
        absent = {NOT_LOADED: entity.not_loaded} if entity.not_loaded else {}
        self._entities = (*outer, id(instance))
        try:
            return self._object({**entity.columns, **related, **absent}.items(), depth)
        finally:
            self._entities = outer
