"""A workflow in the console, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.harness import shipping
from tests.harness.workflows import waits_for
from tests.task_service.web.console.office import MARKUP, press


@pytest.fixture
def run(loom):
    return loom(shipping.app, max_artifact_bytes=2000)


def choose(page, name, content):
    page.get_by_label("Files").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_a_person_starts_a_workflow_with_a_file_and_sends_its_signal(run, page):
    page.goto("/console/new")
    page.get_by_text("Ship an order.").click()
    page.get_by_label("Query").fill('{"id": "<b>7", "parcels": 2}')
    choose(page, "large.txt", b"x" * 3000)
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("TASKLOOM_MAX_ARTIFACT_BYTES")
    choose(page, "<i>note.txt", MARKUP.encode())
    press(page, "Start")

    expect(page.locator("[data-map]")).to_contain_text("parcels: 0 of 2 done")
    expect(page.get_by_role("link", name="<i>note.txt")).to_be_visible()
    run.client.signal("parcel 0", 1)
    expect(page.locator("[data-map]")).to_contain_text("parcels: 1 of 2 done")
    run.client.signal("parcel 1", 1)

    card = page.locator("[data-signal]")
    expect(card).to_contain_text("paid:<b>7")
    card.get_by_label("Payload").fill("{oops")
    press(card, "Send the signal")
    expect(card.get_by_role("alert")).to_contain_text("JSON")
    card.get_by_label("Payload").fill('{"cents": 1234}')
    card.get_by_role("button").dblclick()
    expect(page.locator("#answer")).to_contain_text("1234")
    assert len(run.client.signals(name="paid:<b>7").items) == 1


def test_every_step_of_a_failed_workflow_opens(run, page):
    task = run.client.submit("ship", input={"id": "7", "parcels": 1})
    run.client.signal("parcel 0", 0)
    waits_for(run, task, "paid:7")
    run.client.signal("paid:7")
    task.wait()
    for each in run.client.tasks().items:
        for event in run.client.task(each.id).journal().items:
            assert page.request.get(f"/console/tasks/{each.id}?step={event.id}").ok
    page.goto(f"/console/tasks/{task.id}")
    expect(page.locator("main")).to_contain_text("parcels: 0 of 1 complete")
    expect(page.get_by_role("button", name="Fork")).to_have_count(0)
