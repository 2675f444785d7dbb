"""The type that a question wants its answer to have."""

from copy import deepcopy
from typing import Any

from pydantic import PydanticUserError, TypeAdapter
from pydantic_core import to_json

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.values import Json, JsonObject


def schema_of(answer_type: Any) -> JsonObject | None:
    try:
        return None if answer_type is None else TypeAdapter(answer_type).json_schema()
    except PydanticUserError:
        raise InvalidRequest(
            f"{answer_type!r:.80} is no `answer_type`. Give a type with a JSON form, such as "
            "`int`, a `Literal` or a pydantic model."
        ) from None


def as_typed(answer_type: Any, payload: Json) -> Any:
    if answer_type is None:
        return deepcopy(payload)
    return TypeAdapter(answer_type).validate_json(to_json(payload))
