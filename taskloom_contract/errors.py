"""Errors. Each message names the cause and the remedy, and is shown to users as it is."""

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


def explain(error: ValidationError) -> str:
    """Name each wrong field and what is wrong with it, without echoing the input."""
    said = "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
        for fault in error.errors(include_url=False, include_input=False)[:10]
    )
    unknown = "there is no such field; check its spelling"
    return said.replace("Value error, ", "").replace("Extra inputs are not permitted", unknown)
