"""What every request passes first: its size, its key, and its tenant's request rate."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taskloom_contract.access import ACTOR_HEADER
from taskloom_contract.errors import (
    Forbidden,
    InvalidRequest,
    Overloaded,
    TaskloomError,
    TooLarge,
    Unauthorized,
)
from taskloom_contract.values import Key
from taskloom_service.auth.callers import Caller
from taskloom_service.auth.loopback import is_own_request
from taskloom_service.chat import tokens
from taskloom_service.service import Service
from taskloom_service.web.problems import problem

_UPLOADS = ("/v1/artifacts", "/console/artifacts")
_CHAT = "/v1/chat/"
_FORGET_EVERY_S = 60
_KEY = TypeAdapter[str](Key)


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
            if (path := _path(scope)).startswith(_CHAT):
                scope["end_user"] = user = await tokens.identify(self._service, bearer(headers))
                # Apart, so that browsers cannot use up the rate of the tenant's own services.
                self._count(f"{user.caller.tenant_id} chat")
                scope["caller"] = user.caller
            elif path.startswith("/v1/"):
                scope["caller"] = await self._key_holder(scope, headers)
            if is_upload(scope):
                receive = partial(self._next_part, receive)
            elif scope["method"] not in ("GET", "HEAD"):
                receive = await self._read_body(headers, receive)
        except TaskloomError as error:
            return await problem(error)(scope, receive, send)
        return await self._app(scope, receive, send)

    async def _key_holder(self, scope: Scope, headers: Headers) -> Caller:
        key = bearer(headers)
        if key and key.startswith(tokens.PREFIX):
            raise Forbidden("An end user's token works only on /v1/chat/. Use an API key here.")
        local = key is None and is_local(scope, headers)
        caller = await self._service.keyring.identify(key, local=local)
        self._count(caller.tenant_id)
        if actor := _text_of(headers, ACTOR_HEADER, "utf-8"):
            caller = caller.acting_for(actor)
        if once := _text_of(headers, "Idempotency-Key", "latin-1"):
            caller = replace(caller, idempotency_key=once)
        return caller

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


class ChatCors:
    """Other sites' pages may call the chat, and nothing else."""

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = app
        self._chat = CORSMiddleware(
            app,
            allow_origins=[_as_browsers_send(origin) for origin in origins],
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_chat = scope["type"] == "http" and _path(scope).startswith(_CHAT)
        await (self._chat if is_chat else self._app)(scope, receive, send)


def _as_browsers_send(origin: str) -> str:
    origin = origin.lower().rstrip("/")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _text_of(headers: Headers, name: str, encoding: str) -> str | None:
    try:
        given = {text.encode("latin-1").decode(encoding) for text in headers.getlist(name)}
        [text] = given or [None]
        return text if text is None else _KEY.validate_python(text)
    except ValueError:
        raise InvalidRequest(
            f"The header {name} is not valid. Send it once, as a line of 1 to 200 characters."
        ) from None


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
