"""A shop's real worker and Taskloom's, on the shop's broker."""

import asyncio
import gc
import json
import sys

import pytest
from celery import chord, group

from taskloom import TaskloomError
from taskloom.in_process.database import own_settings
from taskloom.testing import call, say, use
from taskloom_service.db.connect import connect
from tests.harness.broker import Broker
from tests.harness.processes import Process
from tests.harness.stack import PATIENCE_S
from tests.workers.mounting.shop_app import alarm, celery, echo, shout

MODULE = "tests.workers.mounting.shop_app"
TOKEN = "a-token-for-the-tools-only"


@pytest.fixture(scope="module")
def stack(new_stack, tmp_path_factory):
    broker = Broker(tmp_path_factory.mktemp("shop"))
    celery.conf.update(broker_url=broker.url, result_backend=broker.url)
    env = {"SHOP_URL": broker.url, "TASKLOOM_REDIS_URL": "", "CELERY_RESULT_BACKEND": broker.url}
    try:
        with new_stack(f"{MODULE}:app", **env) as stack, celery:
            command = [sys.executable, "-m", "celery", "-A", f"{MODULE}:celery", "worker"]
            command += ["--pool=threads", "--concurrency=4", "--hostname=shop", "--without-mingle"]
            stack.shop = Process(command, stack.folder / "shop.log", env=stack.env)
            try:
                stack.worker(concurrency=1)
                yield stack
            finally:
                stack.shop.kill()
    finally:
        gc.collect()  # A result that outlives its backend tries for minutes to unsubscribe.
        broker.stop()


def job(query=None, agent="lead", **fields):
    fields |= {"query": query} if query else {}
    return celery.signature("taskloom.submit", kwargs={"agent": agent, **fields})


def get(result):
    return result.get(timeout=PATIENCE_S)


def stored(stack, result):
    stack.until(lambda: stack.http.get(f"/v1/tasks/{result.id}").is_success, "it is accepted")
    return stack.client.task(result.id)


def rows(stack, statement):
    async def read():
        db = await connect(own_settings(stack.database_url))
        try:
            return [dict(row) for row in await db.fetch(statement)]
        finally:
            await db.close()

    return asyncio.run(read())


def test_get_gives_the_final_answer_and_not_before(stack):
    script = stack.model.script("hello", say("done", gate="hello"))
    result = job("hello").delay()
    script.reached(0)
    assert result.state == "PENDING"
    stack.model.open("hello")
    assert get(result) == "done"


def test_send_task_needs_no_queue(stack):
    stack.model.script("by name", say("done"))
    assert get(celery.send_task("taskloom.submit", kwargs=job("by name").kwargs)) == "done"


def test_a_typed_answer_comes_as_its_json(stack):
    stack.model.script("rate it", say('{"score": 7}'))
    assert get(job("rate it", "judge").delay()) == {"score": 7}


def test_a_job_takes_its_query_from_one_task_and_gives_its_answer_to_the_next(stack):
    stack.model.script("from before", say("the answer"))
    assert get((echo.s("from before") | job() | shout.s()).delay()) == "THE ANSWER"


def test_a_job_with_a_query_gets_the_previous_result_as_context(stack):
    stack.model.script("first", say("seventeen geese"))
    second = stack.model.script("second", say("done"))
    assert get((job("first") | job("second")).delay()) == "done"
    assert "seventeen geese" in second.seen()


def test_a_tool_job_takes_the_previous_result_as_its_arguments(stack):
    work = echo.s({"day": "2027-01-01"}) | job(tool="weekday")
    assert get(work.delay())["name"] == "Friday"


def test_a_link_gets_the_answer_once(stack):
    stack.model.script("linked", say("for the link"))
    result = job("linked").apply_async(link=echo.s())
    stack.until(lambda: "echo for the link" in stack.ledger())
    stack.until(lambda: stack.client.webhooks(task_id=result.id, status="delivered").items)
    assert f"echo {result.id}" not in stack.ledger()
    [reply] = stack.client.webhooks(task_id=result.id).items
    with pytest.raises(TaskloomError, match="Celery has this result"):
        stack.client.redeliver(reply.id)


def test_a_failure_is_raised_stops_the_chain_and_calls_the_errback(stack):
    stack.model.script("doomed", say("never", fail=[400]))
    result = (job("doomed").on_error(alarm.s()) | echo.si("after doom")).delay()
    with pytest.raises(TaskloomError, match=f"{result.parent.id} is failed"):
        get(result)
    stack.until(lambda: f"alarm {result.parent.id}" in stack.ledger())
    assert "echo after doom" not in stack.ledger()


def test_an_invalid_job_raises_its_cause(stack):
    with pytest.raises(TaskloomError, match="unknown_agent"):
        get(job("hello", "nobody").delay())


