"""Answers that must conform to a pydantic model."""

from contextlib import suppress
from functools import lru_cache

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from taskloom_contract.errors import explain
from taskloom_contract.values import Json, JsonObject, plain
from taskloom_planner.providers.json_text import parse_json
from taskloom_planner.providers.schemas import describes_object

WRAPPER = "result"
"""The APIs take only an object as the format of an answer. Any other type goes in this field."""


@lru_cache(maxsize=256)
def schema_of(output: type[BaseModel]) -> JsonObject:
    schema = output.model_json_schema()
    if not _is_wrapped(output):
        return schema
    definitions = {"$defs": schema.pop("$defs")} if "$defs" in schema else {}
    return {"type": "object", "properties": {WRAPPER: schema}, "required": [WRAPPER], **definitions}


@lru_cache(maxsize=256)
def _is_wrapped(output: type[BaseModel]) -> bool:
    return not describes_object(output.model_json_schema())


@lru_cache(maxsize=256)
def schema_tokens(output: type[BaseModel]) -> int:
    return 25 + len(to_json(schema_of(output))) // 3


def conform(output: type[BaseModel], value: Json) -> Json:
    """The value as the type would write it. Raises `ValueError` with what is wrong."""
    try:
        valid = output.model_validate_json(to_json(value))
    except ValidationError as error:
        raise ValueError(explain(error)) from None
    except Exception as error:
        raise ValueError(f"its validator raised {type(error).__name__}: {error}") from None
    return plain(valid.model_dump(mode="json", by_alias=True))


def read(output: type[BaseModel], text: str) -> Json:
    """The answer in a text, whether or not the model has put it in the wrapper."""
    value = parse_json(text)
    if not (isinstance(value, dict) and list(value) == [WRAPPER] and _is_wrapped(output)):
        return conform(output, value)
    try:
        return conform(output, value[WRAPPER])
    except ValueError:
        with suppress(ValueError):
            return conform(output, value)
        raise


def as_text(value: Json) -> str:
    return to_json(value).decode()
