import pytest

from taskloom import MCPServer
from tests.harness.mcp import ScriptedMcp


@pytest.fixture
def remote():
    with ScriptedMcp() as server:
        yield server


@pytest.fixture
async def server_for(remote):
    servers = []

    def server_for(**settings):
        servers.append(MCPServer("s", **{"url": remote.url} | settings))
        return servers[-1]

    yield server_for
    for server in servers:
        await server.aclose()
