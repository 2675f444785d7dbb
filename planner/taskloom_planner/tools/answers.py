"""The type that a question wants its answer to have."""

from collections.abc import Awaitable, Callable, Mapping
from copy import deepcopy
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError
from pydantic_core import to_json

from taskloom_contract.errors import InvalidRequest, explain
from taskloom_contract.values import Json, JsonObject


def schema_of(answer_type: Any) -> JsonObject | None:
    try:
        return None if answer_type is None else TypeAdapter(answer_type).json_schema()
    except PydanticUserError:
        raise InvalidRequest(
            f"{answer_type!r:.80} is no `answer_type`. Give a type with a JSON form, such as "
            "`int`, a `Literal` or a pydantic model."
        ) from None


async def typed(answer_type: Any, shown: object, ask: Callable[[object], Awaitable[Json]]) -> Any:
    """Ask until the answer fits. A schema cannot say all that a type checks, as a validator."""
    if answer_type is None:
        return deepcopy(await ask(shown))
    answer = await ask(shown)
    while True:
        try:
            return TypeAdapter(answer_type).validate_json(to_json(answer))
        except ValidationError as error:
            first = shown if isinstance(shown, Mapping) else {"question": shown}
            answer = await ask({**first, "last_answer_was_refused": explain(error)})
