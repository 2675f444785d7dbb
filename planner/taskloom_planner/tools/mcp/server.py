"""Offering an MCP server's tools to an agent."""

import asyncio
import re
import time
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_contract.restrictions import SideEffects
from taskloom_contract.values import JsonObject, clean_text, clip
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool, ToolOptions, ToolSource
from taskloom_planner.tools.mcp.address import Address
from taskloom_planner.tools.result import ToolResult

if TYPE_CHECKING:
    from mcp import types

    from taskloom_planner.tools.mcp.connection import McpConnection

RELIST_S = 60
MAX_DESCRIPTION_CHARS = 4000

log = structlog.get_logger()


class MCPServer(ToolSource):
    """A server that is started with `command`, or reached at `url`.

    Its tool `search` is called `<name>_search`. Every tool is `external`, whatever the server says
    of it, unless `side_effects` declares otherwise. `side_effects` and `options` (those of `@tool`)
    are keyed by the server's own names for its tools.
    """

    def __init__(
        self,
        name: str,
        *,
        command: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        cwd: str | Path | None = None,
        url: str | None = None,
        headers: Mapping[str, str] | None = None,
        side_effects: Mapping[str, SideEffects] | None = None,
        options: Mapping[str, ToolOptions] | None = None,
        timeout_s: float = 60,
    ) -> None:
        if find_spec("mcp") is None:
            raise ConfigError(
                '`MCPServer` needs the MCP SDK. In a clone of Taskloom, run: pip install ".[mcp]"'
            )
        self.name = name
        self._address = Address(command, env, cwd, url, headers)
        self._side_effects = side_effects or {}
        self._options = options or {}
        self._timeout_s = timeout_s
        self._connection: McpConnection | None = None
        self._tools: Sequence[Tool] | None = None
        self._listed_at = 0.0
        self._listing: asyncio.Task[None] | None = None
        self._check()

    def __repr__(self) -> str:
        return f"MCPServer({self.name!r})"

    async def tools(self) -> Sequence[Tool]:
        """The last known tools. After the first listing, refreshes run in the background."""
        connection = self._connected()
        due = self._tools is None or time.monotonic() - self._listed_at > RELIST_S
        if due and (self._listing is None or self._listing.done()):
            self._listing = asyncio.create_task(self._list(connection))
        if self._tools is None and self._listing:
            await asyncio.shield(self._listing)
        return self._tools or ()

    async def aclose(self) -> None:
        connection, self._connection = self._connection, None
        if connection and connection.is_on_this_loop:
            if self._listing:
                self._listing.cancel()
            await connection.aclose()

    def _connected(self) -> "McpConnection":
        from taskloom_planner.tools.mcp.connection import McpConnection

        if not (self._connection and self._connection.is_on_this_loop):
            self._connection = McpConnection(self.name, self._address, self._timeout_s)
            self._listing = None
        return self._connection

    async def _list(self, connection: "McpConnection") -> None:
        try:
            self._tools = self._adopt(await connection.list_tools())
        except Unavailable as error:
            if self._tools is None:
                raise
            log.warning("mcp.unavailable", server=self.name, reason=error.message)
        self._listed_at = time.monotonic()

    def _adopt(self, offered: Sequence["types.Tool"]) -> list[Tool]:
        tools: dict[str, Tool] = {}
        # Names that need no rewriting go first, so that `a.b` cannot take the name `a_b`, and with
        # it the policy's permission for the real `a_b`.
        for remote in sorted(offered, key=lambda remote: _safe(remote.name) != remote.name):
            try:
                tool = self._tool(remote.name, remote.description or "", remote.input_schema)
                if tools.setdefault(tool.name, tool) is not tool:
                    raise ConfigError(f"Another of its tools is called {tool.name!r} too.")
            except ConfigError as error:
                log.warning("mcp.tool_skipped", server=self.name, reason=clip(error.message, 500))
        if absent := {*self._side_effects, *self._options} - {remote.name for remote in offered}:
            log.warning("mcp.declared_tool_absent", server=self.name, tools=sorted(absent))
        return list(tools.values())

    def _tool(self, remote: str, description: str, schema: JsonObject) -> Tool:
        side_effects = self._side_effects.get(remote, "external")
        options: ToolOptions = {
            "name": f"{self.name}_{_safe(remote)}",
            "desc": clip(clean_text(description), MAX_DESCRIPTION_CHARS),
            "timeout_s": self._timeout_s,
            **self._options.get(remote, {}),
        }
        repeatable = side_effects in ("pure", "read") or options.get("idempotent", False)

        async def call(args: JsonObject, ctx: ToolContext) -> ToolResult:
            return await self._connected().call(
                remote, args, idempotency_key=ctx.idempotency_key, repeatable=repeatable
            )

        return Tool.from_schema(schema, call, side_effects=side_effects, **options)

    def _check(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,23}", self.name):
            raise ConfigError(
                f"{self.name!r} cannot start a tool's name. Give the MCP server a name of at most "
                "24 letters, digits, `_` and `-`."
            )
        if not self._timeout_s > 0:
            raise ConfigError(f"The MCP server {self.name!r} needs a `timeout_s` above 0.")
        if fault := self._address.fault():
            raise ConfigError(f"The MCP server {self.name!r} {fault}.")
        for remote in {*self._side_effects, *self._options}:
            declared = self._tool(remote, "", {})
            if declared.background or declared.queue:
                raise ConfigError(
                    f"The MCP tool {remote!r} cannot run as a job. Take `background` and `queue` "
                    "out of its `options`, and spawn an agent that has it."
                )


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)
