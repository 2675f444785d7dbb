"""A framework's own MCP servers."""

import sys
from pathlib import Path

import pytest

from taskloom import Confirmation
from taskloom.testing import call, say, use
from tests.planner.adoption.shop import answer_of, paused_for

pytestmark = pytest.mark.slow

SERVER = str(Path(__file__).with_name("mcp_server.py"))


def with_server(theirs, ledger):
    command = {"command": sys.executable, "args": [SERVER, str(ledger)]}
    if type(theirs).__name__ == "PydanticAI":
        from fastmcp.client.transports import StdioTransport
        from pydantic_ai.mcp import MCPToolset

        return theirs.agent(toolsets=[MCPToolset(StdioTransport(**command, keep_alive=False))])
    from agents.mcp import MCPServerStdio

    return theirs.agent(mcp_servers=[MCPServerStdio(command, client_session_timeout_seconds=30)])


@pytest.mark.parametrize("theirs", ["pydantic-ai", "openai-agents"], indirect=True)
def test_its_call_is_approved_and_made_once(theirs, model, start, tmp_path):
    ledger = tmp_path / "ledger"
    run = start(with_server(theirs, ledger), confirmation=Confirmation(always=["transfer"]))
    script = model.script("q", call(use("transfer", cents=5)), say("done", gate="go"))
    task = run.client.submit("a", "q")
    run.client.approve(paused_for(run, task).id, args={"cents": 3})
    script.reached(1)
    run.crash()
    model.open("go")
    assert answer_of(task) == "done" and ledger.read_text() == "3\n" and "sent 3" in script.seen()
