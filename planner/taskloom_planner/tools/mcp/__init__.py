"""The tools of MCP servers. The SDK is loaded only on a worker that uses one."""

from taskloom_planner.tools.mcp.grants import MCPTask
from taskloom_planner.tools.mcp.server import MCPServer

__all__ = ["MCPServer", "MCPTask"]
