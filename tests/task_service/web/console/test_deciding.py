"""What a person decides is what happens, once, and the page never claims what did not."""

import pytest
from playwright.sync_api import expect

from taskloom import Budget, Client
from taskloom.testing import call, say, use
from tests.harness.agents import journal
from tests.harness.processes import free_port
from tests.task_service.web.console.office import asking, holding, job, office, press

OPEN = ".pending-item:not([data-gone])"


@pytest.fixture
def run(loom):
    hooks = f"http://127.0.0.1:{free_port()}"
    run = loom(office(), webhook_origins=hooks, webhook_secret="whsec_" + "a" * 32)
    run.hooks = hooks
    return run


def middle(page, name):
    button = page.get_by_role("button", name=name, exact=True).first
    expect(button).to_be_enabled()
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_twice(page, name, apart_ms):
    where = middle(page, name)
    page.mouse.click(*where)
    page.wait_for_timeout(apart_ms)
    page.mouse.click(*where)


def actions(run, name):
    return run.client.audit(action=name).items


@pytest.mark.parametrize("apart_ms", [60, 350])
def test_a_double_click_is_one_action(run, page, apart_ms):
    first, _ = asking(run, "first", use("mail", to="a"))
    second, _ = asking(run, "second", use("mail", to="b"))
    page.goto("/console/inbox")
    before = page.locator(".pending-item").last.bounding_box()
    click_twice(page, "Approve", apart_ms)
    first.result()
    expect(page.locator("#waiting")).to_have_text("1")
    expect(page.locator("[data-gone]")).to_have_attribute("data-gone", "Approved.")
    assert page.locator(OPEN).bounding_box() == before and second.get().status == "paused"

    running, script = job(run, "run", say("late", gate="never"))
    script.reached(0)
    page.goto(f"/console/tasks/{running.id}")
    click_twice(page, "Pause", apart_ms)
    middle(page, "Resume")
    assert len(actions(run, "task.pause")) == 1 and not actions(run, "task.resume")

    page.goto(f"/console/tasks/{first.id}/fork")
    click_twice(page, "Start the fork", apart_ms)
    expect(page.locator("#answer")).to_contain_text("done")
    assert len(actions(run, "task.fork")) == 1

    job(run, "hooked", say("done"), webhook_url=run.hooks)[0].wait()
    page.goto("/console/webhooks")
    click_twice(page, "Send again", apart_ms)
    middle(page, "Send again")
    assert len(actions(run, "webhook.redeliver")) == 1


def test_a_form_that_is_sent_again_after_a_lost_reply_acts_once(run, page):
    handle, script = job(run, "run", say("late", gate="never"))
    script.reached(0)
    page.goto(f"/console/tasks/{handle.id}")
    page.route("**/steer", lambda route: (route.fetch(), route.abort()), times=1)
    for lost in (True, False):
        press(page, "Steer")
        page.get_by_label("Message", exact=True).fill("be brief")
        press(page, "Send")
        if lost:
            expect(page.locator("#steer .problem")).to_contain_text("does not answer")
            press(page, "Send")
        expect(page.locator("#steer")).to_be_hidden()
    assert len(journal(handle, "steering.received")) == 2


def test_a_sheet_is_modal(run, page):
    handle, _ = asking(run, "first", use("mail", to="a"))
    page.goto(f"/console/tasks/{handle.id}")
    beneath = middle(page, "Approve")
    press(page, "Cancel")
    middle(page, "Close")
    page.mouse.click(*beneath)
    press(page, "Close")
    assert handle.get().status == "paused" and len(run.client.audit().items) == 1


def test_a_fork_lists_what_can_run_again_and_shows_the_steering_that_it_keeps(run, page):
    steps = call(use("echo", text="a"), gate="go"), call(use("mail", to="sales")), say("done")
    handle, script = job(run, "work", *steps)
    script.reached(0)
    handle.steer("write in French")
    run.model.open("go")
    run.client.approve(run.until(lambda: run.client.approvals().items)[0].id)
    handle.result()
    page.goto(f"/console/tasks/{handle.id}")
    expect(page.locator("#steps .model .tag")).to_have_text(["turn 1", "turn 2", "turn 3"])
    page.get_by_role("link", name="Fork", exact=True).click()
    effect = page.locator("[data-effect]")
    expect(effect).to_have_text("done mail(to: sales)", use_inner_text=True)
    page.get_by_label("Turn 1").check()
    expect(effect).to_have_text("can run again mail(to: sales)", use_inner_text=True)
    expect(page.locator("[data-steering]")).to_contain_text("still obeyed", use_inner_text=True)
    page.reload()
    press(page, "Start the fork")
    expect(page.locator("#answer")).to_contain_text("done")
    expect(page.locator("#steps .row:visible", has_text="write in French")).to_have_count(1)
    assert len(run.client.approvals().items) == 1
    page.goto(f"/console/tasks/{handle.id}")
    expect(page.locator("#forks a")).to_have_count(1)


def test_a_blank_answer_and_a_long_edit_are_refused_and_a_question_offers_its_choices(run, page):
    asker, _ = asking(run, "ask", use("inquire"))
    holding(run, "draft")
    chooser, chosen = asking(run, "pick", use("choose"))
    page.goto("/console/inbox")
    ask, patch, pick = (page.locator(".pending-item").nth(at) for at in range(3))
    press(ask, "Answer")
    expect(ask.get_by_role("alert")).to_contain_text("The answer is empty")
    patch.get_by_label("Result").fill("word " * 4100)
    press(patch, "Apply")
    expect(patch.get_by_role("alert")).to_contain_text("20,000")
    pick.get_by_label("Answer").select_option(label="1")
    press(pick, "Answer")
    assert chooser.result() and "chose 1" in chosen.seen() and asker.get().status == "paused"


def test_only_what_works_is_offered(run, page):
    def offered(handle):
        page.goto(f"/console/tasks/{handle.id}")
        return " ".join(page.locator("#head button").all_inner_texts())

    waiting, _ = asking(run, "first", use("mail", to="line one\nline two"))
    assert offered(waiting) == "Steer Stop Cancel"
    expect(page.locator("[data-long-text] pre")).to_have_js_property(
        "innerText", "line one\nline two"
    )
    waiting.pause()
    assert offered(waiting) == "Steer Resume Stop Cancel"
    press(page, "Resume")
    expect(page.locator("#toast")).to_contain_text("It still waits for an answer")
    stopping, script = job(run, "run", say("late", gate="never"))
    script.reached(0)
    stopping.stop()
    assert offered(stopping) == "Cancel"


def test_a_retry_keeps_the_first_error_and_can_lift_a_limit(run, page):
    steps = call(use("echo", text="a")), say("done")
    handle, _ = job(run, "work", *steps, budget=Budget(token_budget=10))
    error = handle.wait().error
    page.goto(f"/console/tasks/{handle.id}")
    press(page, "Retry")
    page.locator("#retry").get_by_label("Tokens").fill("none")
    press(page, "Retry the task")
    expect(page.locator("#answer")).to_contain_text("done")
    expect(page.locator("#earlier-errors")).to_contain_text(error.message)


def test_a_second_approver_is_told_who_was_first(run, page):
    asking(run, "mail", use("mail", to="a"))
    page.goto("/console/inbox")
    page.route("**/console/inbox", lambda route: route.abort())
    with Client(run.url, actor="Ann") as ann:
        ann.approve(ann.approvals().items[0].id)
    press(page, "Approve")
    expect(page.locator("#toast")).to_have_text("Ann had already approved this.")
