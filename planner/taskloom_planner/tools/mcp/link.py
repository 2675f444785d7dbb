"""One client of the MCP SDK, and what the SDK would hide of a request or refuse of its reply."""

import asyncio
import contextvars
import re
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client import MCPMessage, SendNext
from mcp.client.streamable_http import streamable_http_client

from taskloom_contract.certificates import trusted_certificates
from taskloom_contract.errors import ConfigError
from taskloom_contract.proxies import proxy_for
from taskloom_planner.tools.mcp.address import Address, headers_fault
from taskloom_planner.tools.mcp.remote_tool import name_of

MAX_REPLY_BYTES = 50_000_000
CLOSING_S = 8

_NO_SESSION = re.compile(
    rb"(?i)session[ _-]?id|(invalid|unknown) session|session (not found|expired)|not initialized"
)


@dataclass
class Exchange:
    """What came back for one request of ours."""

    status: int | None = None
    """Of its latest POST. The SDK turns every HTTP error into the same exception."""
    challenge: str = field(default="", repr=False)
    accepted: bool = False
    """A POST has had a 2xx. One call may take several."""
    session_lost: bool = False
    """The protocol asks for a 404 then, but many servers answer 400."""
    reply: dict[str, Any] = field(default_factory=dict, repr=False)
    """As the server sent it."""


_exchange: contextvars.ContextVar[Exchange] = contextvars.ContextVar("mcp_exchange")


@contextmanager
def watching(exchange: Exchange) -> Iterator[None]:
    """The SDK sends each request in its caller's context."""
    token = _exchange.set(exchange)
    try:
        yield
    finally:
        _exchange.reset(token)


class Link:
    """One SDK client, from connecting until it is closed or breaks.

    The SDK's client must be entered and left by the same asyncio task, and it outlives the Taskloom
    task that first needed it. So it runs in an asyncio task of its own.
    """

    def __init__(self, address: Address, timeout_s: float) -> None:
        self.handshake = Exchange()
        self._opened: asyncio.Future[Client | Exception] = asyncio.Future()
        self._closing = asyncio.Event()
        self._requests = 0
        self._retired = False
        self.task = asyncio.create_task(
            self._stay_connected(address, timeout_s), context=contextvars.Context()
        )

    @property
    def usable(self) -> bool:
        return not (self._retired or self._closing.is_set() or self.task.done())

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client | Exception]:
        self._requests += 1
        try:
            yield await asyncio.shield(self._opened)
        finally:
            self._requests -= 1
            if self._retired and not self._requests:
                self.close()

    def retire(self) -> None:
        """Close after the requests in flight. Over HTTP, they may not share this one's fate."""
        self._retired = True

    def close(self) -> None:
        self._closing.set()
        if not self._opened.done():
            self.task.cancel()

    async def _stay_connected(self, address: Address, timeout_s: float) -> None:
        outcome: Exception = ConnectionError("it was closed")
        _exchange.set(self.handshake)
        try:
            async with asyncio.timeout(timeout_s) as limit, _open(address) as client:
                limit.reschedule(None)
                self._opened.set_result(client)
                await self._closing.wait()
                limit.reschedule(asyncio.get_running_loop().time() + CLOSING_S)
        except Exception as error:
            outcome = error
        finally:
            self._closing.set()
            if not self._opened.done():
                self._opened.set_result(outcome)


@asynccontextmanager
async def _open(address: Address) -> AsyncIterator[Client]:
    # A result that does not fit its output schema is still what the tool has answered.
    connect = partial(Client, cache=None, validate_tool_results=False, middleware=[_keep_reply])
    if address.url is None:
        command, *args = address.command
        env = dict(address.env or {})
        process = StdioServerParameters(command=command, args=args, env=env, cwd=address.cwd)
        # Celery puts a logger in place of `sys.stderr`, and a child process needs a real file.
        async with connect(stdio_client(process, errlog=sys.__stderr__ or sys.stderr)) as client:
            yield client
        return
    # Not when the app is loaded: only workers need the variables that headers are made from.
    if fault := headers_fault(address.headers or {}):
        raise ConfigError(f"An `MCPServer` has {fault}.")
    async with httpx2.AsyncClient(
        headers={name: value.strip() for name, value in (address.headers or {}).items()},
        # Each call has its tool's timeout, and a cap would make one call queue behind others.
        timeout=httpx2.Timeout(None, connect=10),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
        verify=trusted_certificates(),
        proxy=proxy_for(address.url),
        trust_env=False,
        event_hooks={"response": [_limit_size, _keep_status]},
    ) as http:
        transport = streamable_http_client(
            address.url,
            http_client=http,
            max_sse_event_size=MAX_REPLY_BYTES,
            keep_open_on_network_error=True,
        )
        async with connect(transport) as client:
            yield client


async def _keep_status(response: httpx2.Response) -> None:
    if response.request.method == "POST" and (exchange := _exchange.get(None)):
        exchange.status = response.status_code
        exchange.challenge = response.headers.get("www-authenticate", "")
        exchange.accepted |= response.is_success
        if response.status_code == 400 and "mcp-session-id" in response.request.headers:
            exchange.session_lost = bool(_NO_SESSION.search(await response.aread()))


async def _limit_size(response: httpx2.Response) -> None:
    """The SDK limits only the events of a stream."""
    if not response.headers.get("content-type", "").lower().startswith("text/event-stream"):
        response.stream = _Limited(cast(httpx2.AsyncByteStream, response.stream))


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MAX_REPLY_BYTES:
                raise httpx2.StreamError(f"the reply is over {MAX_REPLY_BYTES:,} bytes")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _keep_reply(message: MCPMessage[Any], call_next: SendNext) -> dict[str, Any]:
    """The SDK refuses a whole reply for one odd tool or block, so it gets only what it needs."""
    reply = await call_next(message)
    is_final = reply.get("resultType", "complete") == "complete"
    if message.method not in ("tools/list", "tools/call") or not is_final:
        return reply
    _exchange.get().reply = reply
    if message.method == "tools/call":
        return {"resultType": "complete", "content": []}
    tools = reply.get("tools")
    if not isinstance(tools, list):
        return reply
    return reply | {"tools": [_bare(t["name"], t.get("inputSchema")) for t in tools if name_of(t)]}


def _bare(name: str, schema: object) -> dict[str, object]:
    """The SDK finds in the properties which arguments go into headers too."""
    given = schema.get("properties") if isinstance(schema, dict) else None
    properties = given if isinstance(given, dict) else {}
    kept = {key: value for key, value in properties.items() if isinstance(value, dict)}
    return {"name": name, "inputSchema": {"type": "object", "properties": kept}}
