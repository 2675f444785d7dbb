import asyncio
import base64
import time
from contextlib import ExitStack, aclosing
from email.utils import formatdate

import pytest
from standardwebhooks import Webhook

from taskloom import Agent, App, Client, TaskloomError, ToolContext, tool, workflow
from taskloom.in_process.database import own_settings
from taskloom.testing import call, say, use
from taskloom_service.auth.keys import create_key
from taskloom_service.outbox import deliveries, receivers, sender, webhooks
from taskloom_service.outbox.deliveries import Undelivered
from tests.harness.sql import sql
from tests.task_service.outbox.receiver import Receiver

SECRET = "whsec_" + base64.b64encode(b"k" * 32).decode()


@tool(side_effects="read")
async def ask(ctx: ToolContext) -> str:
    return str(await ctx.pause("await_input"))


@workflow
async def double(cents: int) -> int:
    return 2 * cents


APP = App(agents=[Agent("a", llm="any", tools=[ask]), double])


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ExitStack() as servers:
        yield lambda *statuses: servers.enter_context(Receiver(*statuses))


def start(loom, *receivers, **settings):
    origins = [receiver.url for receiver in receivers]
    run = loom(APP, webhook_secret=SECRET, webhook_origins=origins, **{"lease_s": 1} | settings)
    run.model.default(say("done"))
    return run


def submit(run, receiver, query="job", **fields):
    return run.client.submit("a", query, webhook_url=f"{receiver.url}/hook", **fields)


def settled(run, task, status="delivered"):
    return run.until(lambda: run.client.webhooks(task_id=task.id, status=status).items)[0]


def tried(run, task):
    def failed_once():
        return [d for d in run.client.webhooks(task_id=task.id).items if d.last_error]

    return run.until(failed_once)[0]


def events(receiver):
    return [Webhook(SECRET).verify(got.body, got.headers) for got in receiver.received]


def stored(hook):
    return receivers.Receiver(receivers.DeliveryKind.WEBHOOK, hook.url)


def test_an_ending_is_sent_signed_with_the_task_as_its_data(loom_on_each_database, receiver):
    run = start(loom_on_each_database, hook := receiver())
    task = submit(run, hook, "grüße")
    delivery = settled(run, task)
    [event] = events(hook)
    assert (event["type"], event["data"]) == ("task.complete", task.get().model_dump(mode="json"))
    assert (delivery.id, delivery.tries) == (hook.received[0].headers["webhook-id"], 1)


def test_a_workflows_ending_carries_its_output(loom, receiver):
    run = start(loom, hook := receiver())
    settled(run, run.client.submit("double", input=21, webhook_url=hook.url))
    [event] = events(hook)
    assert (event["type"], event["data"]["result"]["output"]) == ("task.complete", 42)


def test_the_commit_wakes_the_courier(loom, receiver, monkeypatch):
    monkeypatch.setattr(sender.OutboxSender, "look", lambda _: asyncio.sleep(0))
    run = start(loom, hook := receiver())
    assert settled(run, submit(run, hook)).type == "task.complete"


def test_each_ending_and_each_need_of_a_person_has_its_type(loom, receiver):
    run = start(loom, hook := receiver())
    run.model.script("fails", say("never", fail=[400]))
    run.model.script("asks", call(use("ask")))
    submit(run, hook, "fails")
    submit(run, hook, background=True, session_id="s", merge_strategy="human_gated")
    asking = submit(run, hook, "asks")
    token = run.reaches(asking, "paused").pause.resume_token
    asking.cancel()
    run.until(lambda: len(hook.received) == 5)
    data = {event["type"]: event["data"] for event in events(hook)}
    assert data.keys() == {
        "task.failed", "task.complete", "patch.held", "task.paused", "task.cancelled"
    }  # fmt: skip
    assert data["task.paused"]["pause"]["resume_token"] == token


