"""Values that pydantic has a schema of.

Pydantic's Python mode leaves every odd part for us to read, but skips the serializers that a
model has for JSON. So its JSON mode is used where there are such serializers, and only there.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import is_dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from pydantic import BaseModel

from taskloom_contract.json_form import rows
from taskloom_contract.json_form.limits import MAX_DEPTH, NoJsonForm
from taskloom_contract.json_form.objects import field_names

_LEAVES = frozenset({
    str, int, float, bool, type(None), bytes, date, datetime, time, timedelta, Decimal, UUID,
})  # fmt: skip
_SEQUENCES = frozenset({list, tuple, set, frozenset})
_OWN_SERIALIZERS = ("pydantic.", "taskloom_planner.")
"""In either mode, these lead to the same JSON."""


def is_ordinary(value: Any, depth: int = 0) -> bool:
    """Whether it is all Python's and pydantic's own data, so that reading it cannot block."""
    kind = type(value)
    if kind in _LEAVES:
        return True
    if kind is dict:
        parts = value.values()
    elif kind in _SEQUENCES:
        parts = value
    elif (held := _parts(value)) is None or rows.is_mapped(kind):
        return isinstance(value, Enum)
    else:
        parts = held.values()
    if depth > MAX_DEPTH:
        return False
    for part in parts:
        if type(part) not in _LEAVES and not is_ordinary(part, depth + 1):
            return False
    return True


def nodes_of(schema: object) -> Iterator[Mapping[str, Any]]:
    """Each part of one of pydantic's core schemas."""
    if isinstance(schema, list | tuple):
        for part in schema:
            yield from nodes_of(part)
    elif isinstance(schema, Mapping):
        if is_node := isinstance(schema.get("type"), str):
            yield schema
        for name, part in schema.items():
            if not (is_node and name in ("default", "metadata")):
                yield from nodes_of(part)


def has_json_serializers(schema: object) -> bool:
    for node in nodes_of(schema):
        if any(setting.startswith("ser_json_") for setting in node.get("config", ())):
            return True
        if serializer := node.get("serialization"):
            module = getattr(serializer.get("function"), "__module__", None) or ""
            if not module.startswith(_OWN_SERIALIZERS) and (
                serializer.get("when_used", "").startswith("json")
                or serializer.get("info_arg")
                or serializer["type"] in ("to-string", "format")
            ):
                return True
    return False


@lru_cache(maxsize=1024)
def _class_has_json_serializers(kind: type) -> bool:
    return has_json_serializers(getattr(kind, "__pydantic_core_schema__", None))


@lru_cache(maxsize=1024)
def _is_plain_model(kind: type) -> bool:
    """Whether only its fields need a look."""
    is_special = rows.is_mapped(kind) or _class_has_json_serializers(kind)
    return BaseModel in kind.__mro__ and not is_special


def dump_of(model: BaseModel, **options: Any) -> object:
    try:
        return model.model_dump(**options)
    except TypeError:
        if type(model).model_dump is BaseModel.model_dump:
            raise
        return model.model_dump()  # An override that sets these options itself, or takes none.


def in_json_mode(dump: Callable[..., object]) -> object:
    """The dump, in which the values that pydantic does not know are left as they are."""
    unknown: dict[object, object] = {}

    def stand_in(value: object) -> str:
        unknown[name := uuid4().hex] = value
        return name

    def restored(node: object) -> Any:
        if isinstance(node, dict):
            return {restored(key): restored(part) for key, part in node.items()}
        return [*map(restored, node)] if isinstance(node, list) else unknown.get(node, node)

    try:
        dumped = dump(mode="json", fallback=stand_in)
    except UnicodeDecodeError:
        remedy = 'set `ser_json_bytes="base64"` on their model'
        raise NoJsonForm("has bytes that are not UTF-8", remedy) from None
    return restored(dumped) if unknown else dumped


@lru_cache(maxsize=1024)
def _excluded(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(name for name, field in model.model_fields.items() if field.exclude)


def _parts(value: Any) -> Mapping[Any, object] | None:
    kind: type = type(value)
    if BaseModel in kind.__mro__:  # `isinstance` is slow for these.
        held = vars(value) | extra if (extra := value.__pydantic_extra__) else vars(value)
        excluded = _excluded(kind)
        return {name: it for name, it in held.items() if name not in excluded} if excluded else held
    if isinstance(value, dict):
        return value
    if isinstance(value, list | tuple | set | frozenset):
        return dict(enumerate(value))
    if is_dataclass(kind) and not rows.is_mapped(kind):
        return {name: getattr(value, name, None) for name in field_names(kind) or ()}
    return None


class Survey:
    """A look through a value that pydantic is about to dump."""

    def __init__(self, value: object, key_text: Callable[[object], str]) -> None:
        self._key_text = key_text
        self.needs_json_mode = False
        self.misread: NoJsonForm | None = None
        """A part that the JSON mode would get wrong without a word."""
        self._seen: set[int] = set()
        self._look(value, (), False)

    def _look(self, value: Any, path: tuple[Any, ...], in_record: bool) -> None:
        # A serializer may cut a circle or a depth, so only the walk over the dump refuses them.
        if id(value) in self._seen or len(path) > MAX_DEPTH:
            return
        kind: type = type(value)
        if kind is list and _LEAVES.issuperset(map(type, value)):
            return
        self._seen.add(id(value))
        if _is_plain_model(kind):
            in_record = True
        elif kind is not dict and kind is not list:
            self._look_at_object(value, path, in_record)
            in_record = in_record or not isinstance(value, dict | list | tuple)
        if (parts := _parts(value)) is None:
            return
        has_odd_keys = isinstance(value, dict) and any(type(key) is not str for key in value)
        if has_odd_keys and len(set(map(self._key_text, value))) < len(value):
            self.misread = NoJsonForm("has two keys of one text", "rename one").under(*path)
        for key, part in parts.items():
            if type(part) not in _LEAVES:
                self._look(part, (*path, self._key_text(key) if has_odd_keys else key), in_record)

    def _look_at_object(self, value: Any, path: tuple[Any, ...], in_record: bool) -> None:
        kind: type = type(value)
        self.needs_json_mode |= _class_has_json_serializers(kind)
        if isinstance(value, set | frozenset):
            # The Python mode would make a set of dicts.
            self.needs_json_mode |= any(
                isinstance(it, BaseModel) or is_dataclass(it) for it in value
            )
        elif in_record and isinstance(value, Iterator):  # It may not end. Others have been drawn.
            self.misread = NoJsonForm("is an iterator in a model", "make it a list").under(*path)
        elif isinstance(value, datetime) and value != value:
            self.misread = NoJsonForm("is `NaT` in a model", "make it `None`").under(*path)
        elif rows.is_mapped(kind) and (isinstance(value, BaseModel) or is_dataclass(kind)):
            # Pydantic reads what is in memory, and would leave out the rest without a word.
            try:
                state = rows.refreshed(value)
                names = field_names(kind) or [*getattr(kind, "model_fields", {})]
                if state.has_identity and (absent := state.unloaded.intersection(names)):
                    raise NoJsonForm(f"has not loaded `{min(absent)}`", "load it in the query")
            except NoJsonForm as error:
                raise error.under(*path) from None
