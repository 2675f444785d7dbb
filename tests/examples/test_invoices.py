"""The invoice pipeline, on its happy path, on its others, and through a crash at every point."""

import re
from datetime import timedelta

import pytest

from examples import invoices as example
from taskloom.testing import raw, say
from tests.harness.workflows import output_of

REPORT = {"paid_cents": 1_200_000, "entry": "4711", "unread": ["blurred.txt"]}
MAILS = [
    "director: No answer in two days: Pay 12,000.00 euros?",
    "accounts: File the invoices of entry 4711.",
]


def read(request):
    if total := re.search(r"Total: (\d+)", str(request["messages"])):
        return say(f'{{"supplier": "Acme", "cents": {total[1]}}}')
    return raw('{"error": {"message": "Unreadable."}}', 400)


@pytest.fixture
def run(loom_on_each_database):
    example.payments.clear()
    example.outbox.clear()
    run = loom_on_each_database(example.app)
    run.model.default(read)
    return run


def upload(run, *totals):
    texts = {f"{n}.txt": f"Total: {total}" for n, total in enumerate(totals)} | {"blurred.txt": "?"}
    return [run.client.upload(text.encode(), name=name) for name, text in texts.items()]


def asked(run, task):
    return run.client.approvals(task_id=task.id, status="pending").items


def test_three_hundred_invoices_are_paid_once_a_manager_agrees(run):
    task = run.client.submit("invoices", input={"id": "march"}, files=upload(run, *[4000] * 300))
    run.client.signal("booked:march", {"entry": "4711"})
    run.client.approve(run.until(lambda: asked(run, task))[0].id)

    assert output_of(task) == REPORT and run.model.calls == 301
    assert example.payments == {"march": 1_200_000} and example.outbox == MAILS[1:]


def test_a_denial_pays_nothing(run):
    task = run.client.submit("invoices", input={"id": "march"}, files=upload(run, 2_000_000))
    run.client.deny(run.until(lambda: asked(run, task))[0].id)

    assert output_of(task)["paid_cents"] == 0 and not example.payments


def follow(run, task, batch):
    """As a manager who is away, a director, the bank, and an operator who checks the outbox."""
    for approval in asked(run, task):
        if approval.reason == "uncertain_effect":
            was_sent = f"{approval.args['to']}: {approval.args['text']}" in example.outbox
            (run.client.deny if was_sent else run.client.approve)(approval.id)
        elif approval.expires_at:
            run.skip(timedelta(days=2))
        else:
            run.client.approve(approval.id)
    if batch in example.payments:
        run.client.signal(f"booked:{batch}", {"entry": "4711"}, id=batch)
    if (now := task.get()).waiting_for and now.waiting_for.reason == "sleep":
        run.skip(timedelta(days=3))
    return now.ended


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_crash_at_any_point_gives_the_same_result_and_repeats_no_effect(run):
    files, nth = upload(run, 500_000, 700_000), 0
    while run.crashes == nth:
        nth += 1
        example.outbox.clear()
        run.crash_at("*", nth)
        task = run.client.submit("invoices", input={"id": str(nth)}, files=files)
        run.until(lambda: follow(run, task, str(nth)))  # noqa: B023

        assert (output_of(task), example.outbox) == (REPORT, MAILS), f"after crash {nth}"
        assert example.payments.pop(str(nth)) == 1_200_000
    assert nth > 60 and not run.client.signals(status="unclaimed").items
