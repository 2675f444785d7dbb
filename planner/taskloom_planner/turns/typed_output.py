"""Answers that must conform to a pydantic model."""

from functools import lru_cache

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from taskloom_contract.errors import explain
from taskloom_contract.values import Json, JsonObject, plain
from taskloom_planner.providers.json_text import parse_json


@lru_cache(maxsize=256)
def schema_of(output: type[BaseModel]) -> JsonObject:
    return output.model_json_schema()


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
    return conform(output, parse_json(text))


def as_text(value: Json) -> str:
    return to_json(value).decode()