def test_a_refused_webhook_comes_again_with_its_id_and_body(
    loom_on_each_database, receiver, monkeypatch
):
    monkeypatch.setattr(deliveries, "RETRY_AFTER_S", (0, 0))
    run = start(loom_on_each_database, hook := receiver(500, 429, 200))
    delivery = settled(run, submit(run, hook))
    assert (delivery.tries, delivery.last_error, len(events(hook))) == (3, None, 3)
    assert len({(got.headers["webhook-id"], got.body) for got in hook.received}) == 1
    assert "cookie" not in map(str.lower, hook.received[-1].headers)


def test_tries_begin_within_seconds_and_go_on_for_a_day():
    assert deliveries.RETRY_AFTER_S[0] < 5 and 0.9 * sum(deliveries.RETRY_AFTER_S) > 22 * 3600


def test_after_its_last_try_a_webhook_has_failed_until_it_is_redelivered(
    loom_on_each_database, receiver, monkeypatch
):
    monkeypatch.setattr(deliveries, "RETRY_AFTER_S", (0,))
    run = start(loom_on_each_database, hook := receiver(503, 503, 204))
    task = submit(run, hook)
    failed = settled(run, task, "failed")
    assert (failed.tries, failed.next_at, "503" in failed.last_error) == (2, None, True)
    run.client.redeliver(failed.id)
    assert (settled(run, task).id, len(hook.received)) == (failed.id, 3)


def test_gone_ends_the_tries(loom, receiver):
    run = start(loom, hook := receiver(410))
    assert settled(run, submit(run, hook), "failed").tries == 1


def test_a_redirect_is_not_followed(loom, receiver):
    run = start(loom, hook := receiver(307))
    assert "Redirects are not followed" in tried(run, submit(run, hook)).last_error
    assert {got.path for got in hook.received} == {"/hook"}


