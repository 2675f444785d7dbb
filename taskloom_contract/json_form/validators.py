"""Types whose validators change a value each time that it is read, as `x * 100` does.

What is stored has been through them once, so reading it back would be silently wrong.
"""

import dataclasses
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from taskloom_contract.json_form.models import nodes_of
from taskloom_contract.json_form.reading import read_as
from taskloom_contract.json_form.walk import Json


def has_own_code(schema: object) -> bool:
    """Whether reading runs code that is not pydantic's own."""
    for node in nodes_of(schema):
        validator = node.get("function") if node["type"].startswith("function-") else None
        function = validator.get("function") if isinstance(validator, dict) else None
        module = getattr(function, "__module__", None) or ""
        if node.get("post_init") or (function and not module.startswith("pydantic")):
            return True
    return False


def as_stored(read: Any, stored: Json) -> Any:
    """What was read from `stored`, with the stored values back in place of changed ones."""
    kind: Any = type(read)
    if isinstance(stored, dict) and (isinstance(read, BaseModel) or dataclasses.is_dataclass(kind)):
        declared = getattr(kind, "__pydantic_fields__", {})
        for name in declared or [field.name for field in dataclasses.fields(kind)]:
            key = getattr(declared.get(name), "serialization_alias", None) or name
            if key in stored:
                object.__setattr__(read, name, as_stored(getattr(read, name), stored[key]))
        return read
    if kind is dict and isinstance(stored, dict) and len(read) == len(stored):
        return dict(zip(read, map(as_stored, read.values(), stored.values()), strict=True))
    if kind in (list, tuple) and isinstance(stored, list) and len(read) == len(stored):
        return kind(map(as_stored, read, stored))
    with suppress(Exception):
        return _adapter(kind).validate_json(to_json(stored))
    return read


def check_handed_over(value: object, depth: int = 0) -> None:
    """Raise `ValueError` if a workflow's input has a model that validating again would change.

    The workflow cannot tell the model's JSON from raw data, so it runs the validators on both.
    """
    kind: type = type(value)
    if kind in (list, tuple, dict) and depth < 3:
        for item in value.values() if isinstance(value, dict) else value:  # type: ignore[attr-defined]
            check_handed_over(item, depth + 1)
    elif (issubclass(kind, BaseModel) or dataclasses.is_dataclass(kind)) and _is_checked(kind):
        adapter = _adapter(kind)
        try:
            written = adapter.dump_python(value, mode="json", by_alias=True)
            again = read_as(kind, adapter, written)
            is_changed = (
                again != value and adapter.dump_python(again, mode="json", by_alias=True) != written
            )
        except Exception:
            return  # The workflow's own reading reports that.
        if is_changed:
            raise ValueError(
                f"a {kind.__name__}, whose validators would change it a second time when the "
                "workflow reads it. Give the raw values as a dict"
            )


@lru_cache(maxsize=1024)
def _is_checked(kind: type) -> bool:
    with suppress(Exception):
        return has_own_code(_adapter(kind).core_schema)
    return False


@lru_cache(maxsize=1024)
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
