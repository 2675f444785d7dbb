"""Reading what a person has typed."""

import re
from dataclasses import dataclass
from typing import Annotated, TypeVar
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from taskloom_contract.errors import InvalidRequest, explain
from taskloom_contract.restrictions import Budget
from taskloom_contract.values import Json

M = TypeVar("M", bound=BaseModel)

_MAX_FIELDS = 50
_SECRET = ("key", "tool_context")


@dataclass(frozen=True)
class Form:
    fields: dict[str, str]

    def text(self, name: str) -> str | None:
        """`None` for a field that was left blank."""
        return self.fields.get(name, "").strip() or None

    def json(self, name: str) -> Json:
        try:
            value: Json = from_json(self.text(name) or "null", allow_inf_nan=False)
        except ValueError as error:
            raise InvalidRequest(f"`{name}` is not JSON: {error}. Correct it.") from None
        return value

    def choice(self, name: str, *allowed: str) -> str:
        if (chosen := self.fields.get(name, "")) not in allowed:
            raise InvalidRequest(f"`{name}` must be one of: {', '.join(allowed)}.")
        return chosen

    def budget(self) -> Budget | None:
        given = {name: value for name in Budget.model_fields if (value := self.text(name))}
        return build(Budget, **given) if given else None

    def shown_again(self) -> dict[str, str]:
        return {name: "" if name in _SECRET else value for name, value in self.fields.items()}


def build(kind: type[M], /, **fields: object) -> M:
    """Fields that are `None` keep their defaults."""
    try:
        return kind.model_validate({k: value for k, value in fields.items() if value is not None})
    except ValidationError as error:
        raise InvalidRequest(f"Correct the form. {explain(error)}.") from None


def as_typed(text: str) -> str:
    """Text as it comes back from a `textarea` that nobody has touched."""
    return re.sub(r"\r\n?", "\n", text).replace("\0", "\ufffd")


async def read_form(request: Request) -> Form:
    body = (await request.body()).decode(errors="replace")
    try:
        pairs = parse_qsl(body, keep_blank_values=True, max_num_fields=_MAX_FIELDS)
    except ValueError:
        raise InvalidRequest(f"A form has at most {_MAX_FIELDS} fields. Reload the page.") from None
    return Form({name: as_typed(value) for name, value in pairs})


Posted = Annotated[Form, Depends(read_form)]
