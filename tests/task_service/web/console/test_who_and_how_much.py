"""Signing in, roles, the audit, usage, filters and bulk actions, in a browser."""

import pytest
from playwright.sync_api import expect

from taskloom import LLM, Client, Prices
from taskloom.testing import call, say, use
from tests.task_service.team import request
from tests.task_service.web.console.office import (
    MARKUP,
    asking,
    job,
    new_key,
    office,
    press,
    sign_in,
)


@pytest.fixture
def run(loom):
    return loom(office(LLM("any", prices=Prices(input=1000, output=1000))))


def test_a_tab_stops_when_another_signs_in_as_another_tenant(run, page):
    first, second = new_key(run, "first"), new_key(run, "second")
    for key in (first, second):
        with Client(run.url, key) as client:
            client.create_schedule("nightly", "0 0 * * *", "clerk", "job")
    sign_in(page, first, "/console/schedules")
    sign_in(page.context.new_page(), second)
    form = {
        field.get_attribute("name"): field.input_value()
        for field in page.locator("dialog input").all()
    }
    sent = page.request.post("/console/schedules/nightly", form=form, headers={"Origin": run.url})
    assert sent.status == 403
    page.evaluate("refresh()")
    expect(page.locator("#offline")).to_contain_text("Another tab has signed in")
    expect(page.locator("#found")).to_have_attribute("inert", "")
    with Client(run.url, second) as client:
        assert client.schedule("nightly")


def test_a_copy_of_the_cookie_ends_with_signing_out(run, page):
    key = new_key(run)
    sign_in(page, key)
    [cookie] = page.context.cookies()

    def status(ending=""):
        copy = {"Cookie": f"{cookie['name']}={cookie['value']}{ending}"}
        return request(run, "GET", "/console/tasks", headers=copy).status_code

    assert status() == 200
    press(page, "Sign out")
    page.wait_for_url("**/sign-in")
    assert status() == status("=") == 303
    sign_in(page, key)


def test_a_role_is_offered_only_what_it_may_do_and_the_audit_names_it(run, page):
    handle, _ = asking(run, "mail", use("mail", to="a"))
    run.client.create_schedule("nightly", "0 0 * * *", "clerk", "job")
    sign_in(page, new_key(run, name="support", roles=["viewer"]))
    paths = f"tasks/{handle.id}", f"session?id={handle.id}", "inbox", "schedules", "usage", "models"
    for path in (*paths, "tasks?status=paused"):
        page.goto(f"/console/{path}")
        controls = page.locator("form[method=post][data-send] button, [commandfor], a.primary")
        expect(controls).to_have_count(0)
    sign_in(page, new_key(run, name=MARKUP, roles=["approver"]), f"/console/tasks/{handle.id}")
    expect(page.locator("#head button")).to_have_count(0)
    press(page, "Approve")
    expect(page.locator("#answer")).to_contain_text("done")
    page.locator("#terms").get_by_role("link", name="Started by local").click()
    expect(page.locator("#entries tbody tr").first).to_contain_text(
        f"{MARKUP} approval.approve", use_inner_text=True
    )


def test_usage_has_a_chart_a_csv_and_caps_to_change(run, page):
    task = job(run, "work", say("done"), user_id=MARKUP)[0].wait()
    page.goto("/console/usage")
    page.get_by_label("By", exact=True).fill("user_id")
    press(page, "Show")
    expect(page.locator("#spend tbody tr")).to_contain_text([MARKUP])
    expect(page.locator("#spend rect:not(.none)")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert f'"{MARKUP}",1,1,0,{task.usage.input_tokens},' in download.value.path().read_text()
    press(page, "Change the caps")
    page.get_by_label("Daily cap, USD").fill("0.01")
    press(page, "Set the caps")
    expect(page.locator("#standing")).to_contain_text("A cap is reached")
    run.client.set_caps(daily_usd=0.01, monthly_usd=500)
    press(page, "Change the caps")
    page.get_by_label("Daily cap, USD").fill("9")
    press(page, "Set the caps")
    expect(page.get_by_role("alert")).to_contain_text("changed the caps meanwhile")
    press(page, "Close")
    press(page, "Go back to the app's caps")
    expect(page.locator("#standing")).not_to_contain_text("A cap is reached")
    page.get_by_label("By", exact=True).fill("user")
    press(page, "Show")
    expect(page.get_by_role("alert")).to_contain_text("By: choose agent, model")


def test_a_tab_keeps_the_filters_and_a_bulk_action_follows_its_dry_run(run, page):
    asked = [asking(run, f"Refund {n} for Müller", use("inquire"))[0] for n in range(3)]
    other, _ = asking(run, "Refund for Meier", use("inquire"))
    page.goto("/console/tasks")
    page.get_by_label("Search").fill("MÜLLER refund")
    press(page, "Paused")
    expect(page.locator("#lines tbody tr")).to_have_count(3)
    page.get_by_label("Search").press("Enter")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Paused")
    page.get_by_role("link", name="Act on all that match").click()
    expect(page.locator("h1")).to_have_text("Act on 3 tasks")
    late, _ = asking(run, "Refund 9 for Müller", use("inquire"))
    page.get_by_label("Cancel").check()
    asked.pop().cancel()
    press(page, "Start the action")
    expect(page.get_by_role("alert")).to_contain_text("from 3 to 2")
    asked.append(asking(run, "Refund 8 for Müller", use("inquire"))[0])
    late.cancel()
    page.reload()
    late, _ = asking(run, "Refund 7 for Müller", use("inquire"))
    page.get_by_label("Cancel").check()
    press(page, "Start the action")
    expect(page.locator("#found")).to_contain_text("3 of 3 changed")
    assert [each.get().status for each in (*asked, other, late)] == ["cancelled"] * 3 + [
        "paused"
    ] * 2


def test_a_session_is_live_marks_its_follow_up_and_can_be_erased(run, page):
    run.model.script("child", call(use("keep"), gate="go"), say("found"))
    spawn = use("tasks.spawn", query="child", retain_turn=False)
    parent, _ = job(run, "delegate", call(spawn), say("started " * 700), session_id="s")
    parent.wait()
    page.goto("/console/session?id=s")
    run.model.open("go")
    follow_up = page.locator("article", has_text="Follow-up of")
    expect(follow_up.get_by_role("link", name="Read the rest")).to_be_visible()
    expect(follow_up.locator(".quote")).to_have_count(0)
    page.goto(f"/console/tasks/{parent.id}")
    expect(page.locator("#children-files")).to_contain_text("page.html")
    page.goto("/console/session?id=s")
    press(page, "Erase")
    press(page, "Erase it for good")
    expect(page.locator("#toast")).to_have_text("It is erased.")
    assert not run.client.tasks().items


def test_reloading_the_models_pays_for_no_second_check(run, page, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", run.model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    run.model.default(say("ok"))
    page.goto("/console/models")
    calls = []
    page.route(
        "**/console/models", lambda route: (calls.append(route.request.method), route.continue_())
    )
    press(page, "Check the models")
    expect(page.locator("#checks")).not_to_contain_text("Not checked")
    page.reload()
    assert calls == ["POST", "GET"] and len(run.client.audit(action="models.check").items) == 1
