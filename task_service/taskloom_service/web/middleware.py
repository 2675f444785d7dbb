"""What every request passes first: its size, its key, and its tenant's request rate."""

import asyncio
import time
from functools import partial
from typing import Any

from fastapi import FastAPI
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taskloom_contract.errors import Overloaded, TaskloomError, TooLarge, Unauthorized
from taskloom_service.auth.loopback import is_own_request
from taskloom_service.service import Service
from taskloom_service.web.problems import problem

_UPLOADS = ("/v1/artifacts", "/console/artifacts")
_FORGET_EVERY_S = 60


class _RequestTimeout(TaskloomError):
    status = 408
    code = "request_timeout"


class RequestChecks:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service
        self._paces: dict[str, float] = {}
        self._forget_at = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        scope["count_request"] = self._count  # For the console, which knows callers by a cookie.
        try:
            if _path(scope).startswith("/v1/"):
                key = bearer(headers)
                local = key is None and is_local(scope, headers)
                caller = await self._service.keyring.identify(key, local=local)
                self._count(caller.tenant_id)
                scope["caller"] = caller
            if is_upload(scope):
                receive = partial(self._next_part, receive)
            elif scope["method"] not in ("GET", "HEAD"):
                receive = await self._read_body(headers, receive)
        except TaskloomError as error:
            return await problem(error)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _count(self, tenant_id: str) -> None:
        """An even pace, of which a caller may be one second ahead."""
        rate, now = self._service.settings.requests_per_s, time.monotonic()
        if now > self._forget_at:
            self._paces = {tenant: due for tenant, due in self._paces.items() if due > now}
            self._forget_at = now + _FORGET_EVERY_S
        due = max(self._paces.get(tenant_id, now), now)
        if due - now >= 1:
            raise Overloaded(
                f"This tenant may send {rate:,} requests a second. Slow down, or raise "
                "TASKLOOM_REQUESTS_PER_S.",
                code="rate_limited",
            )
        self._paces[tenant_id] = due + 1 / rate

    async def _read_body(self, headers: Headers, receive: Receive) -> Receive:
        limit = self._service.settings.max_body_bytes
        announced = headers.get("content-length", "")
        size = int(announced) if announced.isdecimal() else 0
        body, more = bytearray(), True
        while more and max(size, len(body)) <= limit:
            message = await self._next_part(receive)
            body += message.get("body", b"")
            more = message.get("more_body", False)
        if max(size, len(body)) > limit:
            raise TooLarge(
                f"The body is over {limit:,} bytes. Send less, or raise TASKLOOM_MAX_BODY_BYTES."
            )
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay

    async def _next_part(self, receive: Receive) -> Message:
        patience_s = 2 * self._service.settings.lease_s
        try:
            async with asyncio.timeout(patience_s):
                message = await receive()
        except TimeoutError:
            raise _RequestTimeout(
                f"No more of the request's body came for {patience_s:g} s. Send it again."
            ) from None
        if message["type"] != "http.request":
            raise TaskloomError("The request broke off. Send it again.")
        return message


def is_upload(scope: Scope) -> bool:
    """Its body is streamed, under a limit of its own."""
    return scope["method"] == "POST" and _path(scope) in _UPLOADS


def _path(scope: Scope) -> str:
    return str(scope["path"].removeprefix(scope.get("root_path", "")))


def is_local(scope: Scope, headers: Headers) -> bool:
    return is_own_request((scope.get("client") or ("",))[0], scope["method"], headers)


def describe_security(api: FastAPI) -> None:
    """The key is checked here and not by a route, so the routes cannot declare it."""
    generate = api.openapi

    def openapi() -> dict[str, Any]:
        schema = generate()
        schema["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"key": []}, {}]
        return schema

    api.openapi = openapi  # type: ignore[method-assign]


def bearer(headers: Headers) -> str | None:
    if (given := headers.get("authorization")) is None:
        return None
    scheme, _, key = given.partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("Send the key as `Authorization: Bearer KEY`.")
    return key.strip()
