"""Base types, and the one place where arbitrary values become storable JSON."""

from collections.abc import Callable, Mapping
from typing import Annotated, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, StringConstraints

from taskloom_contract.json_form.walk import Context, Walk
from taskloom_contract.json_form.walk import clean_text as clean_text

Json: TypeAlias = JsonValue
JsonObject: TypeAlias = dict[str, JsonValue]

EXACT = Context(exact=True)


class Frozen(BaseModel):
    """An immutable value that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def known_fields(model: type[BaseModel]) -> Callable[[object], object]:
    """A filter for stored data, which drops the fields that a later release has added."""

    def keep(given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if name in model.model_fields}

    return keep


def plain(value: object) -> Json:
    """Turn a value into JSON that every database and provider takes, and that holds all of it.

    NaN and the infinities become null, and bytes become text, in base64 unless they are UTF-8.
    Raises `NoJsonForm`, a `ValueError`, for a value that has no such form. A lazy value is
    consumed, which may block.
    """
    return Walk().json(value)


def exact(value: object) -> Json:
    """Like `plain`, for a value that code will read back: nothing in it is approximated."""
    return Walk(EXACT).json(value)


def clip(text: str, limit: int) -> str:
    """Truncate text to `limit` characters, which include a note that it was truncated."""
    if len(text) <= limit:
        return text
    note = f"… [cut; {len(text):,} characters in all]"
    return text[: limit - len(note)] + note if limit > 2 * len(note) else text[: limit - 1] + "…"


def dollars(usd: float) -> str:
    if usd < 0:
        return f"-{dollars(-usd)}" if usd <= -0.00005 else "$0.00"
    if 0 < usd < 0.00005:
        return "<$0.0001"
    return f"${usd:.4f}" if 0 < usd < 1 else f"${usd:,.2f}"


def _storable(value: object) -> object:
    return plain(value) if isinstance(value, str | Mapping | list | tuple | float) else value


Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]*$", max_length=64)]
"""The name of an agent, tool, queue or tenant."""

Key = Annotated[
    str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f]+$", min_length=1, max_length=200)
]
"""An id that the caller chooses. It is stored in a text column, so it has no control characters."""

Text = Annotated[
    str, StringConstraints(min_length=1, max_length=500_000), BeforeValidator(_storable)
]
Data = Annotated[JsonValue, BeforeValidator(plain)]
DataObject = Annotated[dict[str, JsonValue], BeforeValidator(_storable)]
ExactData = Annotated[JsonValue, BeforeValidator(exact)]

MAX_LABELS = 10
LABEL_NAME = "[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}"
Labels = Annotated[dict[Name, Key], Field(max_length=MAX_LABELS)]
LabelPair = Annotated[str, StringConstraints(pattern=rf"^{LABEL_NAME}:[^\x00-\x1f\x7f]{{1,200}}$")]
"""`NAME:VALUE`."""
