"""Whatever a server sends, nothing is lost, and no effect is repeated."""

import asyncio
import base64
import json
from types import SimpleNamespace

import pytest
from structlog.testing import capture_logs

from taskloom import Agent, App, MCPServer, ToolPolicy
from taskloom.testing import call, say, until, use
from taskloom_contract.errors import ConfigError
from taskloom_planner.tools.mcp import link
from taskloom_planner.tools.mcp.credentials import redactor_for
from taskloom_planner.tools.result import CallFailed
from tests.harness.mcp import HANG_UP, text

pytestmark = pytest.mark.slow

PNG = b"\x89PNG\r\n\x1a\n\xfb\xff"


def encoded(data):
    return base64.b64encode(data).decode()


def image(data, kind="image/png"):
    return {"type": "image", "data": data, "mimeType": kind}


def error(code, message, status=200, **more):
    return status, {"error": {"code": code, "message": message, **more}}


async def ask(server):
    [tool] = await server.tools()
    return await tool({}, SimpleNamespace(idempotency_key="k"))


async def failure(server):
    with pytest.raises(CallFailed) as caught:
        await ask(server)
    return caught.value


def converse(loom, server, *uses):
    policy = ToolPolicy(allowed_tools={"s_t"})
    run = loom(App(agents=[Agent("a", llm="any", tools=[server], tool_policy=policy)]))
    script = run.model.script("q", call(*uses), say("ok"))
    task = run.client.submit("a", "q")
    task.result()
    messages = script.requests[-1]["messages"]
    return run, task, [json.loads(m["content"]) for m in messages if m["role"] == "tool"]


@pytest.mark.parametrize(
    ("texts", "structured", "data"),
    [
        (["Buy oats"], {"path": "a"}, {"path": "a", "_text": "Buy oats"}),
        (["Buy oats"], {}, {"_text": "Buy oats"}),
        (['{"b": 2,\n"a": 1}', "Stale"], {"a": 1, "b": 2}, {"a": 1, "b": 2, "_text": "Stale"}),
        (["Buy oats"], {"content": "Buy oats"}, {"content": "Buy oats"}),
        (["1", "2"], {"result": [1, 2]}, {"result": [1, 2]}),
        (["Two"], [1, 2], {"result": [1, 2], "_text": "Two"}),
        (["Ours"], {"_text": "Its"}, {"result": {"_text": "Its"}, "_text": "Ours"}),
        (["Bye"], {"_finish": "x"}, {"result": {"_finish": "x"}, "_text": "Bye"}),
        ([], 0, 0),
    ],
)
async def test_text_stays_beside_structured_content_unless_it_repeats_it(
    remote, server_for, texts, structured, data
):
    remote.tools[0]["outputSchema"] = {"type": "object", "required": ["absent"]}
    remote.answers = [text(*texts, structuredContent=structured)]
    assert (await ask(server_for())).data == data


async def test_every_kind_of_block_is_read(remote, server_for):
    blocks = [
        image(encoded(PNG), "image/jpg"),
        image(f"data:image/png;base64,{base64.urlsafe_b64encode(PNG).decode().rstrip('=')}\n"),
        {"type": "resource", "resource": {"uri": "f://p", "blob": encoded(PNG)}},
        image(encoded(b"<svg/>"), "image/svg+xml"),
        {"type": "resource", "resource": {"uri": "f://a", "text": "one"}},
        {"type": "resource_link", "uri": "f://b", "name": "b", "description": "The plan"},
        {"type": "table", "rows": [7]},
    ]
    remote.answers = [{"content": blocks}]
    result = await ask(server_for())
    assert result.images == (PNG,) * 3
    assert result.data.splitlines() == [
        "[image, image/svg+xml]",
        "<svg/>",
        "[resource f://a]",
        "one",
        "[resource b: f://b, The plan]",
        '{"type": "table", "rows": [7]}',
    ]


def test_what_a_model_cannot_take_is_stored_and_named(loom, remote):
    sound, bitmap, large = b"RIFF\xff\0\0\0WAVE", b"BM\xff", PNG + bytes(5_000_000)
    blocks = [
        {"type": "audio", "data": encoded(sound), "mimeType": "audio/wav"},
        image(encoded(bitmap), "image/bmp"),
        image("not base64!"),
        image(encoded(large)),
        *[image(encoded(PNG))] * 9,
    ]
    remote.answers, remote.streams = [{"content": text("Here")["content"] + blocks}], True
    run, task, [told] = converse(loom, MCPServer("s", url=remote.url), use("s_t"))
    files = sorted(task.artifacts().items, key=lambda file: file.name)
    assert [run.client.download(f.id) for f in files] == [sound, bitmap, b"not base64!", large, PNG]
    assert told.startswith("Here\n[audio, audio/wav, 12 bytes")
    assert all(file.id in told for file in files)


