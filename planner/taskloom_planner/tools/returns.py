"""Checking what a tool has returned against its annotation, and making JSON of it."""

from collections import UserDict
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Coroutine,
    Iterable,
    Mapping,
)
from contextlib import suppress
from functools import partial
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError
from pydantic_core import SchemaError

from taskloom_contract.errors import explain
from taskloom_contract.json_form.limits import MAX_DEPTH, Allowance, NoJsonForm, too_deep
from taskloom_contract.json_form.models import has_json_serializers, is_ordinary, nodes_of
from taskloom_contract.json_form.objects import is_bulk, items_of, reader_of
from taskloom_contract.json_form.rows import is_mapped
from taskloom_contract.json_form.walk import Context, Walk
from taskloom_contract.values import Json
from taskloom_planner.tools.result import CallFailed, ToolResult

_RECORDS = ("model", "dataclass", "typed-dict")


class Returns:
    def __init__(self, hint: Any) -> None:
        hint = awaited(hint)
        self._adapter = adapter_for(hint)
        members = get_args(hint) if get_origin(hint) in (Union, UnionType) else ()
        self._dicts = [Returns(it) for it in members if (get_origin(it) or it) in (dict, Mapping)]
        nodes = [*nodes_of(self._adapter.core_schema)]
        self._takes_anything = [node["type"] for node in nodes] == ["any"]
        # A declared model's fields are given, and not those that a subclass of it adds.
        self._shapes = any(
            "serialization" in node
            or (node["type"] in _RECORDS and not is_mapped(node.get("cls", dict)))
            for node in nodes
        )
        keys = (node.get("keys_schema", {}).get("type") for node in nodes)
        self._converts_keys = any(kind not in (None, "any", "str") for kind in keys)
        self._in_json = has_json_serializers(self._adapter.core_schema)
        self._models = {node["cls"] for node in nodes if node["type"] == "model"}
        self._classes = tuple(node["cls"] for node in nodes if node["type"] == "is-instance")

    def json(self, returned: object, context: Context) -> Json:
        # Of `Report | dict`, pydantic may choose a report whose fields all have defaults.
        if type(returned) is dict and self._shapes and self._dicts:
            returned = self._unrolled(returned, Allowance(), 0)  # It may be read twice.
            for member in self._dicts:
                with suppress(CallFailed):
                    return member.json(returned, context)
        walk = Walk(context)
        if self._takes_anything:
            return walk.json(returned)
        valid = self._validated(returned, context)
        if not self._shapes:
            return walk.json(valid)
        return walk.dumped(valid, partial(self._adapter.dump_python, valid), in_json=self._in_json)

    def _validated(self, returned: object, context: Context) -> object:
        is_foreign = type(returned) not in self._models and not is_ordinary(returned)
        if is_foreign or self._converts_keys:
            returned = self._unrolled(returned, Allowance(), 0)
        try:
            return self._adapter.validate_python(returned)
        except ValidationError as error:
            if is_foreign:  # To its author, a row or a series is as good as a dict.
                with suppress(ValidationError):
                    return self._adapter.validate_python(Walk(context).json(returned))
            said = f"The tool ran, but its result is not of its type: {explain(error)}."
            raise CallFailed("invalid_result", said) from None

    def _unrolled(self, value: Any, allowance: Allowance, depth: int) -> object:
        """With lists in place of what pydantic would read in part, or for ever.

        For a `list`, it would take a table's column names, and drain an endless generator.
        """
        if depth > MAX_DEPTH:
            raise too_deep()
        kind: type = type(value)
        if kind is list or kind is tuple:
            return kind(self._each(enumerate(value), allowance, depth))
        if kind is not dict and isinstance(value, self._classes):
            return value
        if isinstance(value, Mapping):
            Walk().check_keys(value)  # Of two that pydantic takes for one, it would keep the last.
        if isinstance(value, dict | UserDict) and reader_of(kind) is None:
            return dict(zip(value, self._each(value.items(), allowance, depth), strict=True))
        if is_bulk(kind):
            return Walk(allowance=allowance).json(value, depth)
        if (items := items_of(value, allowance)) is not None:
            return self._each(enumerate(allowance.draw(items)), allowance, depth)
        return value

    def _each(
        self, pairs: Iterable[tuple[Any, object]], allowance: Allowance, depth: int
    ) -> list[object]:
        unrolled = []
        for key, part in pairs:
            try:
                unrolled.append(self._unrolled(part, allowance, depth + 1))
            except NoJsonForm as error:
                raise error.under(key) from error.__cause__
        return unrolled


def awaited(hint: Any) -> Any:
    """The type of the value that is left once it has been awaited, or collected."""
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if origin in (Awaitable, Coroutine):
        return awaited(arguments[-1]) if arguments else Any
    if origin in (AsyncIterable, AsyncIterator, AsyncGenerator):
        return list[arguments[0] if arguments else Any]  # type: ignore[misc]
    if origin in (Union, UnionType) and ToolResult in arguments:
        return Union[*(other for other in arguments if other is not ToolResult)]
    return Any if hint is ToolResult else hint


def adapter_for(hint: Any) -> TypeAdapter[Any]:
    """A type that pydantic cannot check, such as a protocol, leaves the result unchecked."""
    for config in (None, ConfigDict(arbitrary_types_allowed=True)):
        with suppress(PydanticUserError, SchemaError):
            if (adapter := TypeAdapter(hint, config=config)).pydantic_complete:
                return adapter
    return TypeAdapter(Any)
