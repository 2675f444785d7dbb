import asyncio
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters

from taskloom import Agent, App, AsyncClient, Confirmation, ToolContext, tool
from taskloom.mcp_server import build
from taskloom.testing import call, say, until, use
from tests.harness import shipping
from tests.harness.processes import Process, free_port, listening
from tests.harness.workflows import waits_for
from tests.task_service.team import key_for

MCP = [sys.executable, "-m", "taskloom", "mcp"]


@tool(side_effects="read")
def peek() -> str:
    return "peeked"


@tool(side_effects="read")
async def which(ctx: ToolContext) -> str:
    return await ctx.pause("await_input", "which one?")


@pytest.fixture
def run(loom):
    agent = Agent(
        "help.desk",
        llm="any",
        description="Answers questions.",
        tools=[peek, which],
        confirmation=Confirmation(always=["peek"]),
    )
    return loom(App(agents=[agent]))


@asynccontextmanager
async def connected(run, **options):
    async with AsyncClient(run.url) as api, Client(await build(api, **options)) as client:
        yield client


async def ok(client, name, /, **args):
    result = await client.call_tool(name, args)
    assert not result.is_error, result.content
    return result.structured_content


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_client_on_stdio_asks_an_agent(run, mode):
    run.model.script("hi", say("hello"))
    server = StdioServerParameters(command=MCP[0], args=MCP[1:], env={"TASKLOOM_URL": run.url})
    async with Client(server, mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert "Answers questions." in tools["ask_help_desk"].description
        assert (await ok(client, "ask_help_desk", query="hi"))["result"]["answer"] == "hello"


async def test_agents_whose_names_differ_by_a_dot_each_have_a_tool(loom):
    names = ["a.b", "a_b", "a_b_2"]
    run = loom(App(agents=[Agent(name, llm="any") for name in names]))
    run.model.default(say("hello"))
    async with connected(run) as client:
        tools = ["ask_a_b", "ask_a_b_3", "ask_a_b_2"]
        assert [(await ok(client, tool, query="hi"))["agent"] for tool in tools] == names


async def test_a_client_chooses_the_tier(run):
    run.model.script("hi", say("hello"))
    async with connected(run) as client:
        task = await ok(client, "ask_help_desk", query="hi", tier="flex")
    assert run.client.task(task["task_id"]).get().tier == "flex"


async def test_http_serves_clients_and_refuses_foreign_pages(run, tmp_path):
    run.model.script("hi", say("hello"))
    port = free_port()
    url = f"http://127.0.0.1:{port}/mcp"
    process = Process([*MCP, "--port", port, "--url", run.url, "--decisions"], tmp_path / "log")
    try:
        until(lambda: listening(port), "the MCP server listens", 60)
        async with Client(url) as client:
            assert (await ok(client, "ask_help_desk", query="hi"))["status"] == "complete"
            assert "approvals_decide" in {tool.name for tool in (await client.list_tools()).tools}
        async with httpx2.AsyncClient() as web:
            for headers in ({"Origin": "https://example.com"}, {"Host": "example.com"}):
                assert (await web.post(url, json={}, headers=headers)).status_code in (403, 421)
    finally:
        process.kill()


async def test_long_task_is_handed_back_and_can_be_directed(run):
    script = run.model.script("slow", say("first", gate="go"), say("second"))
    async with connected(run) as client:
        started = await ok(client, "ask_help_desk", query="slow", wait_s=0, session_id="s")
        task = {"task_id": started["task_id"]}
        await asyncio.to_thread(script.reached, 0)
        await ok(client, "tasks_steer", **task, text="be brief")
        await ok(client, "tasks_pause", **task)
        run.model.open("go")
        assert (await ok(client, "tasks_get", **task, wait_s=60))["status"] == "paused"
        await ok(client, "tasks_resume", **task)
        assert (await ok(client, "tasks_get", **task, wait_s=60))["status"] == "complete"
        assert "be brief" in script.seen()
        [listed] = (await ok(client, "tasks_list", session_id="s"))["items"]
        assert (listed["task_id"], listed["result"]) == (task["task_id"], None)


@pytest.mark.parametrize("operation", ["tasks_cancel", "tasks_stop"])
async def test_client_ends_a_task(run, operation):
    run.model.script("slow", call(use("which"), gate="go"))
    async with connected(run) as client:
        task_id = (await ok(client, "ask_help_desk", query="slow", wait_s=0))["task_id"]
        await ok(client, operation, task_id=task_id)
        run.model.open("go")
        assert (await ok(client, "tasks_get", task_id=task_id, wait_s=60))["status"] == "cancelled"


async def test_failures_reach_the_client_in_words_and_can_be_retried(run):
    run.model.script("q", say("at last", fail=[400]))
    async with connected(run) as client:
        failed = await client.call_tool("ask_help_desk", {"query": "q"})
        [task] = (await ok(client, "tasks_list", status="failed"))["items"]
        assert failed.is_error and task["task_id"] in failed.content[0].text
        await ok(client, "tasks_retry", task_id=task["task_id"])
        ended = await ok(client, "tasks_get", task_id=task["task_id"], wait_s=60)
        assert ended["result"]["answer"] == "at last"
        absent = await client.call_tool("tasks_get", {"task_id": "nothing"})
        assert absent.is_error and "no task" in absent.content[0].text


async def test_client_decides_for_a_person_only_if_allowed(run):
    script = run.model.script("q", call(use("peek")), call(use("which")), say("done"))
    async with connected(run) as plain, connected(run, decisions=True) as trusted:
        task = {"task_id": (await ok(plain, "ask_help_desk", query="q"))["task_id"]}
        [approval] = (await ok(plain, "approvals_list"))["items"]
        decision = {"approval_id": approval["id"], "approve": True}
        assert (await plain.call_tool("approvals_decide", decision)).is_error
        await ok(trusted, "approvals_decide", **decision)
        token = (await ok(trusted, "tasks_get", **task, wait_s=60))["pause"]["resume_token"]
        assert token not in str(await ok(plain, "tasks_get", **task))
        await ok(trusted, "tasks_answer", resume_token=token, payload="the red one")
        assert (await ok(plain, "tasks_get", **task, wait_s=60))["status"] == "complete"
    assert "peeked" in script.seen() and "the red one" in script.seen()


def test_absent_api_and_taken_port_are_clear_errors(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, remedy in (
            (["--url", f"http://127.0.0.1:{free_port()}"], "TASKLOOM_URL"),
            (["--url", run.url, "--port", str(taken.getsockname()[1])], "--port"),
        ):
            ended = subprocess.run([*MCP, *options], capture_output=True, text=True, input="")
            assert (ended.returncode != 0, ended.stdout) == (True, "")
            assert remedy in ended.stderr and "Traceback" not in ended.stderr


async def test_a_client_runs_a_workflow_and_signals_only_with_decisions(loom):
    run = loom(shipping.app)
    async with connected(run) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert "parcels" in tools["ask_ship"].description and "signals_send" not in tools
        task_id = (await ok(client, "ask_ship", input={"id": "7"}, wait_s=0))["task_id"]
        waits_for(run, run.client.task(task_id), "paid:7")
        assert "paid:7" in (await ok(client, "tasks_get", task_id=task_id))["waits_for"][0]
    async with connected(run, decisions=True) as client:
        await ok(client, "signals_send", name="paid:7", payload=5)
        task = await ok(client, "tasks_get", task_id=task_id, wait_s=30)
    assert task["result"]["output"]["paid"] == 5


@pytest.mark.parametrize(
    ("role", "offered"),
    [
        ("viewer", set()),
        ("approver", {"approvals_decide", "tasks_answer"}),
        ("submitter", {"ask_help_desk", "tasks_cancel", "tasks_answer"}),
    ],
)
def test_only_what_the_keys_role_allows_is_offered(run, role, offered):
    async def names(key):
        async with AsyncClient(run.url, key) as api:
            return {tool.name for tool in await (await build(api, decisions=True)).list_tools()}

    found = asyncio.run(names(key_for(run, "someone", role)))
    assert "tasks_get" in found
    assert found & {"ask_help_desk", "tasks_cancel", "approvals_decide", "tasks_answer"} == offered