def test_a_cancelled_job_raises(stack):
    result = job("later", run_at="2999-01-01T00:00:00Z").delay()
    stored(stack, result).cancel()
    with pytest.raises(TaskloomError, match="is cancelled"):
        get(result)


def test_the_shops_revoke_cancels_the_job(stack):
    result = job("later", run_at="2999-01-01T00:00:00Z").delay()
    task = stored(stack, result)
    result.revoke()
    assert stack.reaches(task, "cancelled").finish_reason == "cancelled"


def test_jobs_fit_into_groups_and_chords_on_a_worker_with_one_slot(stack):
    for word in "abc":
        stack.model.script(f"say {word}", say(word))
    header = [job("say a"), echo.s("plain"), job("say b") | shout.s(), job("say c")]
    assert get(chord(header, echo.s(), app=celery).delay()) == ["a", "plain", "B", "c"]
    both = group(job("say a"), job("say b"), app=celery).delay()
    assert [get(result) for result in both.results] == ["a", "b"]


def test_a_job_can_be_the_body_of_a_chord(stack):
    stack.model.script("[1,2]", say("three"))
    assert get(chord([echo.s(1), echo.s(2)], job(), app=celery).delay()) == "three"


def test_a_failed_job_fails_its_chord(stack):
    result = chord([job("hello", "nobody"), echo.s(1)], echo.s(), app=celery).delay()
    with pytest.raises(Exception, match="unknown_agent"):
        get(result)


def test_no_tool_context_is_readable_in_the_outbox_or_the_backend(stack):
    stack.model.script("holds a secret", say("done", gate="secret"))
    secret = {"tool_context": {"token": TOKEN}}
    last = job(tool="send_notice", args={"text": "secret"}, **secret)
    result = (job("holds a secret", **secret) | last).delay()
    stored(stack, result.parent)
    assert TOKEN not in str(rows(stack, "SELECT * FROM webhooks"))
    stack.model.open("secret")
    assert get(result) == len(TOKEN)
    assert TOKEN not in str([celery.backend.get_task_meta(r.id) for r in (result, result.parent)])


def test_a_celery_task_is_a_tool_that_the_shops_worker_runs(stack):
    task, script = stack.submit("day", call(use("weekday", day="2027-01-01")), say("done"))
    stack.answer(task)
    seen = json.loads(script.requests[-1]["messages"][-1]["content"])
    assert seen == {"name": "Friday", "ran_on": "celery@shop"}


def test_a_celery_tasks_exception_goes_to_the_model(stack):
    task, script = stack.submit("stock", call(use("broken")), say("done"))
    stack.answer(task)
    assert "ValueError: out of stock" in script.seen()


def test_a_retry_sends_a_failed_task_again_under_its_id(stack, tmp_path):
    task = stack.client.submit("lead", tool="flaky", args={"marker": str(tmp_path / "tried")})
    assert task.result(PATIENCE_S).output == "now"
    first, second = (entry for entry in stack.ledger() if entry.startswith("flaky"))
    assert first == second


def test_a_task_that_keeps_no_result_is_only_sent(stack):
    task = stack.client.submit("lead", tool="notify", args={"text": "unheeded"})
    assert list(task.result(PATIENCE_S).output) == ["sent"]
    stack.until(lambda: "notify unheeded" in stack.ledger())


def test_a_shared_task_that_a_tool_sends_reaches_the_shops_worker(stack):
    stack.client.submit("lead", tool="send_notice", args={"text": "shared"})
    stack.until(lambda: "notify shared" in stack.ledger())


def test_a_chain_outlives_a_killed_worker_and_its_celery_tool_runs_once(stack, tmp_path):
    release = tmp_path / "release"
    script = stack.model.script("crash", call(use("slow", until_file=str(release))), say("back"))
    receipts = len(celery.backend.client.keys("celery-task-meta-*"))
    result = (job("crash") | shout.s()).delay()
    stack.until(lambda: f"slow {release}" in stack.ledger())
    stack.until(lambda: len(celery.backend.client.keys("celery-task-meta-*")) > receipts)
    stack.workers[-1].kill()
    stack.worker(concurrency=1)
    stack.until(lambda: stack.client.task(result.parent.id).get().attempt == 2)
    release.touch()
    assert get(result) == "BACK"
    assert (stack.ledger().count(f"slow {release}"), script.steps) == (1, [0, 1])


def test_the_shops_worker_keeps_to_its_own_queue(stack):
    stack.model.script("undisturbed", say("done"))
    get((echo.s("undisturbed") | job()).delay())
    inspect = celery.control.inspect(["celery@shop"], timeout=PATIENCE_S)
    assert [queue["name"] for queue in inspect.active_queues()["celery@shop"]] == ["work"]
    assert "unregistered task" not in stack.shop.output()


def test_a_workflow_takes_the_previous_result_as_its_input(stack):
    chain = echo.s({"score": 1}) | job(agent="better") | job(agent="better") | echo.s()
    assert get(chain.delay()) == {"score": 3}
