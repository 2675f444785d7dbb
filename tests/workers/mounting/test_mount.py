"""What needs no running shop."""

import ssl
from datetime import date

import pytest
from celery import Celery
from celery.app.task import Context
from pydantic import SecretStr

from taskloom import Agent, App, TaskloomError, celery_tool
from taskloom.in_process.database import own_settings
from taskloom_service.auth.vault import Vault
from taskloom_workers.celery.broker import create_celery
from taskloom_workers.celery.sharing import with_broker_of
from taskloom_workers.mounting.replies import seal_callbacks
from taskloom_workers.mounting.submissions import store_submission

AGENTS = [Agent("a", llm="any")]
UNSET = own_settings("sqlite:///unused.db")


@pytest.fixture(autouse=True)
def no_celery_variables(monkeypatch):
    for name in ("CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"):
        monkeypatch.delenv(name, raising=False)


def shop(broker="memory://", **conf):
    return Celery(broker=broker, set_as_current=False, changes=conf)


def test_the_shops_broker_and_its_options_are_used_unless_another_is_set():
    theirs = shop("redis://shop.test/1", broker_transport_options={"global_keyprefix": "x:"})
    shared = create_celery(with_broker_of(theirs, UNSET), theirs).conf
    assert shared.broker_write_url == "redis://shop.test:6379/1"
    assert shared.broker_transport_options["global_keyprefix"] == "x:"
    assert theirs.conf.broker_transport_options == {"global_keyprefix": "x:"}
    settings = own_settings("sqlite:///unused.db", redis_url="redis://own.test/0")
    apart = create_celery(with_broker_of(theirs, settings), theirs).conf
    assert apart.broker_write_url == "redis://own.test:6379/0"
    assert "global_keyprefix" not in apart.broker_transport_options


def test_the_shops_tls_options_are_kept(tmp_path):
    (authority := tmp_path / "our ca.pem").touch()
    tls = {"ssl_cert_reqs": ssl.CERT_NONE, "ssl_ca_certs": str(authority)}
    theirs = shop("redis://shop.test/1", broker_use_ssl=tls)
    ours = create_celery(with_broker_of(theirs, UNSET), theirs)
    assert ours.conf.broker_use_ssl.items() >= (tls | {"ssl_cert_reqs": "none"}).items()


def test_a_broker_that_is_not_redis_needs_a_redis_url():
    with pytest.raises(TaskloomError, match="Set TASKLOOM_REDIS_URL") as refusal:
        with_broker_of(shop("amqp://user:hunter2@rabbit.test//"), UNSET)
    assert "hunter2" not in refusal.value.message


def test_without_a_given_app_celery_is_taskloom_s_own(monkeypatch):
    monkeypatch.setenv("TASKLOOM_DATABASE_URL", "sqlite:///unused.db")
    monkeypatch.setenv("TASKLOOM_REDIS_URL", "redis://own.test/0")
    monkeypatch.setenv("CELERY_BROKER_URL", "amqp://rabbit.test//")
    celery = App(agents=AGENTS).celery
    assert celery.connection_for_write().hostname == "own.test"
    assert "taskloom.submit" in celery.tasks


def test_only_a_celery_app_can_be_mounted():
    with pytest.raises(TaskloomError, match="your `Celery` object"):
        App(agents=AGENTS, celery="shop.celery")


@pytest.mark.parametrize(
    "send",
    [
        lambda celery, job: celery.signature("taskloom.submit", kwargs=job).delay(),
        lambda celery, job: celery.send_task("taskloom.submit", kwargs=job),
    ],
    ids=["signature", "send_task"],
)
def test_a_job_is_sent_as_json_with_no_secret_in_its_headers(send):
    celery = App(agents=AGENTS, celery=shop(task_serializer="pickle")).celery
    job = {"agent": "a", "query": "q", "tool_context": {"token": "hunter2"}}
    send(celery, job)
    with celery.connection_for_read() as connection:
        message = connection.default_channel.basic_get("taskloom", no_ack=True)
    assert message.content_type == "application/json" and "hunter2" not in str(message.headers)


def test_other_tasks_keep_their_route_and_a_later_patch_of_celery_sees_every_task(monkeypatch):
    celery, queues = App(agents=AGENTS, celery=shop()).celery, {}
    monkeypatch.setattr(
        Celery, "send_task", lambda _, name, **options: queues.update({name: options.get("queue")})
    )
    celery.send_task("theirs")
    celery.send_task(name="taskloom.submit")
    assert (queues["theirs"], queues["taskloom.submit"].name) == (None, "taskloom")


def test_eager_mode_says_why_it_cannot_run_a_job():
    celery = App(agents=AGENTS, celery=shop(task_always_eager=True)).celery
    with pytest.raises(TaskloomError, match="task_always_eager"):
        celery.signature("taskloom.submit", kwargs={"agent": "a"}).delay().get()


def test_a_chained_job_fails_with_the_remedy_if_no_app_is_mounted(loom):
    run = loom(App(agents=AGENTS))
    job = {"agent": "a", "query": "q"}
    request = Context(id="chained", args=(), kwargs=job, chain=[{"task": "next"}])
    run.call(store_submission(run.service, None, request))
    assert "App(celery=...)" in run.client.task("chained").get().error.message


@pytest.mark.parametrize("key", [None, SecretStr("a key that is only for tests")])
def test_a_later_jobs_tool_context_is_kept_only_under_a_key(key):
    vault, later = Vault(key), {"task": "taskloom.submit", "kwargs": {"tool_context": {"t": "two"}}}
    request = Context(id="1", kwargs={"tool_context": {"t": "one"}}, chain=[later])
    kept = vault.decrypt(seal_callbacks(shop(), vault, request))
    assert (b'"one"' in kept, b'"two"' in kept) == (False, key is not None)


def test_nothing_is_kept_for_a_job_that_nobody_waits_for():
    assert seal_callbacks(shop(), Vault(None), Context(id="1")) is None


def test_a_tools_schema_is_the_tasks_signature():
    @shop().task(bind=True, name="billing.invoice", autoretry_for=(OSError,), shared=False)
    def invoice(self, due: date, note="none", *rest, **options):
        """Send an invoice."""

    spec = celery_tool(invoice, side_effects="external").spec
    assert (spec.name, spec.description) == ("invoice", "Send an invoice.")
    assert spec.input_schema["required"] == ["due"]
    assert spec.input_schema["properties"] == {
        "due": {"type": "string", "format": "date"},
        "note": {"default": "none"},
    }


def test_only_a_celery_task_makes_a_celery_tool():
    with pytest.raises(TaskloomError, match="no Celery task"):
        celery_tool(print, side_effects="read")
