import html
import re

import httpx2
import pytest

from taskloom import LLM, Agent, App, tool
from taskloom.testing import ScriptedModel, call, say, use
from taskloom_service.auth.keys import revoke_key
from taskloom_service.reads import task_search
from tests.harness.sql import sql
from tests.task_service.web.console.office import (
    MARKUP,
    asking,
    holding,
    job,
    new_key,
    office,
    thrifty,
)

PAGES = ("", "/new", "/inbox", "/sessions", "/schedules", "/webhooks", "/system", "/models")


@pytest.fixture
def visit(last_of_all):
    def visit(run, key=None):
        web = last_of_all.enter_context(httpx2.Client(base_url=run.url))
        web.headers["Origin"] = run.url
        if key:
            assert web.post("/console/sign-in", data={"key": key}).status_code == 303
        return web

    return visit


def test_every_page_shows_markup_as_text_under_a_strict_policy(loom_on_each_database, visit):
    run = loom_on_each_database(office())
    uses = use("echo", text=MARKUP), use("keep"), use("unknown")
    handle, _ = job(run, MARKUP, call(*uses), say(f"FOUND {MARKUP}"), session_id="a/../b")
    artifact = handle.result().artifacts[0]
    asking(run, "mail it", use("mail", to=MARKUP))
    parent, _ = holding(run, MARKUP)
    web, task = visit(run), f"/tasks/{handle.id}"
    steps = [f"{task}?step={event.id}" for event in handle.journal().items]
    for path in (*PAGES, *steps, f"{task}/live", f"/tasks/{parent.id}", "/session?id=a/../b"):
        page = web.get(f"/console{path}")
        assert page.status_code == 200 and "<marquee>" not in page.text, path
        assert "default-src 'none'" in page.headers["content-security-policy"]
    assert f"FOUND {html.escape(MARKUP)}" in web.get(f"/console{task}").text
    download = web.get(f"/console/artifacts/{artifact.id}")
    assert download.text == MARKUP and "attachment" in download.headers["content-disposition"]


def test_search_goes_back_in_bounded_stretches(loom_on_each_database, visit, monkeypatch):
    monkeypatch.setattr(task_search, "TEXT_WINDOW", 2)
    run = loom_on_each_database(office(), worker=False)
    old, *_ = [run.client.submit("clerk", query) for query in ("100% Old", "1001", "b", "c")]
    web = visit(run)
    first = web.get("/console/tasks", params={"q": "0% old"}).text
    older = html.unescape(re.search(r'href="([^"]+)">Older', first)[1])
    assert old.id not in first and old.id in web.get(older).text
    assert "100% Old" in web.get(f"/console/tasks?q={old.id}").text
    assert old.id in web.get("/console/tasks?status=pending&agent=").text
    assert old.id not in web.get("/console/tasks?status=failed").text


def test_the_cookie_hides_the_key_and_ends_with_it(loom, visit):
    run = loom(office(), worker=False)
    key, web = new_key(run), visit(run)
    assert "sign-in" in web.get("/console").headers["location"]
    assert web.post("/console/sign-in", data={"key": "wrong"}).status_code == 401
    entered = web.post("/console/sign-in", data={"key": key, "next": "//elsewhere.invalid"})
    cookie = entered.headers["set-cookie"]
    assert entered.headers["location"] == "/console"
    assert "HttpOnly" in cookie and "SameSite" in cookie and key[-20:] not in cookie
    assert web.get("/console").status_code == 200
    run.call(revoke_key(run.service.store, key.split("_")[1]))
    assert "sign-in" in web.get("/console").headers["location"]


def test_another_tenant_sees_and_changes_nothing(loom_on_each_database, visit):
    run = loom_on_each_database(office())
    handle, _ = asking(run, "private", use("mail", to="private"))
    approval = run.client.approvals().items[0]
    web, task = visit(run, new_key(run, "other")), f"/console/tasks/{handle.id}"
    for path in (*PAGES, f"/tasks?q={handle.id}", f"/tasks?root_id={handle.id}"):
        page = web.get(f"/console{path}")
        assert page.status_code == 200 and "private" not in page.text
    refused = [web.get(task + part) for part in ("", "/live", "/steps/1", "/stream")]
    refused.append(web.post(f"{task}/cancel"))
    refused.append(web.post(f"/console/approvals/{approval.id}", data={"verdict": "reject"}))
    assert {reply.status_code for reply in refused} == {404}


