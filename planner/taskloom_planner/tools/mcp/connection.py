"""Requests to an MCP server with one credential: what is sent again, and what a failure means."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import httpx2
import structlog
from mcp import Client, types
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError
from pydantic_core import to_json

from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_contract.values import JsonObject, clean_text, clip
from taskloom_planner.tools.mcp.address import Address
from taskloom_planner.tools.mcp.credentials import redactor_for
from taskloom_planner.tools.mcp.grants import GrantNeeded, challenge_fields
from taskloom_planner.tools.mcp.link import Exchange, Link, watching
from taskloom_planner.tools.mcp.remote_tool import name_of
from taskloom_planner.tools.result import CallFailed

T = TypeVar("T")

MAX_TOOLS = 1000

_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
_GAVE_UP = re.compile(r"(?i)timed? ?out|connection closed|stream failed")
"""How the SDK, or a gateway that speaks MCP, says that it has lost the server behind it."""

log = structlog.get_logger()


class _NotSent(Exception):
    """The server has not seen the request."""


class _Unanswered(Exception):
    """The server may have acted on the request."""


class McpConnection:
    """Reconnects when it is found broken. With `personal` headers, a user can mend a 401."""

    def __init__(self, name: str, address: Address, timeout_s: float, *, personal: bool) -> None:
        self._name = name
        self._address = address
        self._timeout_s = timeout_s
        self._personal = personal
        self._link: Link | None = None
        self._link_tasks: set[asyncio.Task[None]] = set()
        given = {**(address.env or {}), **(address.headers or {})}
        self.redactor = redactor_for(given, address.url or "", *address.command, personal=personal)

    async def list_tools(self) -> list[Any]:
        """As the server sent them. Raises `Unavailable`, `GrantNeeded` or `ConfigError`."""
        try:
            async with asyncio.timeout(2 * self._timeout_s):
                return await self._repeat(self._every_page)
        except (Unavailable, GrantNeeded, ConfigError):
            raise
        except Exception as error:
            raise self._unavailable(self._said(error)) from None

    async def call(
        self, tool: str, args: JsonObject, key: str, *, has_effects: bool, idempotent: bool
    ) -> dict[str, Any]:
        """The result as the server sent it. Raises `CallFailed` or `GrantNeeded`."""

        async def send(client: Client, exchange: Exchange) -> dict[str, Any]:
            meta = cast(types.RequestParamsMeta, {"taskloom/idempotency_key": key})
            await client.call_tool(tool, args, meta=meta)
            return exchange.reply

        if has_effects and not idempotent:
            await self._test()
        in_doubt = False
        for _ in range(2):
            try:
                return await self._once(send)
            except _NotSent as error:
                failure = _failed(self._unavailable(str(error)))
            except _Unanswered as error:
                failure = _failed(self._unavailable(str(error)))
                if has_effects and not idempotent:
                    raise self._outcome_unknown(str(error)) from None
                in_doubt, why = has_effects, str(error)
            except (Unavailable, ConfigError) as error:
                failure = _failed(error)
                break
            except CallFailed as refusal:
                failure = refusal
                break
        raise self._outcome_unknown(why) if in_doubt else failure

    async def aclose(self) -> None:
        if self._link:
            self._link.close()
        if self._link_tasks:
            await asyncio.wait(self._link_tasks, timeout=10)

    async def _test(self) -> None:
        """A connection that broke while idle fails on its next use, so make that a harmless one."""
        try:
            await self._repeat(lambda client, _: client.list_tools())
        except (Unavailable, ConfigError) as error:
            raise _failed(error) from None

    async def _every_page(self, client: Client, exchange: Exchange) -> list[Any]:
        tools: list[Any] = []
        cursor = None
        while len(tools) <= MAX_TOOLS:
            exchange.accepted = False
            page = await client.list_tools(cursor=cursor)
            # The SDK drops a tool whose arguments ask for invalid headers, and logs that.
            kept = {"", *(tool.name for tool in page.tools)}
            tools += [tool for tool in exchange.reply["tools"] if name_of(tool) in kept]
            if not (cursor := page.next_cursor):
                break
        if len(tools) > MAX_TOOLS:
            log.warning("mcp.too_many_tools", server=self._name, kept=MAX_TOOLS)
        return tools[:MAX_TOOLS]

    async def _repeat(self, request: Callable[[Client, Exchange], Awaitable[T]]) -> T:
        with suppress(_NotSent, _Unanswered):
            return await self._once(request)
        try:
            return await self._once(request)
        except (_NotSent, _Unanswered) as error:
            raise self._unavailable(str(error)) from None

    async def _once(self, request: Callable[[Client, Exchange], Awaitable[T]]) -> T:
        if not (self._link and self._link.usable):
            self._link = Link(self._address, self._timeout_s)
            self._link_tasks.add(self._link.task)
            self._link.task.add_done_callback(self._link_tasks.discard)
        link, exchange = self._link, Exchange()
        async with link.client() as client:
            if isinstance(client, ConfigError):
                raise ConfigError(client.message, code=client.code)
            if isinstance(client, Exception):
                said = self._said(client, link.handshake)
                raise self._grant_needed(link.handshake) or self._unavailable(said)
            try:
                with watching(exchange):
                    return await request(client, exchange)
            except Exception as error:
                exchange.session_lost |= isinstance(error, SessionNotFoundError)
                if exchange.session_lost or isinstance(error, ConnectionClosedError):
                    link.retire()
                raise self._meaning(error, exchange) from None

    def _meaning(self, error: Exception, exchange: Exchange) -> Exception:
        """Only a clear refusal shows that the server has not acted."""
        said, status = self._said(error, exchange), exchange.status or 200
        is_unsent = exchange.status is None and isinstance(error.__cause__, _NEVER_SENT)
        if is_unsent or exchange.session_lost:
            return _Unanswered(said) if exchange.accepted else _NotSent(said)
        if not isinstance(error, MCPError) or isinstance(error, ConnectionClosedError):
            return _Unanswered(said)
        if status >= 500 or status in (202, 408, 499) or (status >= 300 and exchange.accepted):
            return _Unanswered(said)
        if status < 300 and _is_no_answer(error, exchange):
            return _Unanswered(said)
        if needed := self._grant_needed(exchange):
            return needed
        said = error.message if status < 300 else f"HTTP {status}: {error.message}"
        if error.data is not None:
            said += f"\n{to_json(error.data).decode()}"
        return CallFailed("mcp_error", self.redactor.text(said))

    def _grant_needed(self, exchange: Exchange) -> GrantNeeded | None:
        if not self._personal:
            return None
        challenge = self.redactor.text(clean_text(exchange.challenge))
        lacks_scope = challenge_fields(challenge).get("error") == "insufficient_scope"
        if exchange.status == 401 or (exchange.status == 403 and lacks_scope):
            error = "insufficient_scope" if lacks_scope else "invalid_token"
            return GrantNeeded.of(self._name, error, challenge)
        return None

    def _said(self, error: BaseException, exchange: Exchange | None = None) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        is_http = exchange and (exchange.status or 0) >= 400
        kind = f"HTTP {exchange.status}" if exchange and is_http else type(error).__name__
        said = str(error) if isinstance(error, CallFailed) else f"{kind}: {error}".rstrip(": ")
        return clip(self.redactor.text(said), 300)

    def _unavailable(self, said: str) -> Unavailable:
        return Unavailable(
            f"The MCP server {self._name!r} does not answer ({said}). {self._address.remedy}",
            code="mcp_unavailable",
        )

    def _outcome_unknown(self, said: str) -> CallFailed:
        return CallFailed(
            "outcome_unknown",
            f"The call was sent to the MCP server {self._name!r}, but no answer came back "
            f"({said}). It may have taken effect, so check before you repeat it.",
        )


def _is_no_answer(error: MCPError, exchange: Exchange) -> bool:
    """Whether the error stands for a reply that was unreadable, or that a gateway never got."""
    if error.code in (types.PARSE_ERROR, types.INVALID_REQUEST):
        return exchange.accepted
    is_general = error.code in (types.CONNECTION_CLOSED, types.INTERNAL_ERROR)
    return error.code == types.REQUEST_TIMEOUT or bool(is_general and _GAVE_UP.search(str(error)))


def _failed(error: Unavailable | ConfigError) -> CallFailed:
    return CallFailed("mcp_unavailable", error.message)
