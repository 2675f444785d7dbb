"""A shop on each kind of broker, which Taskloom reaches through a network that can go bad."""

import gc
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from celery import Celery, chord
from celery.exceptions import TaskRevokedError

from taskloom import Agent, App
from taskloom.testing import call, say, use
from tests.harness.broker import Broker
from tests.harness.metrics import Scrape, status
from tests.harness.processes import Process, free_port, require
from tests.harness.proxy import Proxy
from tests.harness.rabbitmq import RabbitMQ
from tests.harness.stack import PATIENCE_S

MODULE = "tests.workers.mounting.shop_app"


@pytest.fixture(scope="module", params=["Redis", "RabbitMQ"])
def stack(request, new_stack, tmp_path_factory):
    """`stack.celery` sends as the shop does. Only Taskloom's processes go through the proxies."""
    with ExitStack() as held:
        backend = broker = Broker(tmp_path_factory.mktemp("shop"))
        held.callback(backend.stop)
        held.callback(gc.collect)  # A result that outlives its backend tries to unsubscribe.
        if request.param == "RabbitMQ":
            broker = held.enter_context(RabbitMQ(tmp_path_factory.mktemp("rabbitmq")))
        proxies = [held.enter_context(Proxy(server.port)) for server in (broker, backend)]
        env = {
            "SHOP_URL": proxies[0].in_url(broker.url),
            "SHOP_BACKEND": proxies[1].in_url(backend.url),
            **({"TASKLOOM_REDIS_URL": ""} if request.param == "Redis" else {}),
        }
        stack = held.enter_context(new_stack(f"{MODULE}:app", **env))
        stack.proxies, stack.shop_broker, stack.backend = proxies, broker, backend
        command = [sys.executable, "-m", "celery", "-A", f"{MODULE}:celery", "worker"]
        command += ["--pool=threads", "--hostname=shop", "--without-mingle"]
        direct = stack.env | {"SHOP_URL": broker.url, "SHOP_BACKEND": backend.url}
        held.callback(Process(command, stack.folder / "shop.log", env=direct).kill)
        celery = Celery(broker=broker.url, backend=backend.url, set_as_current=False)
        celery.conf.broker_transport_options = {"global_keyprefix": "shop:"}
        celery.conf.task_default_queue = "work"
        stack.celery = held.enter_context(App(agents=[Agent("a", llm="any")], celery=celery).celery)
        stack.model.default(say("done"))
        stack.early = job(stack).apply_async(expires=0.001)  # Before any worker reads the queue.
        stack.worker("--metrics-port", port := free_port(), concurrency=1)
        stack.probes = f"http://127.0.0.1:{port}"
        stack.until(lambda: status(f"{stack.probes}/readyz") == 200, "the worker is ready")
        yield stack
        del stack.early


def job(stack, query="any", **fields):
    kwargs = {"agent": "lead", "query": query, **fields}
    return stack.celery.signature("taskloom.submit", kwargs=kwargs)


def shout(stack):
    return stack.celery.signature(f"{MODULE}.shout")


def get(result):
    return result.get(timeout=PATIENCE_S)


def stored(stack, result):
    stack.until(lambda: stack.http.get(f"/v1/tasks/{result.id}").is_success, "it is stored")
    return stack.client.task(result.id)


def writes_refused(server):
    return server.redis.info("errorstats").get("errorstat_READONLY", {}).get("count", 0)


def a_chain_with_a_tool_works(stack, query):
    script = stack.model.script(query, call(use("weekday", day="2027-01-01")), say("friday"))
    assert get((job(stack, query) | shout(stack)).delay()) == "FRIDAY"
    assert "Friday" in script.seen()


def test_chains_chords_and_tools_work(stack):
    a_chain_with_a_tool_works(stack, "at first")
    echo = stack.celery.signature(f"{MODULE}.echo")
    assert get(chord([job(stack), job(stack)], echo).delay()) == ["done", "done"]


def test_delayed_jobs_are_stored_at_once_and_hold_up_no_other(stack):
    later = [job(stack).apply_async(countdown=3600) for _ in range(40)]
    assert get(job(stack).delay()) == "done"
    tasks = [stored(stack, result).get() for result in later]
    assert {task.status for task in tasks} == {"pending"}


def test_a_job_starts_no_sooner_than_its_eta(stack):
    eta = datetime.now(UTC) + timedelta(seconds=1)
    result = job(stack).apply_async(eta=eta, expires=3600)
    assert get(result) == "done"
    assert stored(stack, result).get().started_at >= eta


def test_a_job_that_expires_anywhere_before_its_start_ends_as_revoked(stack):
    script = stack.model.script("holds the slot", say("done", gate="slot"))
    holder = job(stack, "holds the slot").apply_async(expires=3600)
    script.reached(0, PATIENCE_S)
    in_backlog = job(stack).apply_async(expires=0.5)
    before_its_eta = job(stack).apply_async(countdown=3600, expires=0.5)
    for result in (stack.early, in_backlog, before_its_eta):
        with pytest.raises(TaskRevokedError, match="expired"):
            get(result)
        assert result.state == "REVOKED"
        assert stored(stack, result).get().error.code == "job_expired"
    stack.model.open("slot")
    assert get(holder) == "done"


