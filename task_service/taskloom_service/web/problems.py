"""Errors as RFC 9457 problems."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from taskloom_contract.errors import InvalidRequest, TaskloomError, fault_in_words
from taskloom_contract.json_form.limits import MAX_DEPTH
from taskloom_contract.values import clean_text, clip

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {
        "description": HTTPStatus(status).phrase,
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
    for status in (401, 403, 404, 408, 409, 413, 422, 429, 503)
}

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    408: {"Connection": "close"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def problem(error: TaskloomError) -> Response:
    # What is left is the server's own set-up, which its operator can mend.
    status = 503 if error.status == 500 else error.status
    response = _response(status, error.code, error.message)
    if error.code == "spend_limit":
        response.headers["Retry-After"] = "3600"
    return response


def install(api: FastAPI) -> None:
    @api.exception_handler(TaskloomError)
    async def refused(_: Request, error: TaskloomError) -> Response:
        return problem(error)

    @api.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        faults = "; ".join(map(_describe, error.errors()[:10]))
        return problem(InvalidRequest(f"The request is not valid: {faults}."))

    @api.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 400:
            limits = f"UTF-8 JSON, nested at most {MAX_DEPTH} levels deep"
            return problem(InvalidRequest(f"The body cannot be read. Send {limits}."))
        code = HTTPStatus(error.status_code).name.lower()
        detail = f"{error.detail}. /openapi.json lists the routes."
        if "/v1/v1/" in request.url.path:
            detail = "The path has /v1 twice. Give the API's URL without /v1."
        response = _response(error.status_code, code, detail)
        response.headers.update(error.headers or {})
        return response

    @api.exception_handler(Exception)
    async def crashed(_: Request, error: Exception) -> Response:
        return _response(500, "internal_error", "Taskloom has a fault. The API's log names it.")


def _describe(fault: Any) -> str:
    where = ".".join(clip(str(part), 80) for part in fault["loc"][1:])
    if fault["type"] == "json_invalid":
        return f"the body is not JSON ({fault['ctx']['error']}, at character {where})"
    if fault["type"] == "extra_forbidden":
        return f"{where}: there is no such field; check its spelling"
    if not where and fault["type"] in ("missing", "model_attributes_type"):
        return "send a JSON object, with `Content-Type: application/json`"
    return f"{where}: {fault_in_words(fault)}".removeprefix(": ")


def _response(status: int, code: str, detail: str) -> Response:
    body = Problem(
        title=HTTPStatus(status).phrase, status=status, detail=clean_text(detail), code=code
    )
    return Response(body.model_dump_json(), status, _HEADERS.get(status), MEDIA_TYPE)
