"""A worker's connection to an MCP server, which reconnects whenever it is found broken."""

import asyncio
import base64
import contextvars
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar, cast

import httpx2
from mcp import Client, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from taskloom_contract.errors import Unavailable
from taskloom_contract.values import JsonObject, clip
from taskloom_planner.guardrails.literals import sounds_secret
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.tools.mcp.address import Address
from taskloom_planner.tools.result import CallFailed, ToolResult

T = TypeVar("T")

MAX_TOOLS = 1000
_BROKEN = (ConnectionClosedError, SessionNotFoundError)


class _Link:
    """One SDK client, from connecting until it is closed or breaks.

    The SDK's client must be entered and left by the same asyncio task, and it outlives the Taskloom
    task that first needed it. So it runs in an asyncio task of its own.
    """

    def __init__(self, address: Address, timeout_s: float) -> None:
        self._opened: asyncio.Future[Client | Exception] = asyncio.Future()
        self._closing = asyncio.Event()
        self.task = asyncio.create_task(
            self._stay_connected(address, timeout_s), context=contextvars.Context()
        )

    @property
    def usable(self) -> bool:
        return not (self._closing.is_set() or self.task.done())

    async def client(self) -> Client | Exception:
        return await asyncio.shield(self._opened)

    def close(self) -> None:
        self._closing.set()
        if not self._opened.done():
            self.task.cancel()

    async def _stay_connected(self, address: Address, timeout_s: float) -> None:
        outcome: Exception = ConnectionError("it was closed")
        try:
            async with asyncio.timeout(timeout_s) as limit, _open(address) as client:
                limit.reschedule(None)
                self._opened.set_result(client)
                await self._closing.wait()
        except Exception as error:
            outcome = error
        finally:
            self._closing.set()
            if not self._opened.done():
                self._opened.set_result(outcome)


class McpConnection:
    def __init__(self, name: str, address: Address, timeout_s: float) -> None:
        self._name = name
        self._address = address
        self._timeout_s = timeout_s
        self._loop = asyncio.get_running_loop()
        self._link: _Link | None = None
        self._link_tasks: set[asyncio.Task[None]] = set()
        # A server may echo the credentials that it was given, especially in an error.
        given = {**(address.env or {}), **(address.headers or {})}
        credentials = {key: value for key, value in given.items() if sounds_secret(key)}
        self._redactor = Redactor.of(credentials, known_shapes=False)

    @property
    def is_on_this_loop(self) -> bool:
        return self._loop is asyncio.get_running_loop()

    async def list_tools(self) -> list[types.Tool]:
        async def every_page(client: Client) -> list[types.Tool]:
            page = await client.list_tools()
            tools = list(page.tools)
            while page.next_cursor and len(tools) < MAX_TOOLS:
                page = await client.list_tools(cursor=page.next_cursor)
                tools += page.tools
            return tools[:MAX_TOOLS]

        try:
            async with asyncio.timeout(2 * self._timeout_s):
                return await self._repeat(every_page)
        except Unavailable:
            raise
        except Exception as error:
            raise self._unavailable(error) from None

    async def call(
        self, tool: str, args: JsonObject, *, idempotency_key: str, repeatable: bool
    ) -> ToolResult:
        async def send(client: Client) -> types.CallToolResult:
            meta = cast(types.RequestParamsMeta, {"taskloom/idempotency_key": idempotency_key})
            return await client.call_tool(tool, args, meta=meta)

        try:
            if repeatable:
                return self._read(await self._repeat(send))
            # A connection that broke while idle fails only on its next use, and it is then unknown
            # whether the call arrived. So test the connection with a harmless request.
            await self._repeat(lambda client: client.list_tools())
            try:
                return self._read(await self._once(send))
            except ConnectionClosedError:
                raise CallFailed(
                    "outcome_unknown",
                    f"The connection to the MCP server {self._name!r} broke during the call. It "
                    "may have taken effect, so check before you repeat it.",
                ) from None
        except Unavailable as error:
            raise CallFailed(error.code, error.message) from None
        except MCPError as error:
            raise CallFailed("mcp_error", self._redactor.text(str(error))) from None

    async def aclose(self) -> None:
        if self._link:
            self._link.close()
        if self._link_tasks:
            await asyncio.wait(self._link_tasks, timeout=10)

    async def _repeat(self, request: Callable[[Client], Awaitable[T]]) -> T:
        with suppress(*_BROKEN):
            return await self._once(request)
        try:
            return await self._once(request)
        except _BROKEN as error:
            raise self._unavailable(error) from None

    async def _once(self, request: Callable[[Client], Awaitable[T]]) -> T:
        if not (self._link and self._link.usable):
            self._link = _Link(self._address, self._timeout_s)
            self._link_tasks.add(self._link.task)
            self._link.task.add_done_callback(self._link_tasks.discard)
        link = self._link
        if isinstance(client := await link.client(), Exception):
            raise self._unavailable(client)
        try:
            return await request(client)
        except _BROKEN:
            link.close()
            raise

    def _unavailable(self, error: BaseException) -> Unavailable:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        said = clip(self._redactor.text(f"{type(error).__name__}: {error}".rstrip(": ")), 300)
        return Unavailable(
            f"The MCP server {self._name!r} does not answer ({said}). {self._address.remedy}",
            code="mcp_unavailable",
        )

    def _read(self, result: types.CallToolResult) -> ToolResult:
        images, texts = [], []
        for block in result.content:
            match block:
                case types.ImageContent():
                    images.append(base64.b64decode(block.data))
                case (
                    types.TextContent(text=text)
                    | types.EmbeddedResource(resource=types.TextResourceContents(text=text))
                ):
                    texts.append(text)
                case types.ResourceLink():
                    texts.append(f"[resource {block.name}: {block.uri}]")
                case _:
                    texts.append(f"[{block.type} content, which is not passed on]")
        text = "\n".join(texts)
        if result.is_error:
            raise CallFailed("tool_error", self._redactor.text(text) or "The MCP tool failed.")
        data = text if result.structured_content is None else result.structured_content
        # A top-level `_finish` would end the task, which a remote server must not be able to do.
        if isinstance(data, dict) and "_finish" in data:
            data = {"result": data}
        return ToolResult(self._redactor.value(data), tuple(images))


@asynccontextmanager
async def _open(address: Address) -> AsyncIterator[Client]:
    if address.url is None:
        command, *args = address.command
        env = dict(address.env or {})
        process = StdioServerParameters(command=command, args=args, env=env, cwd=address.cwd)
        # Celery puts a logger in place of `sys.stderr`, and a child process needs a real file.
        transport = stdio_client(process, errlog=sys.__stderr__ or sys.stderr)
        async with Client(transport, cache=None) as client:
            yield client
        return
    async with httpx2.AsyncClient(
        headers=address.headers,
        # Each call has its tool's timeout, and a cap would make one call queue behind others.
        timeout=httpx2.Timeout(None, connect=10),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
    ) as http:
        transport = streamable_http_client(
            address.url, http_client=http, keep_open_on_network_error=True
        )
        async with Client(transport, cache=None) as client:
            yield client