def test_connections_that_go_silent_are_replaced(stack):
    script = stack.model.script(
        "in flight", call(use("weekday", day="2027-01-01"), gate="silent"), say("friday")
    )
    in_flight = (job(stack, "in flight") | shout(stack)).delay()
    script.reached(0, PATIENCE_S)
    for proxy in stack.proxies:
        proxy.silence()
    stack.model.open("silent")
    assert get(in_flight) == "FRIDAY"
    assert "Friday" in script.seen()
    a_chain_with_a_tool_works(stack, "after a silence")


@pytest.mark.parametrize("stack", ["RabbitMQ"], indirect=True)
def test_a_metric_shows_a_black_hole_and_no_job_is_lost_in_it(stack):
    stack.until(lambda: Scrape(stack.probes)("mounted_broker_up") == 1, "it is connected")
    stack.proxies[0].black_hole()
    during = job(stack).delay()
    stack.until(lambda: Scrape(stack.probes)("mounted_broker_up") == 0, "the metric shows it")
    stack.proxies[0].silence()
    stack.proxies[0].restore()
    assert get(during) == "done"


@pytest.mark.parametrize("stack", ["RabbitMQ"], indirect=True)
def test_a_memory_alarm_shows_and_a_next_step_and_a_tools_task_are_sent_once(stack):
    proxy, notify = stack.proxies[0], stack.celery.signature(f"{MODULE}.notify")
    script = stack.model.script("alarm", say("the next step", gate="alarm"))
    stack.model.script("its tool", call(use("notify", text="the tool")), say("done"))
    job(stack, "alarm").apply_async(link=notify)
    script.reached(0, PATIENCE_S)
    with stack.shop_broker.memory_alarm():
        before = proxy.connections
        stack.model.open("alarm")
        with_tool = stack.client.submit("lead", "its tool")
        stack.until(lambda: proxy.connections >= before + 5, "both have outlasted a timeout")
        shown = Scrape(stack.probes)("mounted_broker_up")
    assert stack.answer(with_tool) == "done"
    a_chain_with_a_tool_works(stack, "after an alarm")
    notices = [line for line in stack.ledger() if line.startswith("notify the ")]
    assert sorted(notices) == ["notify the next step", "notify the tool"]
    assert (shown, Scrape(stack.probes)("mounted_broker_up")) == (0, 1)
    assert "mounted_app.blocked" in stack.workers[0].output()


@pytest.mark.parametrize("stack", ["RabbitMQ"], indirect=True)
def test_a_blocked_connection_that_goes_silent_is_replaced_after_the_alarm(stack):
    script = stack.model.script("blocked", say("unheard", gate="blocked"))
    result = (job(stack, "blocked") | shout(stack)).delay()
    script.reached(0, PATIENCE_S)
    with stack.shop_broker.memory_alarm():
        stack.model.open("blocked")
        stack.until(lambda: Scrape(stack.probes)("mounted_broker_up") == 0, "it is blocked")
        stack.proxies[0].silence()
    assert get(result) == "UNHEARD"
    stack.until(lambda: stack.client.webhooks(task_id=result.parent.id, status="delivered").items)


@pytest.mark.parametrize("stack", ["RabbitMQ"], indirect=True)
def test_a_reply_waits_for_a_read_only_backend_and_sends_the_next_step_once(stack, last_of_all):
    require("redis-server")
    script = stack.model.script("demoted", say("only once", gate="demoted"))
    result = job(stack, "demoted").apply_async(link=stack.celery.signature(f"{MODULE}.notify"))
    script.reached(0, PATIENCE_S)
    (folder := stack.folder / "heir").mkdir()
    last_of_all.callback((heir := Broker(folder)).stop)
    stack.backend.redis.replicaof("127.0.0.1", heir.port)
    try:
        stack.model.open("demoted")
        stack.until(lambda: writes_refused(stack.backend) >= 6, "the reply is tried again")
        stack.proxies[1].target = heir.port
        stack.until(lambda: stack.client.webhooks(task_id=result.id, status="delivered").items)
        assert heir.redis.exists(f"celery-task-meta-{result.id}")
    finally:
        stack.proxies[1].target = stack.backend.port
        stack.backend.redis.replicaof("NO", "ONE")
    stack.until(lambda: "notify only once" in stack.ledger(), "the next step has run")
    assert stack.ledger().count("notify only once") == 1


@pytest.mark.parametrize("stack", ["RabbitMQ"], indirect=True)
def test_a_blocked_publish_does_not_hold_up_a_workers_shutdown(stack):
    script = stack.model.script("stopped", say("left over", gate="stopped"))
    job(stack, "stopped").apply_async(link=shout(stack))
    script.reached(0, PATIENCE_S)
    with stack.shop_broker.memory_alarm():
        stack.model.open("stopped")
        stack.until(lambda: Scrape(stack.probes)("mounted_broker_up") == 0, "it is blocked")
        stack.workers[0].terminate()
        assert stack.workers[0].wait(10) == 0
    stack.worker("--metrics-port", stack.probes.rpartition(":")[2], concurrency=1)
    stack.until(lambda: status(f"{stack.probes}/readyz") == 200, "the next worker is ready")
