"""Each task's own headers for a server, and what is asked of its user when they do not suffice."""

import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from pydantic import SecretStr

from taskloom_contract.errors import ConfigError
from taskloom_contract.values import JsonObject
from taskloom_planner.journal.host import Host
from taskloom_planner.threads import USER_ERRORS, in_thread
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.mcp.address import headers_fault

PAUSE_REASON = "authorization_required"
MAX_CHALLENGE_CHARS = 8000


@dataclass(frozen=True)
class MCPTask:
    """What a function in `MCPServer(headers=...)` is told of a task."""

    id: str
    tenant_id: str
    session_id: str
    user_id: str | None
    tool_context: Mapping[str, Any] = field(repr=False)
    resources: Any = field(default=None, repr=False)
    """What the app's `lifespan` has yielded."""


HeadersFunction: TypeAlias = Callable[
    [MCPTask], Mapping[str, str] | Awaitable[Mapping[str, str] | None] | None
]


class GrantNeeded(Exception):
    """The server has not acted, and will not until the user grants access."""

    def __init__(self, payload: JsonObject) -> None:
        super().__init__(f"The MCP server {payload['server']!r} needs a grant.")
        self.payload = payload

    @classmethod
    def of(cls, server: str, error: str, challenge: str = "") -> Self:
        """`challenge` is a `WWW-Authenticate` header."""
        said = challenge_fields(challenge)
        metadata = said.get("resource_metadata", "")
        return cls(
            {
                "server": server,
                "error": error,
                "scopes": [*said.get("scope", "").split()],
                # A caller may show it as a link.
                "resource_metadata": metadata if re.fullmatch(r"https?://\S+", metadata) else None,
            }
        )


def asks_for_a_grant(reason: str, payload: object) -> bool:
    """An app's own tools may pause with the same reason."""
    return reason == PAUSE_REASON and isinstance(payload, dict) and "resource_metadata" in payload


class HeadersFailed(Exception):
    """Has the frames of what the app's function raised, and not its text, which may be a token."""


def challenge_fields(challenge: str) -> dict[str, str]:
    field = r'\b(\w+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*))'
    found = re.findall(field, challenge[:MAX_CHALLENGE_CHARS])
    return {name.lower(): quoted or bare for name, quoted, bare in found}


def task_of_host(host: Host) -> MCPTask:
    job = host.job
    return MCPTask(
        job.task_id, job.tenant_id, job.session_id, job.user_id, host.tool_context, host.resources
    )


def task_of_call(ctx: ToolContext) -> MCPTask:
    resources = None
    with suppress(ConfigError):  # The app has no lifespan.
        resources = ctx.resources
    return MCPTask(
        ctx.task_id, ctx.tenant_id, ctx.session_id, ctx.user_id, ctx.tool_context, resources
    )


async def headers_for(
    server: str, function: HeadersFunction, task: MCPTask
) -> dict[str, str] | None:
    """`None` if the task's user has no token."""
    about = f"The `headers` function of the MCP server {server!r}"
    try:
        given = await in_thread(lambda: function(task), f"headers of {server}")
    except USER_ERRORS as error:
        failed = HeadersFailed(f"{about} raised {type(error).__name__}")
        raise failed.with_traceback(error.__traceback__) from None
    if given is None:
        return None
    if not isinstance(given, Mapping):
        raise ConfigError(
            f"{about} returned {type(given).__name__}. Return a mapping, such as "
            '{"Authorization": "Bearer ..."}, or `None` if the user has no token.'
        )
    headers = {
        name: value.get_secret_value() if isinstance(value, SecretStr) else value
        for name, value in given.items()
    }
    if None in headers.values():
        return None
    if fault := headers_fault(headers):
        raise ConfigError(f"{about} returned {fault}.")
    return headers
