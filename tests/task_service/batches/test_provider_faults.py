"""The provider's batch routes fail, forget, or are over quota."""

import anthropic
import openai
import pytest

from taskloom import LLM, Agent, App
from taskloom.testing import ScriptedModel, say, until
from taskloom_planner.messages import Message
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.apis import APIS
from taskloom_planner.providers.batches.interface import BatchError, Line
from taskloom_planner.providers.batches.pools import Accounts, Pool
from taskloom_planner.providers.batches.requests import Requests
from taskloom_planner.providers.client import ModelClient, ModelRequest
from taskloom_planner.providers.failures import ErrorBody
from taskloom_service.batches import poller
from tests.harness.agents import journal
from tests.harness.sql import sql
from tests.task_service.batches.tiers import BATCH_APIS, QUEUED, app_on, ways


@pytest.fixture
def intercept(monkeypatch):
    """Calls `change(forward)` in place of the first requests with this method and end of path."""

    def intercept(method, end, change, times=1):
        real, left = Requests.json, [times]

        async def json(self, how, path, *body):
            if how == method and end in path.rpartition("/")[2] and left[0]:
                left[0] -= 1
                return await change(lambda: real(self, how, path, *body))
            return await real(self, how, path, *body)

        monkeypatch.setattr(Requests, "json", json)

    return intercept


def refuse(status, message="No."):
    async def refuse(_):
        raise BatchError(ErrorBody(status, message))

    return refuse


def is_tidy(run):
    until(lambda: not sql(run, "SELECT id FROM model_batches"), "the batches are over")
    return not run.model.stored


@pytest.mark.parametrize("api", BATCH_APIS)
@pytest.mark.parametrize("arrives", [True, False])
def test_a_batch_whose_order_gets_no_answer_is_paid_for_once(loom, intercept, api, arrives):
    async def lose(forward):
        if arrives:
            await forward()
        raise BatchError(ErrorBody(0, "Connection reset."))

    intercept("POST", "batches", lose)
    run = loom(app_on(api=api), lease_s=0.5)
    run.model.default(say("done"))
    assert run.client.submit("a", "job").result().answer == "done"
    assert run.model.batches == [1] and is_tidy(run)


@pytest.mark.parametrize(
    ("status", "code"), [(401, "refused_key"), (404, "unsupported_tier"), (503, "provider")]
)
def test_a_batch_that_cannot_be_sent_fails_its_calls_with_the_cause(loom, intercept, status, code):
    intercept("POST", "batches", refuse(status), times=99)
    run = loom(app_on(max_retries=0, outage_s=0), lease_s=0.5)
    assert run.client.submit("a", "job").wait().error.code == code and is_tidy(run)


def test_a_job_goes_on_directly_at_a_server_without_batches(loom, intercept):
    intercept("POST", "files", refuse(404), times=99)
    run = loom(app_on("standard"))
    script = run.model.default(say("done"))
    assert run.client.submit("a", "job", tier="batch").result() and ways(script) == ["direct"]


@pytest.mark.parametrize(("tier", "api"), QUEUED)
@pytest.mark.parametrize(("status", "requests"), [(500, 1), (401, 1), (404, 2)])
def test_only_a_batch_that_the_provider_has_lost_is_sent_again(
    loom, intercept, tier, api, status, requests
):
    intercept("GET", "_", refuse(status))
    run = loom(app_on(tier, api))
    run.model.default(say("done", delay=0.01))
    assert run.client.submit("a", "job").result().answer == "done" and run.model.calls == requests


def unstarted(**error):
    return {"status": "failed", "errors": {"data": [error]}}


def full_queue(tokens):
    message = f"Enqueued token limit reached. Limit: {tokens:,} enqueued tokens."
    return unstarted(code="token_limit_exceeded", message=message)


def submit_together(loom, jobs, api="responses", query="job"):
    settings = {"batch_wait_s": 1, "max_retries": 0, "outage_s": 0}
    run = loom(app_on(api=api, agent={"background_tasks": None}, **settings))
    run.model.default(say("done"))
    return run, [run.client.submit("a", query) for _ in range(jobs)]


def turn_down(intercept, answer, times):
    async def change(forward):
        return await forward() | answer

    intercept("POST", "batches", change, times)


@pytest.mark.parametrize(
    ("answer", "sizes"),
    [
        (full_queue(30_000), [4, 2, 2]),
        (full_queue(2_000_000), [4, 4]),
        (unstarted(code="request_limit_exceeded", message="Enqueued request limit"), [4, 4]),
        (unstarted(code="invalid_json_line", line=2, message="Not JSON."), [4, 2, 2]),
    ],
)
def test_a_batch_that_is_turned_down_is_halved_or_waits(loom, intercept, answer, sizes):
    turn_down(intercept, answer, times=1)
    run, tasks = submit_together(loom, 4, query="x" * 40_000)
    assert all(task.result().answer == "done" for task in tasks) and run.model.batches == sizes


def test_a_single_call_waits_for_a_queue_that_others_have_filled(loom, intercept):
    turn_down(intercept, full_queue(2_000_000), times=4)
    assert submit_together(loom, 1)[1][0].result().answer == "done"


@pytest.mark.parametrize(
    ("answer", "jobs"),
    [
        (full_queue(2), 1),
        (unstarted(code="invalid_json_line", line=1, message="Not JSON."), 1),
        (unstarted(code="model_not_found", line=1, param="body.model", message="Unknown."), 3),
    ],
)
def test_a_batch_that_can_never_pass_fails_its_calls(loom, intercept, answer, jobs):
    turn_down(intercept, answer, times=99)
    run, tasks = submit_together(loom, jobs)
    said = answer["errors"]["data"][0]["message"].rstrip(".")
    assert all(said in task.wait().error.message for task in tasks) and run.model.batches == [jobs]


