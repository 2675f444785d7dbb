"""The provider's batch routes fail, forget, or are over quota."""

import anthropic
import openai
import pytest

from taskloom import LLM
from taskloom.testing import ScriptedModel, say, until
from taskloom_planner.messages import Message
from taskloom_planner.providers.api import Call
from taskloom_planner.providers.apis import APIS
from taskloom_planner.providers.batches.interface import BatchError, Line
from taskloom_planner.providers.batches.pools import Accounts, Pool
from taskloom_planner.providers.batches.requests import Requests
from taskloom_planner.providers.client import ModelClient, ModelRequest
from taskloom_planner.providers.failures import ErrorBody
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
    run = loom(app_on(api=api))
    run.model.default(say("done"))
    assert run.client.submit("a", "job").result().answer == "done"
    assert run.model.batches == [1] and is_tidy(run)


@pytest.mark.parametrize(
    ("status", "code"), [(401, "refused_key"), (404, "unsupported_tier"), (503, "provider")]
)
def test_a_batch_that_cannot_be_sent_fails_its_calls_with_the_cause(loom, intercept, status, code):
    intercept("POST", "batches", refuse(status), times=99)
    run = loom(app_on(max_retries=0, outage_s=0))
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


def test_a_batch_that_is_too_large_for_the_accounts_queue_is_halved(loom, intercept):
    async def over_quota(forward):
        batch = await forward()
        if run.model.batches[-1] <= 2:
            return batch
        return batch | {"status": "failed", "errors": {"data": [{"code": "token_limit_exceeded"}]}}

    intercept("POST", "batches", over_quota, times=99)
    run = loom(app_on(batch_wait_s=1, max_retries=0, outage_s=0))
    run.model.default(say("done"))
    tasks = [run.client.submit("a", "job") for _ in range(4)]
    assert all(task.result().answer == "done" for task in tasks) and run.model.batches == [4, 2, 2]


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
