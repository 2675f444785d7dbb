import socket
import sys
import threading

import pytest
import redis
from kombu import Connection

from taskloom.embedded.broker import Broker
from taskloom.testing import until
from taskloom_contract.errors import ConfigError


@pytest.fixture
def broker():
    with Broker() as running:
        yield running


@pytest.fixture(params=[2, 3], ids=["resp2", "resp3"])
def client(broker, request):
    with redis.Redis.from_url(broker.url, protocol=request.param) as connected:
        yield connected


def test_replies_keep_their_types(client):
    blob = bytes(range(256)) * 4000
    client.set("blob", blob)
    client.zadd("scores", {"a": 1.5})
    client.hset("map", "k", "v")
    assert client.get("blob") == blob
    assert client.get("missing") is None
    assert client.zscore("scores", "a") == 1.5
    assert client.hgetall("map") == {b"k": b"v"}
    assert client.pipeline().incr("n").incr("n").execute() == [1, 2]


def test_an_error_leaves_the_connection_usable(client):
    client.set("text", "a")
    with pytest.raises(redis.ResponseError, match="WRONGTYPE"):
        client.lpush("text", "b")
    assert client.get("text") == b"a"


def test_scripts_run_since_celery_needs_them(client):
    assert client.register_script("return redis.call('incrby', KEYS[1], 5)")(keys=["n"]) == 5


def test_a_subscriber_gets_what_is_published(client):
    with client.pubsub() as subscription:
        subscription.psubscribe("task.*")
        assert subscription.get_message(timeout=30)["type"] == "psubscribe"
        assert client.publish("task.1", "line\r\nbreak") == 1
        assert subscription.get_message(timeout=30)["data"] == b"line\r\nbreak"


def test_a_blocked_pop_is_woken_by_a_push(client):
    got = []
    waiter = threading.Thread(target=lambda: got.extend(client.brpop("queue", 4)))
    waiter.start()
    client.lpush("queue", "job")
    waiter.join()
    assert got == [b"queue", b"job"]


def test_a_client_that_hung_up_swallows_no_message(broker, client):
    with socket.create_connection(("127.0.0.1", broker.port)) as doomed:
        doomed.sendall(b"*1\r\n$4\r\nPING\r\n*3\r\n$5\r\nBRPOP\r\n$1\r\nq\r\n$1\r\n0\r\n")
        assert doomed.recv(100) == b"+PONG\r\n"
        doomed.shutdown(socket.SHUT_WR)
        assert doomed.recv(100) == b""
    client.lpush("q", "job")
    assert client.ping()
    assert client.rpop("q") == b"job"


def test_an_http_request_runs_no_command(broker, client):
    with socket.create_connection(("127.0.0.1", broker.port)) as browser:
        browser.sendall(b"POST / HTTP/1.1\r\n\r\n*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$1\r\nv\r\n")
        assert browser.recv(100) == b""
    assert client.get("k") is None


def test_celerys_transport_carries_a_message(broker):
    with Connection(broker.url) as connection, connection.SimpleQueue("jobs") as queue:
        queue.put({"id": 7})
        assert queue.get(timeout=30).payload == {"id": 7}


def test_an_idle_broker_sleeps_with_no_timer(broker, client):
    client.ping()

    def sleeps_until_spoken_to():
        frame = sys._current_frames()[broker._thread.ident]
        return frame.f_code.co_name == "select" and frame.f_locals["timeout"] in (None, -1)

    assert until(sleeps_until_spoken_to, "the broker sleeps")


def test_a_restarted_broker_takes_its_port_again_and_is_empty():
    with Broker() as first, redis.Redis.from_url(first.url) as before:
        before.set("k", "v")
    with Broker(first.port) as second, redis.Redis.from_url(second.url) as after:
        assert after.get("k") is None


def test_a_busy_port_is_named(broker):
    with (
        pytest.raises(ConfigError, match=f"port {broker.port}.*already in use"),
        Broker(broker.port),
    ):
        pass
