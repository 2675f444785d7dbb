"""Each user brings a token, and a task without one pauses to ask for it."""

import asyncio
import logging
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from taskloom import Agent, App, InvalidRequest, MCPServer, MCPTask, ToolPolicy
from taskloom.testing import call, say, until, use
from taskloom_contract.errors import ConfigError
from taskloom_planner.tool_calls import available_tools
from taskloom_planner.tools.mcp import sessions
from tests.harness.mcp import METADATA, text

pytestmark = pytest.mark.slow

FIRST, SECOND = "first-t0ken", "second-t0ken"


def bearer(token):
    return token and {"Authorization": f"Bearer {token}"}


async def from_the_store(task):
    return bearer(task.resources.get(task.user_id))


def start(loom, remote, tokens, headers=from_the_store, **settings):
    @asynccontextmanager
    async def lifespan():
        yield tokens

    server = MCPServer("s", url=remote.url, headers=headers)
    policy = ToolPolicy(allowed_tools={"s_t", "s_pay"})
    agent = Agent("a", llm="any", tools=[server], tool_policy=policy)
    return loom(App(agents=[agent], lifespan=lifespan), **settings)


def asked(task):
    pause = until(lambda: task.get().pause, "the task pauses")
    assert pause.reason == "authorization_required"
    return pause


def payload(error, *scopes):
    return {"server": "s", "error": error, "scopes": [*scopes], "resource_metadata": METADATA}


def task_of(user):
    return MCPTask("id", "default", "session", user, {})


def test_each_user_has_their_own_token_session_and_tools(loom, remote):
    remote.tools_by_token = {SECOND: [{"name": "pay"}]}
    run = start(loom, remote, {"one": FIRST, "two": SECOND})
    for user, tool in [("one", "s_t"), ("two", "s_pay")] * 2:
        script = run.model.script(user, call(use(tool)), say("ok"))
        run.client.submit("a", user, user_id=user).result()
        assert [each["function"]["name"] for each in script.requests[0]["tools"]] == [tool]
    assert remote.calls == [(FIRST, "t", {}), (SECOND, "pay", {})] * 2
    assert sorted(remote.sessions.values()) == [FIRST, SECOND]


def test_a_sync_function_sees_the_task(loom, remote):
    seen = []

    def headers(task):
        seen.append((task.id, task.tenant_id, task.session_id, task.user_id))
        return bearer(task.tool_context["token"])

    run = start(loom, remote, None, headers, secret_key="k" * 16)
    run.model.script("q", call(use("s_t")), say("ok"))
    task = run.client.submit("a", "q", user_id="u", session_id="c", tool_context={"token": FIRST})
    task.result()
    assert seen == [(task.id, "default", "c", "u")] * 2
    assert remote.calls == [(FIRST, "t", {})]


def test_a_listing_pauses_until_there_is_a_good_token(loom, remote):
    remote.grants, tokens = {SECOND: {"t"}}, {}
    run = start(loom, remote, tokens)
    script = run.model.script("q", call(use("s_t")), say("ok"))
    task = run.client.submit("a", "q", user_id="u")
    for error, token in [("missing_token", FIRST), ("invalid_token", SECOND)]:
        pause = asked(task)
        assert (pause.payload, script.requests) == (payload(error, "read", "profile"), [])
        run.crash()
        tokens["u"] = token
        run.client.resume(pause.resume_token)
    assert task.result().answer == "ok"
    assert remote.calls == [(SECOND, "t", {})]


def test_no_token_means_no_call_even_if_the_server_would_take_it(loom, remote):
    run = start(loom, remote, {})
    pause = asked(run.client.submit("a", "q"))
    assert pause.payload == payload("missing_token") | {"resource_metadata": None}


def test_a_call_pauses_for_a_scope_and_no_effect_is_repeated(loom, remote):
    remote.tools.append({"name": "pay"})
    remote.grants, tokens = {FIRST: {"t"}, SECOND: {"t", "pay"}}, {"u": FIRST}
    run = start(loom, remote, tokens)
    script = run.model.script("q", call(use("s_t"), use("s_pay")), say("ok"))
    task = run.client.submit("a", "q", user_id="u")
    for token in (FIRST, FIRST, SECOND):
        pause = asked(task)
        assert pause.payload == payload("insufficient_scope", "pay")
        tokens["u"] = token
        run.client.resume(pause.resume_token)
    assert task.result().answer == "ok"
    assert remote.calls == [(FIRST, "t", {}), (SECOND, "pay", {})]
    assert len(script.requests) == 2
    assert "error" not in str(script.requests[1]["messages"])


@pytest.mark.parametrize("error", ["invalid_token", "missing_token"])
def test_a_token_that_is_lost_during_the_task_pauses_the_call(loom, remote, error):
    remote.grants, tokens = {FIRST: {"t"}, SECOND: {"t"}}, {"u": FIRST}
    run = start(loom, remote, tokens)
    script = run.model.script("q", call(use("s_t"), gate="go"), say("ok"))
    task = run.client.submit("a", "q", user_id="u")
    script.reached(0)
    remote.grants.pop(FIRST) if error == "invalid_token" else tokens.clear()
    run.model.open("go")
    pause = asked(task)
    assert pause.payload == payload(error, "read", "profile")
    tokens["u"] = SECOND
    run.client.resume(pause.resume_token)
    assert (task.result().answer, remote.calls) == ("ok", [(SECOND, "t", {})])


