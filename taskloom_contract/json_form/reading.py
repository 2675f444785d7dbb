"""From stored JSON back to a value of its type."""

from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

from taskloom_contract.json_form.aliases import as_input
from taskloom_contract.json_form.walk import TAG, Json, untagged

T = TypeVar("T")

_TAG = TAG.encode()


def read_as(kind: Any, adapter: TypeAdapter[T], stored: Json) -> T:
    """Raises `ValidationError`, and whatever the type's own validators raise."""
    # As JSON, because a strict model takes a date or an enum as text only from there.
    text = to_json(given := as_input(kind, stored))
    if _TAG not in text:
        return adapter.validate_json(text, by_alias=True, by_name=True)
    return adapter.validate_python(untagged(given), strict=False, by_alias=True, by_name=True)
