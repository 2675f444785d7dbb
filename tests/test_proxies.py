"""A proxy in the environment, for models, MCP servers, webhooks and the client."""

import base64
import os

import pytest

from taskloom import LLM, Agent, App, Client, ConfigError, MCPServer, TaskloomError
from taskloom.testing import ScriptedModel, call, say, use
from taskloom_contract.proxies import proxy_for
from taskloom_planner.messages import Message
from taskloom_planner.providers.client import ModelClient, ModelRequest
from taskloom_planner.providers.connection import Upload
from taskloom_planner.providers.errors import ProviderError
from tests.harness.mcp import ScriptedMcp
from tests.harness.socks import SocksProxy
from tests.task_service.outbox.receiver import Receiver

pytestmark = pytest.mark.slow

SECRET = "whsec_" + base64.b64encode(b"k" * 32).decode()
HELLO = ModelRequest([Message("user", "Hi")])


@pytest.fixture(autouse=True)
def socks(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with SocksProxy() as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks://{proxy.at}")
        yield proxy


def far(url, name):
    """Only the proxy knows this name."""
    return url.replace("127.0.0.1", f"{name}.invalid")


def job_with(loom, mcp_url, hook_url):
    server = MCPServer("s", url=mcp_url, side_effects={"t": "read"})
    app = App(agents=[Agent("a", llm="any", tools=[server])])
    run = loom(app, webhook_secret=SECRET, webhook_origins=[hook_url])
    run.model.script("q", call(use("s_t")), say("ok"))
    return run, run.client.submit("a", "q", webhook_url=hook_url)


@pytest.mark.parametrize("scheme", ["socks", "socks5h", "socks4", "http"])
def test_nothing_on_this_machine_goes_through_a_proxy(loom, socks, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{socks.at}")
    with ScriptedMcp() as mcp, Receiver() as receiver:
        run, task = job_with(loom, mcp.url, receiver.url)
        assert task.result().answer == "ok"
        run.until(lambda: receiver.received)
    assert (len(mcp.calls), socks.hosts) == (1, [])


def test_mcp_webhooks_and_the_client_use_a_socks_proxy(loom, socks):
    with ScriptedMcp() as mcp, Receiver() as receiver:
        run, task = job_with(loom, far(mcp.url, "mcp"), far(receiver.url, "hook"))
        assert task.result().answer == "ok"
        run.until(lambda: receiver.received)
        with (
            Client(far(run.url, "api"), retry_s=0) as client,
            pytest.raises(TaskloomError, match="key"),
        ):
            client.submit("a", "q")
    assert set(socks.hosts) == {"mcp.invalid", "hook.invalid", "api.invalid"}


async def test_a_model_uses_a_socks_proxy(socks):
    with ScriptedModel() as model:
        model.default(say("Hello"))
        client = ModelClient()
        reply = await client.complete(LLM("m", base_url=far(model.url, "model")), HELLO)
        await client.aclose()
    assert (reply.message.content, socks.hosts) == ("Hello", ["model.invalid"])


async def test_a_batchs_file_goes_through_a_socks_proxy(socks):
    with Receiver(200) as receiver:
        client = ModelClient()
        route = client.route(LLM("m", base_url=far(receiver.url, "model")))
        upload = Upload("calls.jsonl", b"one call", {"purpose": "batch"})
        await (await route.connection.request("POST", "/files", upload)).aclose()
        await client.aclose()
    [got] = receiver.received
    assert got.headers["Content-Type"].startswith("multipart/form-data")
    assert all(part in got.body for part in (b"calls.jsonl", b"one call", b"batch"))


def test_a_slash_in_a_password_does_not_make_the_user_the_proxy(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://me:1/hush@p:9")
    with pytest.raises(ConfigError, match="HTTPS_PROXY cannot be used"):
        proxy_for("https://a.invalid")


def test_a_proxy_that_cannot_be_used_is_refused_by_name(loom, socks, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://me:hush@{socks.at}")
    run, task = job_with(loom, "http://mcp.invalid", "http://hook.invalid")
    with pytest.raises(ConfigError) as client:
        Client("http://api.invalid")
    with pytest.raises(ProviderError) as model:
        ModelClient().route(LLM("m", base_url="http://model.invalid"))
    [hook] = run.until(lambda: [d.last_error for d in run.client.webhooks().items if d.last_error])
    for said in (task.wait().error.message, str(client.value), str(model.value), hook):
        assert "ALL_PROXY cannot be used" in said
        assert "hush" not in said


@pytest.mark.parametrize(
    ("variables", "url", "proxy"),
    [
        ({}, "http://a.invalid", "socks5://p:1080"),
        ({"ALL_PROXY": "socks://u:w@p:9/"}, "http://a.invalid", "socks5://u:w@p:9"),
        ({"HTTPS_PROXY": "h:1", "ALL_PROXY": "socks4://p"}, "https://a.invalid", "http://h:1"),
        ({"HTTPS_PROXY": "h:1"}, "http://a.invalid", "socks5://p:1080"),
        *[({}, f"http://{h}", None) for h in ("127.0.0.2", "[::1]", "0.0.0.0", "app.localhost")],
        *[
            ({"NO_PROXY": f"other, {entry}"}, "http://b.a.invalid:81", None)
            for entry in ("*", "a.invalid", ".A.invalid", "*.a.invalid", "http://b.a.invalid:81")
        ],
        ({"NO_PROXY": "a.invalid:82,lid,[oops"}, "http://a.invalid", "socks5://p:1080"),
        ({"NO_PROXY": "192.0.2.0/24"}, "http://192.0.2.7", None),
        ({"NO_PROXY": "192.0.2.0/30"}, "http://192.0.2.7", "socks5://p:1080"),
    ],
)
def test_which_proxy_a_url_gets(monkeypatch, variables, url, proxy):
    for name, value in ({"ALL_PROXY": "socks5://p"} | variables).items():
        monkeypatch.setenv(name, value)
    assert proxy_for(url) == proxy
