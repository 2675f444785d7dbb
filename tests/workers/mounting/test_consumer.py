import pytest
from celery import Celery

from taskloom import Agent, App
from taskloom_workers.mounting.consumer import MountedBrokerConsumer
from tests.harness.broker import Broker


@pytest.fixture
def shop():
    with Celery(broker="memory://", set_as_current=False) as celery:
        yield App(agents=[Agent("a", llm="any")], celery=celery).celery
        with celery.connection_for_write() as connection:
            connection.default_channel.queue_purge("taskloom")


def take_one(shop, task_id):
    stored = []
    MountedBrokerConsumer(shop, stored.append, lambda: bool(stored)).run()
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

    MountedBrokerConsumer(shop, closed, lambda: bool(tried)).run()
    take_one(shop, sent.id)
