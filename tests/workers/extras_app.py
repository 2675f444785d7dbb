"""An agent with a vector memory and an MCP server, for real processes."""

import sys
from pathlib import Path

from taskloom import Agent, App, MCPServer, VectorMemory

_SHOP = Path(__file__).parents[1] / "planner" / "tools" / "mcp_shop.py"

shop = MCPServer("shop", command=[sys.executable, str(_SHOP)], side_effects={"where/am.i": "read"})
memory = VectorMemory(remember={"session"}, recall=3)
app = App(agents=[Agent("lead", llm="any", tools=[shop], vector_memory=memory)])