def test_forms_from_other_sites_do_nothing(loom, visit):
    run = loom(office(), worker=False)
    web = visit(run, new_key(run))
    for foreign in ({"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        reply = web.post("/console/new", data={"agent": "clerk", "query": "x"}, headers=foreign)
        assert reply.status_code == 403 and "<form" not in reply.text
    assert "No tasks yet" in web.get("/console").text


def test_keyless_use_is_for_this_machine_only(loom, visit):
    web = visit(loom(office(), worker=False))
    assert web.get("/console", headers={"Host": "rebound.invalid"}).status_code == 303


def test_the_request_rate_applies(loom, visit):
    web = visit(loom(office(), worker=False, requests_per_s=1))
    assert 429 in [web.get("/console/new").status_code for _ in range(5)]


def test_a_refused_form_comes_back_and_a_repeated_one_is_one_job(loom, visit):
    run = loom(office(), worker=False)
    web, form = visit(run), {"agent": "clerk", "query": "long thought", "once": "1"}
    refused = web.post("/console/new", data=form | {"max_iters": "many"})
    assert refused.status_code == 422 and "long thought" in refused.text
    assert len({web.post("/console/new", data=form).headers["location"] for _ in range(2)}) == 1


def test_a_browsers_line_ends_are_no_edit_of_a_patch(loom, visit):
    run = loom(office())
    _, patch = holding(run, "one\ntwo")
    form = {"verdict": "approve", "digest": "one\r\ntwo"}
    visit(run).post(f"/console/patches/{patch.id}", data=form)
    applied = run.client.patch(patch.id)
    assert (applied.status, applied.digest) == ("applied", "one\ntwo")


def test_flower_and_model_checks_are_for_operators_and_on_request(loom, visit):
    with ScriptedModel() as provider:
        script = provider.default(say("OK"))
        llm = LLM("any", base_url=provider.url, api_key="none")
        run = loom(office(llm), worker=False, flower_url="http://flower.invalid")
        operator, user = visit(run, new_key(run)), visit(run, new_key(run, scopes=["mail"]))
        assert "flower.invalid" in operator.get("/console/models").text
        assert "flower.invalid" not in user.get("/console/system").text
        assert user.post("/console/models").status_code == 403 and not script.requests
        assert "It answers" in operator.post("/console/models").text


def test_an_unknown_price_is_never_shown_as_nothing(loom_on_each_database, visit):
    run = loom_on_each_database(office("gpt-6-luna"))
    web = visit(run)
    run.model.default(say("done " * 500))
    priced = run.client.submit("clerk", "priced")
    priced.result()
    unpriced = priced.fork(0, model="home-made").wait()
    for path in ("tasks", f"tasks/{unpriced.id}", f"session?id={unpriced.session_id}"):
        assert re.search(r"(>|· )unknown<", web.get(f"/console/{path}").text), path
    assert "at least $0.0" in web.get("/console/usage").text

    older = '{"turns": 1, "model_calls": 1, "input_tokens": 9, "output_tokens": 1}'
    sql(run, "UPDATE tasks SET usage = $1, tree_usage = $1", older)
    shown = web.get("/console/tasks").raise_for_status().text
    assert ">\N{EN DASH}</td>" in shown and "$0.00</td>" not in shown


def test_the_usage_page_sums_up_what_was_saved(loom_on_each_database, visit):
    run = loom_on_each_database(thrifty(batch_wait_s=0))
    handle, _ = job(run, "work", call(use("echo", text="a")), say("done", gate="go"), tier="batch")
    wait = run.until(lambda: (task := handle.get()).usage.turns and task.waiting_for)
    assert (wait.reason, wait.model, wait.tier) == ("provider", "any", "batch")
    run.model.open("go")
    usage = handle.wait().usage
    shown = visit(run).get("/console/usage").text
    assert f"Saved by caching</dt><dd>${usage.cache_saved_usd:.4f}" in shown
    assert f"Saved by tiers</dt><dd>${usage.tier_saved_usd:.4f}" in shown
    assert handle.get().waiting_for is None


def test_schedules_are_paused_and_deliveries_sent_again(loom, visit):
    secret = "whsec_" + "c2VjcmV0" * 4
    with ScriptedModel() as receiver:
        origin = receiver.url.removesuffix("/v1")
        run = loom(office(), worker=False, webhook_secret=secret, webhook_origins=[origin])
        web = visit(run)
        nightly = {"name": "nightly", "cron": "0 3 * * *", "job": {"agent": "clerk", "query": "x"}}
        web.post("/v1/schedules", json=nightly).raise_for_status()
        web.post("/console/schedules/nightly", data={"change": "pause"})
        assert run.client.schedule("nightly").paused
        assert "Resume" in web.get("/console/schedules").text
        run.client.submit("clerk", "x", webhook_url=origin).cancel()
        assert "task.cancelled" in web.get("/console/webhooks").text
        [delivery] = run.client.webhooks().items
        assert web.post(f"/console/webhooks/{delivery.id}").status_code == 303


def test_a_step_shows_its_traceback_and_a_task_its_conversation_as_text(loom, visit):
    @tool(side_effects="read")
    def broken() -> str:
        raise KeyError("<b>id</b>")

    run = loom(App(agents=[Agent("a", llm="any", tools=[broken], instructions="<i>Help.</i>")]))
    run.model.default(call(use("broken")), say("done"))
    (task := run.client.submit("a", "job")).result()
    [step] = (event for event in task.journal().items if event.type == "tool.finished")
    web, path = visit(run), f"/console/tasks/{task.id}"
    assert "raise KeyError(&#34;&lt;b&gt;id" in web.get(f"{path}/steps/{step.id}").text
    whole, first = (web.get(f"{path}/conversation{turn}").text for turn in ("", "?turn=1"))
    assert "&lt;i&gt;Help." in first and "KeyError" not in first
    assert "KeyError" in whole and "<b>id" not in whole and "Traceback" not in whole
