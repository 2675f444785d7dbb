import pytest
from playwright.sync_api import expect

from taskloom import Budget
from taskloom.testing import call, say, stall, use
from tests.harness.agents import journal
from tests.task_service.web.console.office import (
    MARKUP,
    asking,
    holding,
    job,
    new_key,
    office,
    press,
    thrifty,
)


@pytest.fixture
def run(loom):
    return loom(office())


def test_signing_in_starting_a_job_and_correcting_the_form(run, page):
    run.model.script("the query", say(MARKUP))
    key = new_key(run)
    page.goto("/console/new")
    page.get_by_label("API key").fill(key)
    press(page, "Sign in")
    page.get_by_label("Query").fill("the query")
    page.get_by_label("Tier").select_option("flex")
    page.get_by_text("Budget and context").click()
    page.get_by_label("Turns").fill("many")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("Turns: Input should be")
    page.get_by_label("Turns").fill("3")
    press(page, "Start")
    expect(page.locator("#answer")).to_contain_text(MARKUP)
    expect(page.locator("#terms")).to_contain_text("flex")


def test_updates_keep_what_is_typed_and_the_focus(run, page):
    first, _ = asking(run, "first", use("mail", to="a"))
    handle, script = asking(run, "second", use("mail", to="b"))
    page.goto("/console/inbox")
    args = page.locator(".pending-item", has_text="second").get_by_label("Arguments")
    args.fill('{"to": "edi')
    first.cancel()
    asking(run, "third", use("inquire"))
    expect(page.locator(".pending-item:not([data-gone]) a")).to_have_text(["second", "third"])
    page.keyboard.type('ted"}')
    press(page.locator(".pending-item", has_text="second"), "Approve")
    assert handle.result().answer == "done" and "mailed edited" in script.seen()


def test_a_patch_is_edited_a_question_answered_and_a_call_rejected(run, page):
    parent, patch = holding(run, "draft")
    asker, asked = asking(run, "ask", use("inquire"))
    mailer, mailed = asking(run, "mail", use("mail", to="a"))
    page.goto("/console/inbox")
    page.get_by_label("Result").fill("final")
    press(page, "Apply")
    expect(page.locator(".pending-item:not([data-gone])")).to_have_count(2)
    page.get_by_label("Answer").fill("two")
    press(page, "Answer")
    expect(page.locator(".pending-item:not([data-gone])")).to_have_count(1)
    page.get_by_label("Feedback").fill("not today")
    press(page.locator(".pending-item:not([data-gone])"), "Reject")
    assert {each.result().answer for each in (parent, asker, mailer)} == {"done"}
    assert run.client.patch(patch.id).digest == "final"
    assert "heard two" in asked.seen() and "not today" in mailed.seen()


def test_a_running_task_is_steered_paused_streamed_and_cancelled(run, page):
    steps = call(use("echo", text="a"), gate="go"), stall(f"{MARKUP} and more words ")
    handle, script = job(run, "talk", *steps)
    script.reached(0)
    page.goto(f"/console/tasks/{handle.id}")
    press(page, "Steer")
    page.get_by_label("Message", exact=True).fill("be brief")
    press(page, "Send")
    expect(page.locator("#steps")).to_contain_text("be brief")
    press(page, "Pause")
    expect(page.locator("#status")).to_have_text("Pausing")
    expect(page.locator("#output")).to_have_attribute("data-listening", "")
    run.model.open("go")
    expect(page.locator("#status")).to_have_text("Paused")
    press(page, "Resume")
    expect(page.locator("#output")).to_contain_text(MARKUP)
    press(page, "Cancel")
    press(page, "Cancel the task")
    expect(page.locator("#status")).to_have_text("Cancelled")
    assert "be brief" in script.seen()


def test_retry_and_a_fork_from_a_step_chosen_by_keyboard(run, page):
    steps = call(use("echo", text="a")), say("done")
    handle, _ = job(run, "work", *steps, budget=Budget(max_iters=1))
    assert handle.wait().status == "failed"
    page.goto(f"/console/tasks/{handle.id}")
    press(page, "Retry")
    page.locator("#retry").get_by_label("Turns").fill("5")
    press(page, "Retry the task")
    expect(page.locator("#answer")).to_contain_text("done")
    for key in ("j", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#inspector")).to_contain_text("echoed a")
    page.get_by_role("link", name="Fork from here").click()
    press(page, "Start the fork")
    expect(page.locator("#steps .tag", has_text="kept")).to_have_count(2)


def test_a_long_task_comes_in_batches_and_fits_a_phone(run, page):
    turn = call(*[use("echo", text=str(number)) for number in range(20)], times=25)
    handle, _ = job(run, "long " * 50, turn, say("done"), budget=Budget(max_iters=30))
    tools = handle.wait().usage.tool_calls
    page.set_viewport_size({"width": 375, "height": 700})
    first = page.goto(f"/console/tasks/{handle.id}").text()
    assert first.count('class="row tool"') < tools and "echoed" not in first
    expect(page.locator("#steps .tool")).to_have_count(tools)
    for path in (
        f"tasks/{handle.id}",
        "tasks",
        "new",
        "sessions",
        "system",
        "usage",
        "audit",
        f"tasks/{handle.id}/fork",
    ):
        page.goto(f"/console/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 375, path
        for entry in page.locator(".rail nav a, .tabs > *").all():
            expect(entry).to_be_in_viewport(ratio=1)


class TestAQueuedCall:
    @pytest.fixture
    def run(self, loom):
        return loom(thrifty(batch_wait_s=0))

    def test_shows_its_wait_and_then_its_tier_cost_and_savings(self, run, page):
        steps = call(use("echo", text="a")), say("done", gate="go")
        handle, script = job(run, "work", *steps, tier="batch")
        script.reached(1)
        page.goto(f"/console/tasks/{handle.id}")
        expect(page.locator("#why")).to_contain_text("It waits for any on the batch tier")
        run.model.open("go")
        expect(page.locator("#answer")).to_contain_text("done")
        expect(page.locator("#why")).to_have_count(0)
        expect(page.locator("#figures")).to_contain_text("Saved by caching")
        expect(page.locator("#figures")).to_contain_text("Saved by tiers")
        turns = page.locator("#steps .model", has_text="batch")
        expect(turns).to_contain_text(["$", "$"])
        turns.last.click()
        used = journal(handle, "model.returned")[-1]["usage"]
        for shown in (f"{used['cache_read_tokens']:,} read", f"${used['cost_usd']:.4f}", "batch,"):
            expect(page.locator("#inspector")).to_contain_text(shown)