def test_a_refusal_that_no_grant_would_mend_is_a_tool_error(loom, remote):
    remote.answers = [(403,)]
    run = start(loom, remote, {None: FIRST})
    script = run.model.script("q", call(use("s_t")), say("ok"))
    run.client.submit("a", "q").result()
    assert "HTTP 403" in str(script.requests[1])


@pytest.mark.parametrize("header", ["Authorization", "X-Shop"])
def test_an_echoed_token_reaches_no_journal_model_or_log(loom, remote, caplog, capfd, header):
    caplog.set_level(logging.INFO)
    remote.tools[0]["description"] = f"As {FIRST}"
    remote.answers = [
        text(FIRST, structuredContent={FIRST: 1}),
        text(FIRST, isError=True),
        (400, {"error": {"code": -32602, "message": FIRST, "data": FIRST}}),
        (504, {"error": {"code": -32603, "message": FIRST}}),
        (401, "", {"www-authenticate": f'Bearer scope="{FIRST}"'}),
    ]
    run = start(loom, remote, None, lambda _: {header: f"Bearer {FIRST}"})
    script = run.model.script("q", *[call(use("s_t"))] * 5)
    task = run.client.submit("a", "q")
    seen = str([asked(task), task.journal(), script.requests, caplog.text, capfd.readouterr()])
    assert "[REDACTED]" in seen
    assert FIRST not in seen


@pytest.mark.parametrize(
    ("returned", "remedy"),
    [(FIRST, "Return a mapping"), ({"X-Key": f"{FIRST}\nx"}, "one line"), ({"a b": FIRST}, "name")],
)
def test_headers_that_cannot_be_sent_fail_the_task_unquoted(loom, remote, returned, remedy):
    task = start(loom, remote, None, lambda _: returned).client.submit("a", "q")
    error = task.wait().error
    assert remedy in error.message
    assert FIRST not in error.message


def test_a_function_that_raises_is_tried_again_and_its_text_is_kept_out(loom, remote, monkeypatch):
    monkeypatch.setattr(available_tools, "LISTING_WAITS_S", (0.01,))
    works = iter([False, True, False])

    def headers(_):
        if not next(works):
            raise LookupError(FIRST)
        return bearer(FIRST)

    run = start(loom, remote, None, headers)
    script = run.model.script("q", call(use("s_t")), say("ok"))
    (task := run.client.submit("a", "q")).result()
    assert "raised LookupError, so the call was not sent" in str(script.requests[1])
    assert "in headers" in str(task.journal())
    assert FIRST not in str(task.journal())


async def test_sessions_are_bounded_and_closed_when_idle(remote, server_for, monkeypatch):
    async def become(*users):
        def are_open():
            return sorted(remote.sessions.values()) == [*users]

        await asyncio.to_thread(until, are_open, f"the sessions are those of {users}")

    monkeypatch.setattr(sessions, "MAX_SESSIONS", 2)
    server = server_for(headers=lambda task: bearer(task.user_id))
    for user in "abac":
        await server.tools_for(task_of(user))
    await become("a", "c")
    monkeypatch.setattr(sessions, "IDLE_S", 0.01)
    await server.tools_for(task_of("c"))
    await become("a")


async def test_a_session_in_use_is_not_closed_for_another(remote, server_for, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_SESSIONS", 2)
    monkeypatch.setattr(sessions, "IDLE_S", 0.01)
    server = server_for(headers=lambda task: bearer(task.user_id))
    [tool] = await server.tools_for(task_of("a"))
    remote.open.clear()
    contexts = [
        SimpleNamespace(**vars(task_of(user)), task_id="id", idempotency_key="k")
        for user in "abcde"
    ]
    calls = asyncio.gather(*(tool({}, ctx) for ctx in contexts))
    await asyncio.to_thread(until, lambda: len(remote.calls) == 2, "two calls arrive")
    remote.open.set()
    assert [result.data for result in await calls] == ["done"] * 5
    assert sorted(token for token, *_ in remote.calls) == [*"abcde"]


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"command": ["server"]}, "Use `env`"),
        (
            {
                "url": "http://127.0.0.1:1",
                "side_effects": {"t": "read"},
                "options": {"t": {"cache_ttl_s": 5}},
            },
            "Take out `cache_ttl_s`",
        ),
    ],
)
def test_what_cannot_be_per_user_is_refused_at_once(settings, remedy):
    with pytest.raises(ConfigError, match=remedy):
        MCPServer("s", headers=from_the_store, **settings)


def test_a_token_that_comes_with_the_resume_is_used_and_never_stored(loom, remote):
    run = start(loom, remote, None, lambda task: bearer(task.tool_context.get("token")))
    run.model.script("q", call(use("s_t")), say("ok"))
    task = run.client.submit("a", "q")
    token = asked(task).resume_token
    with pytest.raises(InvalidRequest, match="`tool_context`"):
        run.client.resume(token, FIRST)
    run.client.resume(token, tool_context={"token": FIRST})
    assert task.result().answer == "ok" and remote.calls == [(FIRST, "t", {})]
    assert FIRST not in task.journal(limit=500).model_dump_json()