def test_a_silent_receiver_meets_the_timeout(loom, receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_S", 0.1)
    run = start(loom, hook := receiver())
    hook.open.clear()
    delivery = tried(run, submit(run, hook))
    assert delivery.status == "pending" and "did not answer" in delivery.last_error


def test_a_reply_without_end_is_not_read_to_it(loom, receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "_REPLY_BODY_S", 3600)
    run = start(loom, hook := receiver(200))
    hook.endless = True
    assert settled(run, submit(run, hook)).tries == 1


def test_a_slow_receiver_delays_neither_tasks_nor_other_receivers(loom, receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_S", 3600)
    monkeypatch.setattr(sender, "AT_ONCE_PER_RECEIVER", 2)
    run = start(loom, slow := receiver(), quick := receiver(), concurrency=1)
    slow.open.clear()
    for task in [submit(run, slow) for _ in range(5)]:
        task.result()
    run.until(lambda: len(slow.received) == 2)
    settled(run, submit(run, quick))
    assert len(slow.received) == 2
    slow.open.set()
    run.until(lambda: len(slow.received) == 5)


def test_a_claim_is_renewed_for_as_long_as_the_try_takes(loom, receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_S", 3600)
    run = start(loom, hook := receiver(), lease_s=2)
    hook.open.clear()
    task = submit(run, hook)
    run.until(lambda: hook.received)
    first_lease_end = settled(run, task, "pending").next_at.timestamp()
    run.until(lambda: sql(run, "SELECT 1 FROM webhooks WHERE now_s() > $1", first_lease_end + 0.5))
    hook.open.set()
    assert (settled(run, task).tries, len(hook.received)) == (1, 1)


def test_another_worker_sends_what_a_dead_one_held(loom_on_each_database, receiver):
    run = start(loom_on_each_database, hook := receiver())
    hook.open.clear()
    task = submit(run, hook)
    run.until(lambda: hook.received)
    run.crash()
    hook.open.set()
    assert settled(run, task).tries >= 2


def test_one_worker_at_a_time_holds_a_webhook(loom_on_each_database, receiver):
    run = start(loom_on_each_database, hook := receiver(), worker=False)
    db = run.service.store.db
    for _ in range(9):
        submit(run, hook).cancel()

    async def race():
        return await asyncio.gather(*(deliveries.claim(db, stored(hook), 3, 60) for _ in range(4)))

    claimed = [delivery for batch in run.call(race()) for delivery in batch]
    assert len(claimed) == len({delivery.id for delivery in claimed}) == 9
    sql(run, "UPDATE webhooks SET next_at = 0 WHERE id = $1", claimed[0].id)
    [heir] = run.call(deliveries.claim(db, stored(hook), 3, 60))
    run.call(deliveries.record_try(db, claimed[0], Undelivered("too late", final=True)))
    assert heir.id == claimed[0].id and not run.client.webhooks(status="failed").items


def test_an_origin_that_has_left_the_list_gets_nothing(loom, receiver):
    run = start(loom, dropped := receiver(), kept := receiver(), worker=False)
    submit(run, dropped).cancel()
    [delivery] = run.call(deliveries.claim(run.service.store.db, stored(dropped), 1, 60))

    async def post():
        settings = run.settings.model_copy(update={"webhook_origins": (kept.url,)})
        async with aclosing(webhooks.WebhookSender(settings)) as send:
            await send(delivery)

    with pytest.raises(Undelivered, match="TASKLOOM_WEBHOOK_ORIGINS"):
        run.call(post())
    assert not dropped.received


def test_a_webhook_does_not_exist_for_another_tenant(loom, receiver):
    run = start(loom, hook := receiver())
    delivery = settled(run, submit(run, hook))
    key = run.call(create_key(run.service.store, "other", ["*"], None))
    with Client(run.url, api_key=key) as other:
        assert not other.webhooks().items
        with pytest.raises(TaskloomError, match="no webhook"):
            other.redeliver(delivery.id)


@pytest.mark.parametrize("secret", ["hunter2", "whsec_c2hvcnQ=", f"{SECRET}!", SECRET[6:]])
def test_a_malformed_secret_is_refused_at_the_start_and_not_repeated(secret):
    with pytest.raises(TaskloomError, match=r"TASKLOOM_WEBHOOK_SECRET.*whsec_") as refusal:
        own_settings("sqlite:///unused.db", webhook_secret=secret)
    assert secret not in refusal.value.message


@pytest.mark.parametrize("origin", ["hooks.test", "https://*.test", "https://hooks.test/only"])
def test_an_origin_that_would_not_mean_what_it_says_is_refused_at_the_start(origin):
    with pytest.raises(TaskloomError, match="TASKLOOM_WEBHOOK_ORIGINS"):
        own_settings("sqlite:///unused.db", webhook_origins=origin)


def test_a_receivers_retry_after_is_obeyed_within_a_bound(loom, receiver, monkeypatch):
    monkeypatch.setattr(deliveries, "RETRY_AFTER_S", (600,))
    run = start(loom, hook := receiver(429))
    for hook.retry_after, expected_s in {
        "3600": 3600,
        formatdate(time.time() + 7200, usegmt=True): 7200,
        "1e999": deliveries.LONGEST_ASKED_WAIT_S,
        "1": 600,
        "nan": 600,
        "when I feel like it": 600,
    }.items():
        delivery = tried(run, submit(run, hook))
        [row] = sql(run, "SELECT next_at - now_s() AS s FROM webhooks WHERE id = $1", delivery.id)
        assert row["s"] == pytest.approx(expected_s, rel=0.15), hook.retry_after


def test_sending_again_does_not_wait_for_a_try_that_hangs(loom, receiver):
    run = start(loom, hook := receiver(), lease_s=60)
    hook.open.clear()
    task = submit(run, hook)
    run.until(lambda: hook.received)
    run.client.redeliver(run.client.webhooks().items[0].id)
    run.until(lambda: len(hook.received) == 2)
    assert run.client.webhooks().items[0].last_error is None
    hook.open.set()
    settled(run, task)
