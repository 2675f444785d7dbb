import asyncio
import os
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from taskloom import Agent, App, ToolPolicy
from taskloom.testing import call, say, until, use
from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_planner.tools import mcp
from taskloom_planner.tools.mcp import MCPServer
from taskloom_planner.tools.result import CallFailed
from tests.harness.processes import Process, free_port, listening

pytestmark = pytest.mark.slow

SHOP = [sys.executable, str(Path(__file__).with_name("mcp_shop.py"))]


class HttpShop:
    def __init__(self, folder):
        self.port, self.log = free_port(), folder / "log"
        self.url = f"http://127.0.0.1:{self.port}/mcp"
        self.start()

    def start(self):
        self.process = Process([*SHOP, self.port], self.log)
        until(lambda: listening(self.port), "the MCP server listens", 60)


@pytest.fixture
def http(tmp_path):
    shop = HttpShop(tmp_path)
    yield shop
    shop.process.kill()


@pytest.fixture
async def connect():
    servers = []

    def connect(**settings):
        servers.append(MCPServer("shop", **settings))
        return servers[-1]

    yield connect
    for server in servers:
        await server.aclose()


@pytest.fixture(params=["stdio", "http"])
def address(request):
    if request.param == "stdio":
        return {"command": SHOP}
    return {"url": request.getfixturevalue("http").url}


async def run(server, name, **args):
    [tool] = [tool for tool in await server.tools() if tool.name == f"shop_{name}"]
    return await tool(args, SimpleNamespace(idempotency_key="key-1"))


async def test_results_images_and_errors_come_through(connect, address):
    server = connect(**address)
    assert (await run(server, "price", item="tea")).data == {"cents": 250}
    assert (await run(server, "photo")).images == (b"\x89PNG\r\n\x1a\ntea",)
    assert (await run(server, "finish")).finish is None
    with pytest.raises(CallFailed, match="no ale here"):
        await run(server, "price", item="ale")


async def test_tools_are_external_unless_declared_whatever_the_server_hints(connect):
    server = connect(
        command=SHOP, side_effects={"price": "read"}, options={"photo": {"timeout_s": 3}}
    )
    tools = {tool.name.removeprefix("shop_"): tool for tool in await server.tools()}
    assert set(tools) == {"price", "order", "photo", "where_am_i", "finish", "hang"}
    assert (tools["order"].side_effects, tools["order"].idempotent) == ("external", False)
    assert tools["price"].side_effects == "read"
    assert tools["price"].spec.description == "The price of an item."
    assert (tools["photo"].timeout_s, tools["hang"].timeout_s) == (3, 60)


async def test_one_process_serves_all_calls_and_ends_with_the_worker(
    connect, tmp_path, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "not for servers")
    server = connect(command=SHOP, cwd=tmp_path, env={"SHOP_TOKEN": "t0ken-t0ken"})
    places = [r.data for r in await asyncio.gather(*(run(server, "where_am_i") for _ in range(20)))]
    [pid] = {place["pid"] for place in places}
    assert places[0]["cwd"] == str(tmp_path.resolve())
    assert "OPENAI_API_KEY" not in places[0]["env"]
    with pytest.raises(CallFailed, match=r"token \[REDACTED\]"):
        await run(server, "price", item="ale")
    await server.aclose()
    assert not psutil.pid_exists(pid)


async def test_server_that_died_while_idle_is_started_again_for_an_effect(connect, tmp_path):
    server, ledger = connect(command=SHOP), tmp_path / "ledger"
    os.kill((await run(server, "where_am_i")).data["pid"], signal.SIGKILL)
    await run(server, "order", ledger=str(ledger))
    assert ledger.read_text() == "key-1\n"


async def test_effect_cut_off_in_the_middle_is_not_sent_again(connect, address, tmp_path):
    ledger = tmp_path / "ledger"
    with pytest.raises(CallFailed, match="may have taken effect"):
        await run(connect(**address), "order", ledger=str(ledger), die=True)
    assert ledger.read_text() == "key-1\n"


