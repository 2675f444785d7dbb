"""Errors. Each message names the cause and the remedy, and is shown to users as it is."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError


class TaskloomError(Exception):
    """The base of every error that Taskloom raises on purpose."""

    status = 500
    code = "error"

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class ConfigError(TaskloomError):
    """The app, a setting or the installation is wrong."""

    code = "bad_configuration"


class Unauthorized(TaskloomError):
    status = 401
    code = "unauthorized"


class Forbidden(TaskloomError):
    status = 403
    code = "forbidden"


class NotFound(TaskloomError):
    status = 404
    code = "not_found"


class Conflict(TaskloomError):
    status = 409
    code = "conflict"


class TooLarge(TaskloomError):
    status = 413
    code = "too_large"


class InvalidRequest(TaskloomError):
    status = 422
    code = "invalid_request"


class Overloaded(TaskloomError):
    status = 429
    code = "overloaded"


class Unavailable(TaskloomError):
    """A service that Taskloom needs does not answer. Trying again is safe."""

    status = 503
    code = "unavailable"


# What to say of a string that fails a pattern. Each key is a piece of the pattern.
_IN_WORDS = {
    "(agent|model|": "choose agent, model, user_id, day or label:NAME",
    "^[^/\\x00": "give one line of text, with no slash",
    "{0,63}:": "write it as NAME:VALUE",
    "^[A-Za-z0-9_][A-Za-z0-9_.-]*$": "use letters, digits and _.- only, and no . or - first",
    "^[^\\x00-\\x1f\\x7f]": "give one line of text, with no control character",
}


def fault_in_words(fault: Mapping[str, Any]) -> str:
    """One of pydantic's errors, without a regular expression."""
    pattern = fault["ctx"]["pattern"] if fault["type"] == "string_pattern_mismatch" else ""
    said = next((words for piece, words in _IN_WORDS.items() if piece in pattern), fault["msg"])
    return str(said).removeprefix("Value error, ")


def explain(error: ValidationError) -> str:
    """Name each wrong field and what is wrong with it, without echoing the input."""
    said = "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault_in_words(fault)}".removeprefix(": ")
        for fault in error.errors(include_url=False, include_input=False)[:10]
    )
    unknown = "there is no such field; check its spelling"
    return said.replace("Extra inputs are not permitted", unknown)
