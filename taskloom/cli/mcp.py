"""`taskloom mcp`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from taskloom.cli import options as o
from taskloom.cli.terminal import remark
from taskloom_contract.errors import ConfigError

_LOOPBACK = "127.0.0.1"


def mcp(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="Serve HTTP on this loopback port. Default: stdio."),
    ] = None,
    decisions: Annotated[
        bool,
        typer.Option("--decisions", help="Let the client approve calls and answer questions."),
    ] = False,
    url: o.Url = None,
) -> None:
    """Offer the agents and the task operations to an MCP client."""
    if find_spec("mcp") is None:
        raise ConfigError(
            '`taskloom mcp` needs the MCP SDK. In a clone of Taskloom, run: pip install ".[mcp]"'
        )
    import asyncio

    asyncio.run(_serve(port, decisions, url))


async def _serve(port: int | None, decisions: bool, url: str | None) -> None:
    import socket

    import uvicorn

    from taskloom.client import AsyncClient
    from taskloom.mcp_server import build

    async with AsyncClient(url, retry_s=2, outage_s=30) as client:
        server = await build(client, decisions=decisions)
        if port is None:
            await server.run_stdio_async()
            return
        try:
            listener = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            raise ConfigError(
                f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            ) from None
        # On loopback the SDK refuses a foreign Host or Origin, so no web page can use our key.
        app = server.streamable_http_app(host=_LOOPBACK, stateless_http=True)
        remark(f"MCP is at http://{_LOOPBACK}:{port}/mcp")
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
        await uvicorn.Server(config).serve([listener])
