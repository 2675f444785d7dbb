"""Offering an MCP server's tools to an agent."""

import asyncio
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import structlog

from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_contract.restrictions import SideEffects
from taskloom_contract.values import JsonObject, clip, plain
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool, ToolOptions, ToolSource
from taskloom_planner.tools.mcp.address import Address
from taskloom_planner.tools.mcp.grants import (
    PAUSE_REASON,
    GrantNeeded,
    HeadersFailed,
    HeadersFunction,
    MCPTask,
    headers_for,
    task_of_call,
)
from taskloom_planner.tools.mcp.remote_tool import name_of, remote_tool
from taskloom_planner.tools.mcp.results import read_result
from taskloom_planner.tools.mcp.sessions import Session, Sessions
from taskloom_planner.tools.result import CallFailed, ToolResult

MAX_DESCRIPTION_CHARS = 4000
CHALLENGE_S = 5

log = structlog.get_logger()


class MCPServer(ToolSource):
    """A server that is started with `command`, or reached at `url`.

    Its tool `search` is called `<name>_search`. Every tool is `external`, whatever the server says
    of it, unless `side_effects` declares otherwise. `side_effects` and `options` (those of `@tool`)
    are keyed by the server's own names for its tools.

    `headers` may be a function of an `MCPTask`, sync or async. If it returns `None`, or the server
    refuses its token, the task pauses to ask for a grant.
    """

    def __init__(
        self,
        name: str,
        *,
        command: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        cwd: str | Path | None = None,
        url: str | None = None,
        headers: Mapping[str, str] | HeadersFunction | None = None,
        side_effects: Mapping[str, SideEffects] | None = None,
        options: Mapping[str, ToolOptions] | None = None,
        timeout_s: float = 60,
    ) -> None:
        if find_spec("mcp") is None:
            raise ConfigError(
                '`MCPServer` needs the MCP SDK. In a clone of Taskloom, run: pip install ".[mcp]"'
            )
        self.name = name
        self._headers_of = headers if callable(headers) else None
        self._address = Address(command, env, cwd, url, None if callable(headers) else headers)
        self._side_effects = side_effects or {}
        self._options = options or {}
        self._timeout_s = timeout_s
        self._sessions: Sessions | None = None
        # A tool holds no credential, so users who are offered the same one need not each check it.
        self._tool = lru_cache(maxsize=2000)(self._new_tool)
        self._check()

    def __repr__(self) -> str:
        return f"MCPServer({self.name!r})"

    async def tools(self) -> Sequence[Tool]:
        """The last known tools. After the first listing, refreshes run in the background."""
        if self._headers_of:
            raise ConfigError(f"The MCP server {self.name!r} gets its `headers` from each task.")
        async with self._session(None, None) as session:
            return await session.tools()

    async def tools_for(self, task: MCPTask) -> Sequence[Tool]:
        """Those that the server offers to this task's user. Raises `GrantNeeded`."""
        if not self._headers_of:
            return await self.tools()
        async with await self._session_for(task) as session:
            return await session.tools()

    async def aclose(self) -> None:
        sessions, self._sessions = self._sessions, None
        if sessions and sessions.loop is asyncio.get_running_loop():
            await sessions.aclose()

    async def _session_for(self, task: MCPTask) -> AbstractAsyncContextManager[Session]:
        assert self._headers_of
        if (headers := await headers_for(self.name, self._headers_of, task)) is None:
            raise await self._missing_token()
        return self._session((task.tenant_id, task.user_id, *sorted(headers.items())), headers)

    async def _missing_token(self) -> GrantNeeded:
        """A server says how to get a token when it refuses a request that has none."""
        needed = GrantNeeded.of(self.name, "missing_token")
        with suppress(Unavailable, TimeoutError):
            try:
                async with asyncio.timeout(CHALLENGE_S), self._session(None, None) as session:
                    await session.tools()
            except GrantNeeded as refusal:
                needed.payload = refusal.payload | {"error": "missing_token"}
        return needed

    def _session(
        self, key: tuple[object, ...] | None, headers: Mapping[str, str] | None
    ) -> AbstractAsyncContextManager[Session]:
        from taskloom_planner.tools.mcp.connection import McpConnection

        def new() -> Session:
            address = replace(self._address, headers=headers) if personal else self._address
            connection = McpConnection(self.name, address, self._timeout_s, personal=personal)
            return Session(self.name, connection, partial(self._adopt, connection.redactor))

        personal = self._headers_of is not None
        if not (self._sessions and self._sessions.loop is asyncio.get_running_loop()):
            self._sessions = Sessions(expire=personal)
        return self._sessions.borrowed(key, new)

    def _adopt(self, redactor: Redactor, offered: list[Any]) -> list[Tool]:
        tools: dict[str, Tool] = {}
        named = [(name_of(remote), remote) for remote in offered]
        # Names that need no rewriting go first, so that `a.b` cannot take the name `a_b`, and with
        # it the policy's permission for the real `a_b`.
        for name, remote in sorted(named, key=lambda each: _safe(each[0]) != each[0]):
            try:
                if not name:
                    raise ConfigError("It has no name.")
                description = redactor.text(str(plain(remote.get("description") or "")))
                schema = json.dumps(redactor.value(plain(remote.get("inputSchema") or {})))
                tool = self._tool(name, description, schema)
                if tool.name in tools:
                    raise ConfigError(f"Another of its tools is called {tool.name!r} too.")
                tools[tool.name] = tool
            except Exception as error:  # Whatever is wrong with one tool, the others are offered.
                shown, reason = (clip(redactor.text(text), 500) for text in (name, str(error)))
                log.warning("mcp.tool_skipped", server=self.name, tool=shown, reason=reason)
        if absent := {*self._side_effects, *self._options} - {name for name, _ in named}:
            log.warning("mcp.declared_tool_absent", server=self.name, tools=sorted(absent))
        return list(tools.values())

    def _new_tool(self, remote: str, description: str, schema: str) -> Tool:
        options: ToolOptions = {
            "name": f"{self.name}_{_safe(remote)}",
            "desc": clip(description, MAX_DESCRIPTION_CHARS),
            "timeout_s": self._timeout_s,
            **self._options.get(remote, {}),
        }

        async def call(args: JsonObject, ctx: ToolContext) -> ToolResult:
            try:
                return await self._call(tool, remote, args, ctx)
            except HeadersFailed as error:
                said = f"{error}, so the call was not sent."
                raise CallFailed("mcp_unavailable", said, raised=error) from None
            except GrantNeeded as needed:
                # After a resume the call runs from its start. So if it has come here again, the
                # pauses that are answered did not help, and the first new one leaves the loop.
                while True:
                    await ctx.pause(PAUSE_REASON, needed.payload)

        side_effects = self._side_effects.get(remote, "external")
        tool = remote_tool(json.loads(schema), call, side_effects, options)
        return tool

    async def _call(
        self, tool: Tool, remote: str, args: JsonObject, ctx: ToolContext
    ) -> ToolResult:
        if self._headers_of:
            borrowed = await self._session_for(task_of_call(ctx))
        else:
            borrowed = self._session(None, None)
        async with borrowed as session:
            reply = await session.connection.call(
                remote,
                args,
                ctx.idempotency_key,
                has_effects=tool.has_effects,
                idempotent=tool.idempotent,
            )
        try:
            return await read_result(reply, session.connection.redactor, ctx)
        except CallFailed:
            raise
        except Exception as error:  # Unlike a `CallFailed`, it would be retried.
            said = f"The tool ran, but its result cannot be read ({type(error).__name__})."
            raise CallFailed("invalid_result", said) from None

    def _check(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,23}", self.name):
            raise ConfigError(
                f"{self.name!r} cannot start a tool's name. Give the MCP server a name of at most "
                "24 letters, digits, `_` and `-`."
            )
        if not self._timeout_s > 0:
            raise ConfigError(f"The MCP server {self.name!r} needs a `timeout_s` above 0.")
        if fault := self._address.fault(personal=self._headers_of is not None):
            raise ConfigError(f"The MCP server {self.name!r} {fault}.")
        for remote in {*self._side_effects, *self._options}:
            declared = self._new_tool(remote, "", "{}")
            if declared.background or declared.queue:
                raise ConfigError(
                    f"The MCP tool {remote!r} cannot run as a job. Take `background` and `queue` "
                    "out of its `options`, and spawn an agent that has it."
                )
            if declared.cache_ttl_s and self._headers_of:
                raise ConfigError(
                    f"The MCP tool {remote!r} has each task's own `headers`, so a cached result "
                    "could reach a task that has no right to it. Take out `cache_ttl_s`."
                )


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)