@pytest.mark.parametrize(
    ("status", "message", "times", "sizes"),
    [
        (413, "Too large.", 1, [1, 1]),
        (400, "requests.1.params: Invalid.", 1, [1, 1]),
        (429, "Too many batch requests in the queue.", 5, [2]),
    ],
)
def test_an_order_that_is_refused_for_now_is_halved_or_waits(
    loom, intercept, status, message, times, sizes
):
    intercept("POST", "batches", refuse(status, message), times)
    run, tasks = submit_together(loom, 2, "messages")
    assert all(task.result().answer == "done" for task in tasks) and run.model.batches == sizes


def test_an_account_without_credit_does_not_wait_as_for_a_full_queue(loom, intercept):
    intercept("POST", "batches", refuse(429, "insufficient_quota"), times=99)
    assert "Add credit" in submit_together(loom, 1)[1][0].wait().error.message


@pytest.mark.parametrize("status", [429, 502])
def test_an_order_that_has_failed_does_not_wait_for_our_other_batches(loom, intercept, status):
    llms = {name: LLM(name, api="messages", tier="batch", poll_s=0.05) for name in "ab"}
    run = loom(App(agents=[Agent(name, llm=llm) for name, llm in llms.items()]), lease_s=0.5)
    slow = run.model.script("slow", say("late", gate="never"))
    run.model.script("quick", say("done"))
    run.client.submit("a", "slow")
    slow.reached(0)
    until(lambda: sql(run, "SELECT 1 FROM model_batches WHERE remote_id IS NOT NULL"), "it is sent")
    intercept("POST", "batches", refuse(status))
    assert run.client.submit("b", "quick").result().answer == "done"


def test_a_background_request_is_sent_once_for_each_try(loom, intercept):
    async def lose(forward):
        await forward()
        raise BatchError(ErrorBody(502, "Bad gateway."))

    intercept("POST", "responses", lose, times=99)
    run = loom(app_on("background", max_retries=1, outage_s=0))
    run.model.default(say("done"))
    assert run.client.submit("a", "job").wait().status == "failed" and run.model.calls == 2


@pytest.mark.parametrize(("old", "new"), [("/v1", "/old/v1"), ('"key_hash":"', '"key_hash":"old')])
def test_an_unsent_call_whose_address_or_key_is_gone_is_queued_again(loom, monkeypatch, old, new):
    monkeypatch.setattr(poller, "ORPHANED_AFTER_S", 0)
    run = loom(app_on(batch_wait_s=1))
    run.model.default(say("done"))
    task = run.client.submit("a", "job")
    run.reaches(task, "waiting")
    sql(run, f"UPDATE queued_model_calls SET pool = replace(pool, '{old}', '{new}')")
    assert task.result().answer == "done" and run.model.batches == [1]
    assert len(journal(task, "model.queued")) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sdk", "differing"),
    [
        (anthropic.AsyncAnthropic, lambda name: {"auth_token": name}),
        (openai.AsyncOpenAI, lambda name: {"api_key": "k", "project": name}),
        (openai.AsyncOpenAI, lambda name: {"api_key": "k", "default_headers": {"Team": name}}),
    ],
)
def test_clients_with_other_credentials_share_no_batch(sdk, differing):
    with ScriptedModel() as model:
        llms = [
            LLM("m", tier="batch", client=sdk(base_url=model.url, **differing(n))) for n in "aab"
        ]
        first, same, other = (pool_and_body(ModelClient(), llm)[0] for llm in llms)
    assert first == same != other


async def test_calls_with_other_keys_share_no_batch_and_a_new_key_may_fetch_an_old_one():
    client = ModelClient()
    old, new, other = (
        LLM(model, base_url="http://127.0.0.1:1/v1", api_key=key)
        for model, key in (("a", "old-key"), ("a", "new-key"), ("b", "other-key"))
    )
    pool, second = (pool_and_body(client, llm)[0] for llm in (old, new))
    assert pool != second and "old-key" not in pool.model_dump_json()
    assert Accounts(client, [new, old]).of(pool).has_its_key
    assert not Accounts(client, [new]).of(pool).has_its_key
    assert Accounts(client, [other]).of(pool) is None


def pool_and_body(client, llm):
    route = client.route(llm)
    call = Call(llm, route.dialect(llm, llm.tier), ModelRequest([Message("user", "job")]), llm.tier)
    return Pool.of(route.endpoint, call), APIS[call.dialect.api].write(call).content


@pytest.mark.slow
@pytest.mark.parametrize(("tier", "api"), QUEUED)
async def test_queued_calls_go_through_the_sdks_own_clients(tier, api):
    with ScriptedModel() as model:
        model.default(say("done"))
        if api == "messages":
            sdk = anthropic.AsyncAnthropic(base_url=model.url.removesuffix("/v1"), api_key="k")
        else:
            sdk = openai.AsyncOpenAI(base_url=model.url, api_key="k")
        client, llm = ModelClient(), LLM("any", api=api, tier=tier, client=lambda: sdk)
        pool, body = pool_and_body(client, llm)
        batch = Accounts(client, [llm]).of(pool).batch()
        remote_id = await batch.send("name", [Line("name", body)])
        while not batch.has_ended:
            await batch.refresh(remote_id)
        [(call_id, result)] = [each async for each in batch.results("name")]
        await batch.clean_up("name", remote_id)
        await client.aclose()
        assert (call_id, result.status, model.stored) == ("name", 200, []) and "done" in str(
            result.body
        )
