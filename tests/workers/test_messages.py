"""What comes through the broker: jobs from plain Celery, duplicates and rubbish."""

import json
import time

import pytest
from celery import Celery

from taskloom.in_process.database import own_settings
from taskloom.testing import call, say, use
from taskloom_workers.celery.broker import create_celery
from tests.harness.stack import LEASE_S


@pytest.fixture(scope="module")
def stack(new_stack):
    with new_stack(NEWER_RELEASE="yes") as stack:
        stack.worker(NEWER_RELEASE="")
        yield stack


@pytest.fixture(scope="module")
def celery(stack):
    with Celery(broker=stack.broker.url, set_as_current=False) as celery:
        yield celery


@pytest.fixture
def send(stack, celery):
    def send(task_id=None, **job):
        sent = celery.send_task("taskloom.submit", kwargs=job, queue="taskloom", task_id=task_id)
        stack.until(lambda: stack.http.get(f"/v1/tasks/{sent.id}").is_success, "it is accepted")
        return stack.client.task(sent.id)

    return send


def test_a_job_sent_with_plain_celery_runs_under_its_celery_id(stack, send):
    stack.model.script("hello", say("done"))
    task = send(agent="lead", query="hello", session_id="s", priority=3, tier="flex")
    assert stack.answer(task) == "done"
    assert (task.get().session_id, task.get().priority, task.get().tier) == ("s", 3, "flex")


def test_a_job_that_is_delivered_twice_runs_once(stack, send):
    script = stack.model.script("twice", say("done"))
    stack.model.script("later", say("done"))
    task = send(agent="lead", query="twice")
    stack.answer(task)
    send(task.id, agent="lead", query="twice")
    stack.answer(send(agent="lead", query="later"))
    assert (script.steps, task.get().status) == ([0], "complete")


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        ({"agent": "leed", "query": "hello"}, "leed"),
        ({"agent": "lead"}, "query"),
        ({"agent": "lead", "query": "hello", "priorty": 1}, "priorty"),
        ({"agent": ["lead"], "query": {"a": "\x00"}, "session_id": "\x00"}, "agent"),
        ({}, "agent"),
    ],
)
def test_an_invalid_job_is_stored_as_failed_with_its_cause(stack, send, job, cause):
    assert cause in stack.reaches(send(**job), "failed").error.message


WITHOUT_AN_ID = {
    "body": "[[], {}, {}]",
    "content-type": "application/json",
    "content-encoding": "utf-8",
    "headers": {"task": "taskloom.submit"},
    "properties": {"delivery_tag": "t", "delivery_info": {"exchange": "", "routing_key": "x"}},
}


@pytest.mark.parametrize(
    "rubbish",
    [b"not JSON", b"\xff\xfe", b"{}", b"[1]", pytest.param(json.dumps(WITHOUT_AN_ID), id="no id")],
)
def test_a_message_that_is_not_celerys_strands_no_task(stack, send, rubbish):
    stack.model.script("hello", say("done"))
    for queue in ("taskloom", "taskloom.default"):
        stack.broker.redis.lpush(queue, rubbish)
    assert stack.answer(send(agent="lead", query="hello")) == "done"
    stack.until(lambda: not stack.broker.redis.exists("taskloom.unacked"), "none is left over")


def test_a_message_for_no_known_task_strands_no_task(stack, celery, send):
    stack.model.script("hello", say("done"))
    celery.send_task("no.such.task", queue="taskloom")
    celery.send_task("taskloom.submit", args=[1, 2], queue="taskloom")
    celery.send_task("taskloom.run", args=["no-such-task"], queue="taskloom.default")
    celery.send_task("taskloom.run", kwargs={"what": "ever"}, queue="taskloom.default")
    assert stack.answer(send(agent="lead", query="hello")) == "done"


def test_an_agent_that_the_worker_does_not_know_strands_no_other(stack):
    unknown, _ = stack.submit("too new", say("done"), agent="newcomer")
    known, _ = stack.submit("familiar", say("done"))
    assert stack.answer(known) == "done"
    assert stack.reaches(unknown, "failed").error.code == "unknown_agent"


def test_a_job_that_a_dead_worker_had_taken_comes_back_after_the_visibility_timeout(stack):
    script = stack.model.script("orphaned", say("done"))
    settings = own_settings(stack.database_url, redis_url=stack.broker.url, lease_s=LEASE_S)
    with create_celery(settings) as own, own.connection_for_read() as connection:
        # A queue that no worker reads, from which the message returns to the one in its envelope.
        job = {"agent": "lead", "query": "orphaned"}
        own.send_task("taskloom.submit", kwargs=job, queue="aside")
        channel = connection.default_channel
        message = channel.basic_get("aside", no_ack=True)
        message.delivery_info["routing_key"] = "taskloom"
        channel.qos.append(message, message.delivery_tag)
        began = time.monotonic()
        script.reached(0)
        assert channel.visibility_timeout - 1 < time.monotonic() - began < 30


def test_a_task_that_outlasts_the_visibility_timeout_runs_once(stack, celery):
    settings = own_settings(stack.database_url, redis_url=stack.broker.url, lease_s=LEASE_S)
    options = create_celery(settings).conf.broker_transport_options
    seconds = 1.5 * options["visibility_timeout"] + 1  # Workers look twice in each timeout.
    task, script = stack.submit("long", call(use("nap", seconds=seconds)), say("done"))
    stack.until(stack.ledger)
    # Should a broker deliver it again all the same, the second message loses.
    ids = {"task_id": task.id, "tenant_id": "default", "session_id": task.get().session_id}
    celery.send_task("taskloom.run", kwargs=ids, queue="taskloom.default")
    assert stack.answer(task) == "done"
    assert (script.steps, stack.ledger(), task.get().attempt) == ([0, 1], ["nap"], 1)