async def test_http_outage_is_a_tool_error_and_the_restart_is_picked_up(connect, http, monkeypatch):
    monkeypatch.setattr(mcp.sessions, "RELIST_S", 0)
    server = connect(url=http.url, headers={"X-Team": "blue"}, side_effects={"price": "read"})
    assert (await run(server, "where_am_i")).data["team"] == "blue"
    http.process.kill()
    with pytest.raises(CallFailed, match="does not answer"):
        await run(server, "price", item="tea")
    await asyncio.to_thread(http.start)
    assert (await run(server, "price", item="tea")).data == {"cents": 250}


async def test_cancelled_call_leaves_the_connection_usable(connect, address):
    server = connect(**address)
    hanging = asyncio.create_task(run(server, "hang"))
    pid = (await run(server, "where_am_i")).data["pid"]
    await run(server, "photo")
    hanging.cancel()
    assert (await run(server, "where_am_i")).data["pid"] == pid


@pytest.mark.parametrize(
    "address",
    [
        {"command": ["no-such-program"]},
        {"command": [sys.executable, "-c", "print('hello')"]},
        {"command": [sys.executable, "-c", "import sys; sys.stdin.read()"], "timeout_s": 0.2},
    ],
)
async def test_server_that_does_not_start_is_a_clear_error(connect, address):
    with pytest.raises(Unavailable, match=r"'shop' does not answer.*`command`"):
        await connect(**address).tools()


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({}, "either a `command` or a `url`"),
        ({"command": "python server.py"}, "as a list"),
        ({"url": "localhost:80"}, "http or https"),
        ({"url": "http://localhost", "env": {"A": "b"}}, "Use `headers`"),
        ({"command": SHOP, "headers": {"A": "b"}}, "Use `env`"),
        ({"command": SHOP, "side_effects": {"a": "harmless"}}, "side_effects"),
        ({"command": SHOP, "options": {"a": {"cache_ttl_s": 5}}}, "cache_ttl_s"),
        ({"command": SHOP, "options": {"a": {"background": True}}}, "cannot run as a job"),
    ],
)
def test_wrong_settings_are_refused_at_once(settings, remedy):
    with pytest.raises(ConfigError, match=remedy):
        MCPServer("shop", **settings)


def test_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(mcp.server, "find_spec", lambda _: None)
    with pytest.raises(ConfigError, match=r'pip install "\.\[mcp\]"'):
        MCPServer("shop", command=SHOP)


def test_agent_uses_a_servers_tools_under_policy_and_journal(loom, tmp_path):
    ledger = tmp_path / "ledger"
    shop = MCPServer("shop", command=SHOP, side_effects={"price": "read", "photo": "read"})
    policy = ToolPolicy(allowed_tools={"*", "shop_order"})
    run = loom(App(agents=[Agent("a", llm="any", tools=[shop], tool_policy=policy)]))
    reads = use("shop_price", item="tea"), use("shop_price", item="ale"), use("shop_price", item=1)
    script = run.model.script(
        "buy",
        call(*reads, use("shop_photo"), use("shop_photo", jpeg=True), use("shop_finish")),
        call(use("shop_order", ledger=str(ledger))),
        say("bought", gate="go"),
    )
    task = run.client.submit("a", "buy")
    script.reached(2, timeout_s=60)
    run.crash()
    run.model.open("go")

    assert task.result().answer == "bought"
    offered = {tool["function"]["name"] for tool in script.requests[0]["tools"]}
    assert offered == {"shop_price", "shop_photo", "shop_order"}
    sent = str(script.requests[-1])
    for part in ("250", "no ale", "invalid_arguments", "unknown_tool", "image/png", "image/jpeg"):
        assert part in sent
    assert len(ledger.read_text().split()) == 1
