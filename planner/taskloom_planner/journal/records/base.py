"""What all records share."""

from typing import Annotated, ClassVar, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, GetPydanticSchema, field_serializer
from pydantic_core import core_schema

from taskloom_contract.resources import Usage
from taskloom_contract.values import Json, JsonObject

_UNCHECKED = GetPydanticSchema(lambda *_: core_schema.any_schema())

Payload: TypeAlias = Annotated[Json, _UNCHECKED]
"""A user's or a model's JSON. It has been through `plain`, so it is not walked again."""
PayloadObject: TypeAlias = Annotated[JsonObject, _UNCHECKED]


class Fields(BaseModel):
    """Only the fields that were given are stored. Unknown ones are ignored when it is read."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    def has(self, field: str) -> bool:
        """Tells a null that was stored from a field that was not."""
        return field in self.model_fields_set


class BaseRecord(Fields):
    """Its `type` and its fields are public, as an event's `type` and `data`."""

    type: ClassVar[str]
    usage: Usage | None = None
    """Charged to the task and its payers when the record is committed."""

    @property
    def used_model(self) -> str:
        """Whose `usage` it is. Empty for a tool's."""
        fields = vars(self)  # A name that a pydantic model lacks is slow to look for.
        model: str = (vars(fields["data"]) if "data" in fields else fields).get("model", "")
        return model

    def to_json(self) -> str:
        unwanted = {"usage"} if self.usage is None and self.has("usage") else None
        return self.__pydantic_serializer__.to_json(
            self, exclude_unset=True, exclude=unwanted
        ).decode()

    @field_serializer("usage")
    def _without_zeros(self, usage: Usage | None) -> JsonObject | None:
        return spent(usage) if usage else None


def spent(usage: Usage) -> JsonObject:
    return {name: value for name, value in vars(usage).items() if value}
