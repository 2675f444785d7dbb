"""A worker, the API and Flower, with a bad network or a demoted master between them and Redis."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from celery import Celery

from taskloom.testing import say, until
from taskloom_workers.celery.connections import limit_waits
from taskloom_workers.celery.private_api import has_unread_bytes
from tests.harness.broker import Broker
from tests.harness.metrics import Scrape, get, status
from tests.harness.processes import free_port, require
from tests.harness.proxy import Proxy
from tests.harness.stack import PATIENCE_S


@pytest.fixture(scope="module")
def stack(new_stack, tmp_path_factory):
    require("redis-server")
    servers = [Broker(tmp_path_factory.mktemp("redis")) for _ in range(2)]
    try:
        with (
            Proxy(servers[0].port) as proxy,
            new_stack(TASKLOOM_REDIS_URL=proxy.in_url(servers[0].url)) as stack,
        ):
            probes, flower = free_port(), free_port()
            stack.proxy, stack.servers = proxy, servers
            stack.readyz = f"http://127.0.0.1:{probes}/readyz"
            stack.flower = f"http://127.0.0.1:{flower}/api/tasks"
            stack.model.default(say("done"))
            stack.worker("--metrics-port", probes)
            stack.spawn("flower", "--port", flower, FLOWER_UNAUTHENTICATED_API="true")
            stack.until(lambda: status(stack.flower) == 200, "Flower is up")
            everything_works(stack, "at first")
            yield stack
            assert stack.workers[0].alive
            assert "DeprecationWarning" not in stack.workers[0].output()
    finally:
        for server in servers:
            server.stop()


def everything_works(stack, when):
    """Each kind of connection is used: a fault in any one of them fails this."""
    [master] = [server for server in stack.servers if server.port == stack.proxy.target]
    tasks = []

    def flower_shows_a_new_task():
        """Any of them, since a task can end before its events are sent."""
        tasks.append(stack.client.submit("lead", when))
        assert stack.answer(tasks[-1]) == "done"
        shown = get(stack.flower).text
        return any(task.id in shown for task in tasks)

    stack.until(flower_shows_a_new_task, "runs are sent and taken, and Flower gets events")
    stack.until(lambda: status(stack.readyz) == 200, "the worker is ready")
    stack.until(lambda: Scrape(stack.url)("redis_up") == 1, "the API is connected")
    with Celery(broker=master.url, set_as_current=False) as celery:
        stack.until(lambda: celery.control.ping(limit=1), "the worker hears commands")
        script = stack.model.script(f"sent {when}", say("streamed", gate=when))
        job = {"agent": "lead", "query": f"sent {when}"}
        task_id = celery.send_task("taskloom.submit", kwargs=job, queue="taskloom").id
    script.reached(0, PATIENCE_S)
    stack.until(lambda: not master.redis.hlen("taskloom.unacked"), "the job is acknowledged")
    with ThreadPoolExecutor(1) as thread:
        events = thread.submit(list, stack.client.task(task_id).events())
        channel = f"taskloom:chunks:{task_id}"
        try:
            stack.until(lambda: master.redis.pubsub_channels(channel), "the API listens")
        finally:
            stack.model.open(when)
        assert "chunk" in {event.type for event in events.result(PATIENCE_S)}


def both_say_so(stack):
    stack.until(lambda: "Redis" in get(stack.readyz).text, "the worker is not ready")
    stack.until(lambda: Scrape(stack.url)("redis_up") == 0, "the API's metric shows it")


def test_connections_that_go_silent_are_replaced_and_lose_no_job(stack):
    with Celery(broker=stack.servers[0].url, set_as_current=False) as celery:
        celery.control.ping(limit=1)  # Connected, so the job meets a read that is still waiting.
        script = stack.model.script("into the silence", say("done"))
        stack.proxy.silence()
        job = {"agent": "lead", "query": "into the silence"}
        celery.send_task("taskloom.submit", kwargs=job, queue="taskloom")
    script.reached(0, PATIENCE_S)
    everything_works(stack, "after a silence")


def test_one_silent_subscription_is_replaced(stack):
    silenced = [stack.proxy.drop_reply(b"taskloom:ping", silently=True) for _ in range(2)]
    stack.until(lambda: all(each.is_set() for each in silenced), "the worker's and Flower's")
    everything_works(stack, "after a silent subscription")


def test_a_reply_that_came_before_the_silence_is_read_and_its_socket_is_then_left(tmp_path):
    """As when a frozen worker thaws."""
    require("redis-server")
    with ExitStack() as held:
        held.callback((server := Broker(tmp_path)).stop)
        proxy = held.enter_context(Proxy(server.port))
        celery = held.enter_context(Celery(broker=proxy.in_url(server.url), set_as_current=False))
        limit_waits(celery, patience_s=2)
        broker = held.enter_context(celery.connection_for_read())
        connection = broker.default_channel.client.connection_pool.get_connection()
        connection.send_command("ECHO", "in time")
        until(lambda: has_unread_bytes(connection), "the reply has come")
        proxy.silence()
        broker.transport.hang_up()
        assert connection.read_response() == b"in time"
        connection.send_command("ECHO", "afterwards")
        assert connection.read_response() == b"afterwards"


def test_a_black_hole_shows_and_then_heals(stack):
    stack.proxy.black_hole()
    during = stack.client.submit("lead", "during")
    both_say_so(stack)
    stack.proxy.silence()
    stack.proxy.restore()
    assert stack.answer(during) == "done"
    everything_works(stack, "after a black hole")


def test_a_full_redis_shows_and_work_goes_on_once_it_has_room(stack):
    redis = stack.servers[0].redis
    redis.config_set("maxmemory", 1)
    try:
        during = stack.client.submit("lead", "during")
        both_say_so(stack)
    finally:
        redis.config_set("maxmemory", 0)
    assert stack.answer(during) == "done"
    everything_works(stack, "after a full Redis")


def test_a_demoted_master_shows_and_is_left_for_the_new_one(stack):
    old, new = stack.servers
    old.redis.replicaof("127.0.0.1", new.port)
    during = stack.client.submit("lead", "during")
    both_say_so(stack)
    stack.proxy.target = new.port
    assert stack.answer(during) == "done"
    everything_works(stack, "after a failover")
