"""The System page, on real workers and a real Redis."""

import pytest
from celery import Celery
from playwright.sync_api import expect

from taskloom.testing import say

pytestmark = pytest.mark.slow


@pytest.fixture
def run(stack):
    return stack


def test_it_shows_a_cancelled_consumer_and_a_redis_that_is_down(run, page):
    run.worker()
    run.answer(run.submit("first", say("ok"))[0])
    page.goto("/console/system")
    expect(page.locator("#system .problem")).to_have_count(0)
    with Celery(broker=run.broker.url, set_as_current=False) as flower:
        [queues] = run.until(lambda: flower.control.inspect().active_queues()).values()
        for queue in queues:
            assert flower.control.cancel_consumer(queue["name"], reply=True)
    run.submit("stuck", say("ok"))
    expect(page.locator("#system")).to_contain_text(
        "No worker takes the tasks of the queue default"
    )
    expect(page.locator("#backlog td").nth(2)).to_contain_text("s")
    run.broker.stop()
    expect(page.locator("#redis")).to_be_visible()
