"""Reading what a person has typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, TypeVar
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from taskloom_contract.errors import InvalidRequest, fault_in_words
from taskloom_contract.restrictions import Budget
from taskloom_contract.values import Json

M = TypeVar("M", bound=BaseModel)

_MAX_FIELDS = 50
_SECRET = ("key", "tool_context")
_NO_LIMIT = "none"

LABELS = {
    "max_iters": "Turns", "hop_budget": "Tool runs", "token_budget": "Tokens",
    "cost_usd": "Cost, USD", "deadline_s": "Deadline, s", "llm_context": "Model context",
    "session_id": "Session", "user_id": "User", "text": "Message", "digest": "Result",
    "args": "Arguments", "keep_iters": "Turns to keep", "daily_usd": "Daily cap, USD",
    "monthly_usd": "Monthly cap, USD", "q": "Search",
}  # fmt: skip
"""Of the fields whose label is not their name in words."""


def label_of(name: str) -> str:
    return LABELS.get(name) or name.replace("_", " ").capitalize()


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
            raise InvalidRequest(f"{label_of(name)} is not JSON: {error}. Correct it.") from None
        return value

    def choice(self, name: str, *allowed: str) -> str:
        if (chosen := self.fields.get(name, "")) not in allowed:
            raise InvalidRequest(f"{label_of(name)} must be one of: {', '.join(allowed)}.")
        return chosen

    def budget(self) -> Budget | None:
        typed = {name: value for name in Budget.model_fields if (value := self.text(name))}
        given = {name: None if v.lower() == _NO_LIMIT else v for name, v in typed.items()}
        return _validated(Budget, given) if given else None

    def labels(self) -> dict[str, str]:
        pairs = [line.strip().partition(":") for line in (self.text("labels") or "").splitlines()]
        if len(found := {name: value.strip() for name, _, value in pairs}) < len(pairs):
            raise InvalidRequest("Labels has a name twice. Give each once.")
        return found

    def shown_again(self) -> dict[str, str]:
        return {name: "" if name in _SECRET else value for name, value in self.fields.items()}


def build(kind: type[M], /, **fields: object) -> M:
    """Fields that are `None` keep their defaults."""
    return _validated(kind, {name: value for name, value in fields.items() if value is not None})


def _validated(kind: type[M], fields: Mapping[str, object]) -> M:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        faults = "; ".join(
            "".join(f"{label_of(str(name))}: " for name in fault["loc"][:1]) + fault_in_words(fault)
            for fault in error.errors(include_input=False)[:10]
        )
        raise InvalidRequest(f"Correct the form. {faults}.") from None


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
