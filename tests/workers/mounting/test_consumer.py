import time

import pytest
from celery import Celery
from kombu.transport import virtual
from redis import Redis

from taskloom import Agent, App
from taskloom.in_process.database import own_settings
from taskloom_workers.celery.broker import ledger_options
from taskloom_workers.mounting import consumer
from taskloom_workers.mounting.calls import limit_mounted_waits
from taskloom_workers.mounting.consumer import MountedBrokerConsumer
from tests.harness.broker import Broker
from tests.harness.processes import require
from tests.harness.proxy import Proxy

SETTINGS = own_settings("sqlite:///unused.db", lease_s=1)


@pytest.fixture
def shop():
    with Celery(broker="memory://", set_as_current=False) as celery:
        yield App(agents=[Agent("a", llm="any")], celery=celery).celery
        with celery.connection_for_write() as connection:
            connection.default_channel.queue_purge("taskloom")


def take_one(shop, task_id):
    stored = []
    MountedBrokerConsumer(shop, SETTINGS, stored.append, lambda: bool(stored)).run()
    assert [request.id for request in stored] == [task_id]
    return stored[0]


def test_a_foreign_message_does_not_strand_the_job_behind_it(shop):
    shop.send_task("something.else", queue="taskloom")
    job = shop.signature("taskloom.submit", kwargs={"agent": "a"})
    request = take_one(shop, job.apply_async(("before",), link=shop.signature("after")).id)
    assert (request.args, request.kwargs) == (["before"], {"agent": "a"})
    assert [callback["task"] for callback in request.callbacks] == ["after"]


def test_rubbish_on_the_mounted_apps_redis_does_not_end_the_consumer(tmp_path, last_of_all):
    broker = Broker(tmp_path)
    last_of_all.callback(broker.stop)
    with Celery(broker=broker.url, set_as_current=False) as celery:
        App(agents=[Agent("a", llm="any")], celery=celery)
        broker.redis.lpush("taskloom", b"not JSON", b"{}")
        take_one(celery, celery.send_task("taskloom.submit").id)


def test_a_job_that_a_stopping_worker_cannot_store_is_left_for_the_next(shop):
    sent, tried = shop.send_task("taskloom.submit"), []

    def closed(request):
        tried.append(request)
        raise RuntimeError("closed")

    MountedBrokerConsumer(shop, SETTINGS, closed, lambda: bool(tried)).run()
    take_one(shop, sent.id)


@pytest.fixture
def redis_shop(tmp_path, last_of_all):
    """A shop that sends straight to Redis, the same shop as a worker reaches it, and the proxy."""
    last_of_all.callback((broker := Broker(tmp_path)).stop)
    proxy = last_of_all.enter_context(Proxy(broker.port))
    sender, reader = (
        last_of_all.enter_context(Celery(broker=url, set_as_current=False))
        for url in (broker.url, proxy.in_url(broker.url))
    )
    limit_mounted_waits(reader, 0.5)
    return App(agents=[Agent("a", llm="any")], celery=sender).celery, reader, proxy


def test_a_job_whose_message_is_lost_on_its_way_from_redis_comes_again(redis_shop):
    sender, reader, proxy = redis_shop
    sent = sender.send_task("taskloom.submit")
    lost = proxy.drop_reply(b"RPOP", silently=True)
    take_one(reader, sent.id)
    assert lost.is_set()


def test_jobs_on_redis_are_taken_by_priority_and_then_in_order(redis_shop):
    sender, reader, _ = redis_shop
    sent = [sender.send_task("taskloom.submit", priority=p).id for p in (9, 0, 3, 0)]
    stored = []
    MountedBrokerConsumer(reader, SETTINGS, stored.append, lambda: len(stored) == 4).run()
    assert [request.id for request in stored] == [sent[n] for n in (1, 3, 2, 0)]


def test_a_publish_leaves_a_demoted_master_for_the_new_one(redis_shop, tmp_path, last_of_all):
    require("redis-server")
    sender, publisher, proxy = redis_shop
    (folder := tmp_path / "heir").mkdir()
    last_of_all.callback((heir := Broker(folder)).stop)
    publisher.send_task("before")
    with Redis.from_url(sender.conf.broker_url) as old:
        old.replicaof("127.0.0.1", heir.port)
    proxy.target = heir.port
    publisher.send_task("after")
    assert heir.redis.llen("celery") == 1


def test_a_dead_workers_job_comes_again_while_other_jobs_keep_arriving(redis_shop, monkeypatch):
    sender, reader, _ = redis_shop
    options = ledger_options(SETTINGS) | {"visibility_timeout": 0.5}
    monkeypatch.setattr(consumer, "ledger_options", lambda _: options)
    sent, stored, give_up_at = sender.send_task("taskloom.submit"), [], time.monotonic() + 10
    with sender.connection_for_read(transport_options=options) as dying:
        taken = dying.default_channel.basic_get("taskloom")
        # Only Redis remembers it now, so closing gives nothing back.
        virtual.QoS.ack(dying.default_channel.qos, taken.delivery_tag)

    def store(request):
        stored.append(request.id)
        sender.send_task("taskloom.submit")

    sender.send_task("taskloom.submit")
    MountedBrokerConsumer(
        reader, SETTINGS, store, lambda: sent.id in stored or time.monotonic() > give_up_at
    ).run()
    assert sent.id in stored