@pytest.mark.parametrize(
    ("answer", "code", "said"),
    [
        (text("No", isError=True, structuredContent={"a": 5}), "tool_error", 'No\n{"a": 5}'),
        ({"isError": True, "structuredContent": {"why": "å"}}, "tool_error", '{"why": "å"}'),
        (error(-32602, "Bad", data={"field": "n"}), "mcp_error", 'Bad\n{"field":"n"}'),
        (error(-32000, "Sold out"), "mcp_error", "Sold out"),
        (error(-32602, "No such session", 400), "mcp_error", "HTTP 400: No such session"),
        (error(-32000, "Slow down", 429), "mcp_error", "HTTP 429: Slow down"),
        (error(-32000, "Who?", 401), "mcp_error", "HTTP 401: Who?"),
    ],
)
async def test_an_error_keeps_its_reason(remote, server_for, answer, code, said):
    remote.answers = [answer]
    failed = await failure(server_for())
    assert (failed.code, failed.message, len(remote.calls)) == (code, said, 1)


NO_ANSWERS = [
    (504, "<h1>Gateway Timeout</h1>"),
    (502,),
    (503,),
    (408,),
    (202,),
    error(-32603, "upstream", 500),
    error(-32001, "Request timed out"),
    error(-32000, "Connection closed"),
    (200, "<h1>Maintenance</h1>"),
    (200, '{"jsonrpc": "2.', {"content-type": "application/json"}),
    (200, ": hello\n\n", {"content-type": "text/event-stream"}),
    HANG_UP,
]


@pytest.mark.parametrize("answer", NO_ANSWERS)
async def test_a_call_without_an_answer_is_sent_again_only_if_that_is_harmless(
    remote, server_for, answer
):
    remote.answers = [answer, answer, text("done")]
    assert (await failure(server_for())).code == "outcome_unknown"
    assert len(remote.calls) == 1
    assert (await ask(server_for(side_effects={"t": "read"}))).data == "done"


async def test_an_idempotent_effect_that_never_gets_an_answer_is_unknown_too(remote, server_for):
    remote.answers = [(504,), (429,)]
    failed = await failure(server_for(options={"t": {"idempotent": True}}))
    assert (failed.code, len(remote.calls)) == ("outcome_unknown", 2)
    assert "HTTP 504" in failed.message


@pytest.mark.parametrize("answer", [(504,), HANG_UP, "silence"])
def test_retries_never_repeat_an_effect_whose_outcome_is_unknown(loom, remote, answer):
    remote.answers = [answer]
    if answer == "silence":
        remote.open.clear()
    server = MCPServer("s", url=remote.url, options={"t": {"retries": 3, "timeout_s": 1}})
    *_, [told] = converse(loom, server, use("s_t"))
    assert "may have taken effect" in told["error"]["message"]
    assert len(remote.calls) == 1


async def test_a_dropped_call_does_not_end_the_one_beside_it(remote, server_for):
    server = server_for()
    remote.open.clear()
    remote.answers = [HANG_UP, text("done")]
    both = asyncio.gather(ask(server), ask(server), return_exceptions=True)
    await asyncio.to_thread(until, lambda: len(remote.calls) == 2, "both calls arrive")
    remote.open.set()
    assert sorted(type(outcome).__name__ for outcome in await both) == ["CallFailed", "ToolResult"]


@pytest.mark.parametrize("side_effects", ["read", "write"])
@pytest.mark.parametrize(
    "refusal",
    [
        (404,),
        (400, "Bad Request: No valid session ID provided"),
        error(-32000, "Bad Request: Server not initialized", 400),
    ],
)
async def test_a_call_goes_through_after_the_server_forgot_the_session(
    remote, server_for, refusal, side_effects
):
    await (server := server_for(side_effects={"t": side_effects})).tools()
    remote.sessions.clear()
    remote.unknown_session = refusal
    assert ((await ask(server)).data, len(remote.calls)) == ("done", 1)


@pytest.mark.parametrize("streams", [False, True])
async def test_a_reply_is_read_only_up_to_a_limit(remote, server_for, monkeypatch, streams):
    monkeypatch.setattr(link, "MAX_REPLY_BYTES", 10_000)
    remote.answers, remote.streams = [text("x" * 10_000), text("x" * 9000)], streams
    failed = await failure(server := server_for())
    assert failed.code == "outcome_unknown" and "10000" in failed.message.replace(",", "")
    assert (await ask(server)).data == "x" * 9000


async def test_odd_tools_are_offered_and_unusable_ones_reported(remote, server_for):
    odd = [
        {},
        {"inputSchema": None, "description": None, "annotations": "none"},
        {"inputSchema": {"anyOf": [{"required": ["a"]}, {}]}, "outputSchema": {"type": "array"}},
        {"inputSchema": {"type": ["object", "null"], "properties": [], "required": None}},
        {"inputSchema": {"properties": {"a": True, "b": {"pattern": r"\p{L}"}}}},
    ]
    unusable = [
        {"inputSchema": {"type": "array"}},
        {"inputSchema": "object"},
        {"inputSchema": {"properties": {"a": {"type": "text"}}}},
        {"inputSchema": {"properties": {"a": {"$ref": "#/$defs/gone"}}}},
    ]
    remote.tools = [{"name": f"odd{n}", **tool} for n, tool in enumerate(odd)]
    remote.tools += [{"name": f"bad{n}", **tool} for n, tool in enumerate(unusable)]
    remote.tools += [None, {"name": 7}]
    with capture_logs() as logs:
        tools = await server_for().tools()
    assert [tool.name for tool in tools] == [f"s_odd{n}" for n in range(len(odd))]
    skipped = [line["tool"] for line in logs if line["event"] == "mcp.tool_skipped"]
    assert skipped == ["bad0", "bad1", "bad2", "bad3", "", ""]


