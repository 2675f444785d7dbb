import json
from functools import partial

import pytest

from taskloom import LLM, Budget, Prices
from taskloom.testing import call, raw, say, use
from taskloom.testing.waiting import reaches
from tests.harness.agents import journal, start

ENDLESS = call(use("lookup", key="a"))
AT_ONCE = {"Retry-After": "0.01"}


def unusable(content, finish_reason):
    message = {"role": "assistant", "content": content}
    choices = [{"index": 0, "message": message, "finish_reason": finish_reason}]
    usage = {"prompt_tokens": 100, "completion_tokens": 1}
    return raw(json.dumps({"choices": choices, "usage": usage}))


def test_max_iters_allows_exactly_that_many_turns_and_a_retry_may_raise_it(loom):
    run = start(loom, budget=Budget(max_iters=4))
    script = run.model.script("q", call(use("lookup", key="a"), times=5), say("done"))
    task = run.client.submit("a", "q")
    spent = task.wait()
    assert spent.finish_reason == "budget_exhausted" and "`max_iters`" in spent.error.message
    assert script.steps == [0, 1, 2, 3]
    task.retry(budget=Budget(max_iters=6))
    assert task.result().answer == "done" and script.steps == [0, 1, 2, 3, 4, 5]


def test_a_budget_that_is_raised_while_the_task_runs_holds(loom):
    run = start(loom, budget=Budget(max_iters=1))
    script = run.model.script("q", call(use("lookup", key="a"), gate="go"), say("done"))
    task = run.client.submit("a", "q")
    script.reached(0)
    task.change(budget=Budget(max_iters=2))
    run.model.open("go")
    assert task.result().answer == "done"


@pytest.mark.parametrize(("name", "amount"), [("token_budget", 10), ("cost_usd", 0.00001)])
def test_a_spent_budget_ends_the_task_and_is_named(loom, name, amount):
    run = start(loom, llm=LLM("any", prices=Prices(input=1, output=1)))
    script = run.model.script("q", ENDLESS)
    task = run.client.submit("a", "q", budget=Budget(**{name: amount})).wait()
    assert task.finish_reason == "budget_exhausted" and f"`{name}`" in task.error.message
    assert script.steps == [0]


def test_a_cost_budget_on_a_model_without_prices_fails_clearly(loom):
    run = start(loom, budget=Budget(cost_usd=1))
    run.model.script("q", ENDLESS)
    task = run.client.submit("a", "q").wait()
    assert task.error.code == "unpriced_model" and "prices=" in task.error.message
    assert task.usage.input_tokens > 0


def test_a_passing_failure_is_tried_again_within_one_turn(loom):
    run = start(loom)
    run.model.script("q", say("done", fail=[503, 429], headers=AT_ONCE))
    task = run.client.submit("a", "q")
    assert (task.wait().attempt, task.get().usage.turns) == (1, 1)
    assert [d["error_class"] for d in journal(task, "model.failed")] == ["provider", "rate_limited"]
    assert journal(task, "model.replied")[0]["retries"] == 2


def test_a_permanent_failure_ends_the_task_at_once_in_the_providers_words(loom):
    run = start(loom, llm=LLM("any", fallbacks=["spare"]))
    script = run.model.script("q", say("never", fail=[401] * 9))
    error = run.client.submit("a", "q").wait().error
    assert error.code == "refused_key" and "scripted failure" in error.message
    assert script.steps == [0]


def test_fallbacks_follow_the_retries_and_a_broken_one_is_passed_over(loom):
    run = start(loom, llm=LLM("any", max_retries=1, fallbacks=["broken", "spare"]))
    script = run.model.script("q", say("done", fail=[503, 503, 401], headers=AT_ONCE))
    task = run.client.submit("a", "q")
    assert task.result().answer == "done"
    assert [request["model"] for request in script.requests] == ["any", "any", "broken", "spare"]
    assert journal(task, "model.replied")[0]["model"] == "spare"


def test_a_long_retry_after_is_waited_out_off_the_worker_with_no_second_request(loom):
    run = start(loom)
    script = run.model.script("q", say("done", fail=[429], headers={"Retry-After": "300"}))
    task = run.client.submit("a", "q")
    reaches(task, "waiting")
    assert script.steps == [0] and journal(task, "model.waiting")[0]["seconds"] == 300


def test_an_outage_is_waited_out_for_outage_s_and_a_retry_waits_anew(loom):
    run = start(loom, llm=LLM("any", max_retries=0, outage_s=0.025))
    script = run.model.script("q", say("done", fail=[503] * 4, headers=AT_ONCE))
    task = run.client.submit("a", "q")
    error = task.wait().error
    assert "scripted failure" in error.message and "outage_s" in error.message
    assert len(script.steps) == 3
    task.retry()
    assert task.result().answer == "done"


@pytest.mark.parametrize(
    ("reply", "code", "requests"),
    [(unusable("", "stop"), "empty", 2), (unusable("The ans", "length"), "truncated", 1)],
)
def test_an_empty_or_cut_off_reply_is_paid_for_but_is_no_answer(loom, reply, code, requests):
    run = start(loom, llm=LLM("any", stream=False, max_retries=1))
    run.model.script("q", reply)
    task = run.client.submit("a", "q").wait()
    assert (task.error.code, task.usage.input_tokens) == (code, 100 * requests)


def test_a_pause_takes_effect_between_two_tries(loom):
    run = start(partial(loom, lease_s=1), llm=LLM("any", max_retries=20))
    script = run.model.script("q", say("done", fail=[503] * 21, headers={"Retry-After": "0.5"}))
    task = run.client.submit("a", "q")
    script.reached(0)
    task.pause()
    reaches(task, "paused")
    assert len(script.steps) < 21


def test_a_429_holds_back_the_other_tasks_of_that_model(loom):
    run = start(loom)
    run.model.script("first", say("done", fail=[429], headers={"Retry-After": "300"}))
    second = run.model.script("second", say("done"))
    reaches(run.client.submit("a", "first"), "waiting")
    reaches(run.client.submit("a", "second"), "waiting")
    assert second.steps == []


@pytest.mark.parametrize("rate", ["requests_per_minute", "tokens_per_minute"])
def test_a_model_whose_rate_is_spent_gives_way_to_its_fallback(loom, rate):
    run = start(loom, llm=LLM("any", fallbacks=["spare"], **{rate: 1}))
    script = run.model.script("q", call(use("lookup", key="a"), times=2), say("done"))
    assert run.client.submit("a", "q").result().answer == "done"
    assert script.requests[-1]["model"] == "spare"
