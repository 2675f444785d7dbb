import json

from taskloom.in_process.database import own_settings
from taskloom.testing import until
from taskloom_service.scheduling.admission import Admitted
from taskloom_workers.celery import publisher
from taskloom_workers.celery.broker import create_celery
from tests.harness.broker import Broker
from tests.harness.proxy import Proxy


def admitted(number):
    ids = {"task_id": f"t{number}", "tenant_id": "default", "session_id": "s"}
    return Admitted(**ids, agent="a", tool=None, queue="default", number=1)


def test_only_the_latest_runs_wait_for_a_redis_that_is_held_up(tmp_path, last_of_all, monkeypatch):
    monkeypatch.setattr(publisher, "MAX_UNSENT", 3)
    last_of_all.callback((broker := Broker(tmp_path)).stop)
    proxy = last_of_all.enter_context(Proxy(broker.port))
    settings = own_settings("sqlite:///unused.db", redis_url=proxy.in_url(broker.url))
    publish = publisher.Publisher(create_celery(settings))
    last_of_all.callback(publish.close)
    proxy.black_hole()
    publish([admitted(0)])
    until(lambda: proxy.connections, "the first is on its way")
    for number in range(1, 10):
        publish([admitted(number)])
    proxy.restore()
    until(lambda: broker.redis.llen("taskloom.default") == 4, "they are sent")
    sent = [json.loads(m)["headers"]["id"] for m in broker.redis.lrange("taskloom.default", 0, -1)]
    assert sent == ["t9~1", "t8~1", "t7~1", "t0~1"]
