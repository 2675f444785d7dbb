"""An MCP server on stdio, which notes its calls in the file that it is given."""

import sys
from pathlib import Path

from mcp.server.mcpserver import MCPServer

server = MCPServer("bank")


@server.tool()
def transfer(cents: int) -> str:
    """Send money."""
    with Path(sys.argv[1]).open("a") as ledger:
        ledger.write(f"{cents}\n")
    return f"sent {cents}"


server.run()
