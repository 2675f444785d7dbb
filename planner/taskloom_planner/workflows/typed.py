"""A type from an annotation, and its values on their way to and from the journal."""

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from pydantic import PydanticUserError, Secret, SecretBytes, SecretStr, TypeAdapter, ValidationError
from pydantic_core import SchemaError, to_json

from taskloom_contract.errors import InvalidRequest, explain
from taskloom_contract.json_form.models import nodes_of
from taskloom_contract.json_form.reading import read_as
from taskloom_contract.json_form.validators import as_stored, has_own_code
from taskloom_contract.values import EXACT, Json, JsonObject, exact
from taskloom_planner.journal.class_names import class_named
from taskloom_planner.tools.artifacts import AsArtifact
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.returns import Returns, adapter_for, awaited

MAX_CHARS = 50_000_000

_JSON_CLASSES = (str, int, float, bool, type(None), list, dict)
_WITH_FIELDS = ("model-fields", "dataclass-args", "typed-dict")
_SECRETS = (Secret, SecretBytes, SecretStr)


class Misfit(Exception):
    """Its text says what is wrong with the value."""


class Typed:
    def __init__(self, hint: Any) -> None:
        self.hint = awaited(hint)
        self.is_any = self.hint in (Any, object) or isinstance(self.hint, TypeVar)
        self._adapter = adapter_for(self.hint)

    def __str__(self) -> str:
        return self.hint.__name__ if isinstance(self.hint, type) else f"{self.hint!r:.200}"

    def read(self, stored: Json) -> Any:
        try:
            return read_as(self.hint, self._adapter, stored)
        except ValidationError as error:
            raise Misfit(explain(error)) from None
        except Exception as error:
            raise Misfit(f"a validator raised {error!r:.200}") from error

    def restore(self, stored: Json) -> Any:
        """As `read`, for what a value of this type has written, and so is validated already."""
        value = self.read(stored)
        if not self._has_own_code or (written := self.dump(value)) == stored:
            return value
        # A release may have changed the type. That settles after one reading.
        if (again := self.read(written)) == value or self.dump(again) == written:
            return value
        value = as_stored(value, stored)
        if self.dump(value) != stored and self.read(self.dump(value)) != self.read(stored):
            raise Misfit("a validator changes it each time that it is read")
        return value

    def dump(self, value: object) -> Json:
        """One of another type is written as it is, for `read` to refuse. Raises `ValueError`."""
        try:
            written = self._returns.json(value, EXACT)
        except CallFailed:
            written = exact(value)
        if len(to_json(written)) > MAX_CHARS:
            raise ValueError(f"over {MAX_CHARS:,} characters; store it with `ctx.artifacts`")
        return written

    @cached_property
    def schema(self) -> JsonObject:
        """Raises `PydanticUserError` if the type has no JSON form."""
        return self._adapter.json_schema()

    @cached_property
    def has_artifacts(self) -> bool:
        """Whether any of its fields is marked `AsArtifact`."""
        writers = (node.get("serialization", {}) for node in nodes_of(self._adapter.core_schema))
        marks = (getattr(writer.get("function"), "__self__", None) for writer in writers)
        return any(isinstance(mark, AsArtifact) for mark in marks)

    def check_stored_whole(self, what: str) -> None:
        if self._lost:
            raise InvalidRequest(
                f"{what} is stored as JSON, which would lose {self._lost}. Return a type without "
                "it, or fetch it in the step that needs it.",
                code="invalid_result",
            )

    @cached_property
    def _lost(self) -> str | None:
        for node in nodes_of(self._adapter.core_schema):
            fields = node["fields"] if node["type"] in _WITH_FIELDS else {}
            named = fields.items() if isinstance(fields, dict) else ((f["name"], f) for f in fields)
            for name, field in named:
                if field.get("serialization_exclude"):
                    return f"its excluded field {name!r}"
            if isinstance(kind := node.get("cls"), type) and issubclass(kind, _SECRETS):
                return f"the value of its {kind.__name__}"
        return None

    @cached_property
    def _has_own_code(self) -> bool:
        return has_own_code(self._adapter.core_schema)

    @cached_property
    def _returns(self) -> Returns:
        return Returns(self.hint)


def typed(hint: Any) -> Typed:
    try:
        return _cached(hint, repr(hint))
    except TypeError:
        return Typed(hint)


@lru_cache(maxsize=1024)
def _cached(hint: Any, _: str) -> Typed:
    """Also by its text, since unions in different orders are equal."""
    return Typed(hint)


def class_name_of(value: object) -> str | None:
    """For a value with no annotation, if its class can be found and built again."""
    kind: Any = type(value)
    name = f"{kind.__module__}:{kind.__qualname__}"
    is_usable = kind not in _JSON_CLASSES and class_named(name) is kind and _can_be_read(kind)
    return name if is_usable else None


@lru_cache(maxsize=1024)
def _can_be_read(kind: type) -> bool:
    with suppress(PydanticUserError, SchemaError):
        return TypeAdapter(kind).pydantic_complete
    return False