def test_arguments_are_checked_as_the_server_would(loom, remote):
    fields = {"city": {"pattern": r"^\p{L}+$"}, "price": {"multipleOf": 0.01}}
    remote.tools[0]["inputSchema"]["properties"] = fields
    uses = use("s_t", city="Tromsø", price=19.99), use("s_t", city="R2", price=0.001)
    *_, [_, refused] = converse(loom, MCPServer("s", url=remote.url), *uses)
    assert remote.calls == [("", "t", {"city": "Tromsø", "price": 19.99})]
    assert all(name in refused["error"]["message"] for name in fields)


async def test_a_header_that_cannot_be_sent_is_named_and_not_quoted(server_for):
    with pytest.raises(ConfigError, match="`X-Key`") as caught:
        await server_for(headers={"X-Key": "first\nsecond"}).tools()
    assert "second" not in str(caught.value)


@pytest.mark.parametrize(
    "setting",
    [
        "PROJECT_KEY=SHOP", "JIRA_PROJECT_KEY=MARKETING", "MAX_TOKENS=4096", "MAX_TOKENS=10000000",
        "AUTH_MODE=oauth", "AUTH_ENABLED=true", "USE_TOKEN=false", "AUTHOR=Research team",
        "KEYBOARD=colemak-dh", "TOKENIZER=cl100k_base", "SORT_KEY=created_at", "PWD=/srv/shop/app",
        "TOKEN_FILE=/run/shop", "TOKEN_URL=https://id.example.com/token", "BYPASS=everything",
        "GOOGLE_APPLICATION_CREDENTIALS=/etc/shop/key.json", "OAUTH_SCOPES=read write",
        "DATABASE_URL=postgresql://postgres:postgres@db/shop", "X-Api-Version=2026-01-01",
        "AUTH_HEADER=X-Shop-Key", "PLAN=Basic membership",
    ],
)  # fmt: skip
def test_a_plain_setting_is_not_redacted(setting):
    name, _, value = setting.partition("=")
    assert redactor_for({name: value}, personal=False).text(value) == value


@pytest.mark.parametrize(
    ("name", "value", "secret"),
    [
        *[
            (name, "k3y5", "k3y5")
            for name in ("API_KEY", "apiKey", "PGPASSWORD", "DB_PWD", "GITHUB_PAT", "TOKEN_2")
        ],
        *[(name, "wordsonly", "wordsonly") for name in ("STRIPE_KEY", "X-Auth", "API_TOKENS")],
        ("AZURE_PRIMARY_KEY", "a1" * 20, "a1" * 20),
        ("AWS_SECRET_ACCESS_KEY", "/abc/def+123", "/abc/def+123"),
        ("SLACK_WEBHOOK_URL", "https://example.com/T1/x", "https://example.com/T1/x"),
        ("Authorization", "Key abcdefgh", "abcdefgh"),
        ("Cookie", "theme=dark; sid=abcdefgh", "abcdefgh"),
        ("DATABASE_URL", "postgresql://shop:s%40lt@db/shop", "s@lt"),
        ("SEARCH_URL", "https://example.com/?api_key=k3y5", "k3y5"),
        ("AUTH_HEADER", "Bearer abcdefgh", "abcdefgh"),
        ("API_KEY_HEADER", "X-Key: abcdefgh", "abcdefgh"),
        ("X-Upstream", "Bearer abcdefgh", "abcdefgh"),
        ("VAULT_SECRET_ID", "abcdefgh", "abcdefgh"),
        ("CONNECTION_STRING", "Server=db;User Id=shop;Password=k3y5;", "k3y5"),
        ("MCP_HEADERS", '{"Authorization": "Bearer abcdefgh"}', "abcdefgh"),
    ],
)
def test_a_credential_is_redacted(name, value, secret):
    redactor = redactor_for({name: value}, personal=False)
    assert redactor.text(f"got {secret}.") == "got [REDACTED]."


@pytest.mark.parametrize(
    "arguments",
    [
        ["postgresql://shop:abcdefgh@db/shop"],
        ["--api-key", "abcdefgh"],
        ["--access-token=abcdefgh"],
        ["-e", "API_KEY=abcdefgh"],
        ["--header", "Authorization: Bearer abcdefgh"],
    ],
)
def test_a_credential_in_the_command_is_redacted(arguments):
    command = ["npx", "--no-auth", "shop-server", *arguments, "--project-key", "MARKETING"]
    redactor = redactor_for({}, *command, personal=False)
    assert redactor.text("shop-server MARKETING abcdefgh") == "shop-server MARKETING [REDACTED]"
