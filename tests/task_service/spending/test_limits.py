"""Neither a cap nor a budget is passed."""

import json
from unittest.mock import patch

import pytest

from taskloom import LLM, Agent, App, BackgroundTasks, Budget, Forbidden, Overloaded, Prices, Tenant
from taskloom.testing import call, raw, say, use
from taskloom_service.lifecycle import transitions
from taskloom_service.spending.sums import sum_entries
from tests.harness.sql import sql
from tests.task_service.team import client_for, priced, rows, spawn


def capped(start, agent=None, **caps):
    run = start(App(agents=[agent or priced()], tenants={"default": Tenant(**caps)}), worker=False)
    run.model.default(say("x" * 380, delay=0.05))
    return run


def at_rest(run, tasks):
    def resting():
        found = run.client.tasks(limit=500).items
        is_still = all(t.ended or t.waiting_for for t in found) and run.client.caps().is_spent
        return is_still and len(found) == tasks and found

    return run.until(resting, "the cap is spent")


@pytest.mark.parametrize("period", ["daily_usd", "monthly_usd"])
def test_tasks_wait_at_a_cap_and_go_on_in_the_next_period(start, period):
    run = capped(start, **{period: 5})
    tasks = [run.client.submit("lead", f"job {n}", idempotency_key=str(n)) for n in range(40)]
    run.start_worker()
    waiting = [task for task in at_rest(run, 40) if not task.ended]
    assert 2.5 < run.client.usage().total.cost_usd <= 5
    assert {task.waiting_for.reason for task in waiting} == {"spend_limit"}
    with pytest.raises(Overloaded, match="spending cap") as refused:
        run.until(lambda: run.client.submit("lead", "more") and False)
    assert refused.value.code == "spend_limit"
    assert run.client.submit("lead", "job 0", idempotency_key="0").id == tasks[0].id
    run.call(sum_entries(run.service.store.db))
    sql(run, "UPDATE spend_days SET day = day - 32")
    sql(run, "UPDATE spend_waits SET usd = usd * 0.999")  # As a new day does, this ends the wait.
    assert run.client.task(waiting[-1].id).wait().status == "complete"


def test_an_operator_changes_a_cap_without_a_deploy_and_a_tenant_cannot(start):
    run = capped(start, daily_usd=0.1)
    task = run.client.submit("lead", "job")
    run.start_worker()
    assert run.reaches(task, "waiting").waiting_for.reason == "spend_limit" and not run.model.calls
    operator, tenant = client_for(run, "ops"), client_for(run, "own", scopes=["crm:*"])
    with pytest.raises(Forbidden, match="taskloom:operate"):
        tenant.set_caps(daily_usd=None, monthly_usd=None)
    assert operator.set_caps(daily_usd=None, monthly_usd=9).set_by_operator
    assert operator.task(task.id).wait().status == "complete"
    assert operator.reset_caps().daily_usd == 0.1 and operator.caps().is_spent
    assert [e.action for e in operator.audit(actor="ops").items] == ["caps.reset", "caps.set"]


def test_a_cap_is_kept_across_a_crash_and_what_was_reserved_comes_back(start):
    run = capped(start, daily_usd=5)
    for n in range(40):
        run.client.submit("lead", f"job {n}")
    run.crash_at("*", 30)
    run.start_worker()
    at_rest(run, 40)
    run.until(lambda: run.client.caps().reserved_usd == 0)
    assert run.crashes == 1 and 2.5 < run.client.usage().total.cost_usd <= 5


def test_a_model_of_unknown_price_does_not_slip_past_a_cap(start):
    run = capped(start, Agent("lead", llm="any"), daily_usd=5)
    run.start_worker()
    assert run.client.submit("lead", "job").wait().error.code == "unpriced_model"
    assert not run.model.calls


@pytest.mark.parametrize("budget", [Budget(cost_usd=9), Budget(token_budget=9000)])
def test_children_that_run_together_stay_within_the_trees_budget(start, budget):
    lead = priced(background_tasks=BackgroundTasks(agents=["helper"], max_concurrent=20))
    run = start(App(agents=[lead, priced("helper")]))
    run.model.default(call(use("lookup", key="k"), times=7, delay=0.02), say("done"))
    spawns = [spawn(f"c{n}", agent="helper") for n in range(20)]
    # In one reply, since a second call of the lead could end the tree before any child has run.
    run.model.script("job", call(*spawns, use("tasks.wait")), say("done"))
    task = run.client.submit("lead", "job", budget=budget).wait()
    assert task.finish_reason == "budget_exhausted" and run.model.peak_in_flight > 1
    assert 6 < run.client.usage().total.cost_usd <= 9


def test_a_budget_lowers_the_output_limit_to_what_is_left(start):
    run = start(App(agents=[priced(tools=[])]))
    script = run.model.default(say("done"))
    limits = []
    for tokens in (100_000, 120):
        assert run.client.submit("lead", "job", budget=Budget(token_budget=tokens)).result()
        request = script.requests[-1]
        limits.append(request.get("max_completion_tokens") or request["max_tokens"])
    assert limits[0] == 100 and 16 <= limits[1] < 100
    failed = run.client.submit("lead", "job", budget=Budget(token_budget=20)).wait()
    assert failed.finish_reason == "budget_exhausted" and run.model.calls == 2


def test_nothing_is_reserved_where_no_limit_is_set(start):
    run = start(App(agents=[priced()]))
    script = run.model.script("job", say("done", gate="go"))
    run.client.submit("lead", "job")
    script.reached(0)
    assert not rows(
        run, "SELECT 1 FROM spend_shares UNION SELECT 1 FROM tasks WHERE reserved IS NOT NULL"
    )


@pytest.mark.slow
def test_three_workers_keep_one_cap_while_one_is_killed(new_stack):
    with new_stack("tests.task_service.spending.capped_app:app") as stack:
        stack.model.default(call(use("lookup", key="k"), delay=0.2), say("x" * 380, delay=0.2))
        for number in range(120):
            stack.client.submit("lead", f"job {number}")
        doomed, *_ = [stack.worker() for _ in range(3)]
        stack.until(lambda: stack.client.caps().spent_today_usd > 8)
        doomed.kill()
        stack.until(lambda: (now := stack.client.caps()).is_spent and not now.reserved_usd)
        assert 28 < stack.client.usage().total.cost_usd <= 30


def reply(text="ok", finish="stop", **usage):
    choice = {"finish_reason": finish, "message": {"role": "assistant", "content": text}}
    return raw(json.dumps({"choices": [choice], **({"usage": usage} if usage else {})}))


def test_a_reply_without_usage_is_not_booked_past_its_limit(loom):
    run = loom(App(agents=[priced()]))
    run.model.default(reply("word " * 99))
    assert run.client.submit("lead", "job").wait().usage.output_tokens == 100


@pytest.mark.parametrize(("tokens", "code"), [(10**6, "truncated"), (120, "budget_exhausted")])
def test_a_cut_reply_is_blamed_on_a_budget_only_if_that_has_lowered_the_limit(loom, tokens, code):
    run = loom(App(agents=[priced(tools=[])]))
    run.model.default(reply(finish="length", prompt_tokens=10, completion_tokens=20))
    task = run.client.submit("lead", "job", budget=Budget(token_budget=tokens))
    assert task.wait().error.code == code


def test_a_fallback_that_was_cut_at_its_own_limit_does_not_blame_the_budget(loom):
    short = LLM("short", max_output_tokens=20)
    llm = LLM("long", max_output_tokens=10_000, max_retries=0, fallbacks=[short])
    run = loom(App(agents=[Agent("lead", llm=llm)]))
    cut = reply(finish="length", prompt_tokens=10, completion_tokens=20)
    script = run.model.default(lambda sent: cut if sent["model"] == "short" else raw("{}", 503))
    task = run.client.submit("lead", "job", budget=Budget(token_budget=1000))
    run.until(lambda: len(script.requests) >= 2)
    assert run.reaches(task, "waiting").waiting_for.reason.startswith("long")


@pytest.mark.parametrize("tier", ["standard", "batch"])
@pytest.mark.parametrize(
    ("budget", "name"),
    [
        (Budget(token_budget=120, cost_usd=0.2), "token_budget"),
        (Budget(token_budget=400, cost_usd=0.12), "cost_usd"),
    ],
)
def test_a_cut_reply_names_the_budget_that_has_lowered_the_limit(loom, tier, budget, name):
    prices = Prices(input=1000, output=1000)
    llm = LLM("any", prices=prices, max_output_tokens=10_000, batch_wait_s=0, poll_s=0.05)
    run = loom(App(agents=[Agent("lead", llm=llm)]))
    run.model.default(reply(finish="length", prompt_tokens=10, completion_tokens=20))
    told = run.client.submit("lead", "job", budget=budget, tier=tier).wait().error.message
    assert "cut off" in told and f"Raise `{name}`" in told


def test_a_call_that_can_never_fit_says_what_it_needs_and_shuts_nobody_out(loom):
    run = capped(loom, priced(tools=[]), daily_usd=1)
    run.start_worker()
    wait = run.reaches(run.client.submit("lead", "long " * 400), "waiting").waiting_for
    assert wait.needs_usd == run.client.caps().wanted_usd > 2
    while run.client.caps().spent_today_usd < 0.5:
        run.client.submit("lead", "job").result()
    assert not run.client.caps().is_spent


def test_a_request_reserves_as_much_after_its_tools_have_been_sent_as_before(loom):
    run = capped(loom, daily_usd=5)
    run.start_worker()

    def needs():
        task = run.client.submit("lead", "long " * 2000)
        return run.reaches(task, "waiting").waiting_for.needs_usd

    before = needs()
    assert run.client.submit("lead", "job").result()
    assert needs() == before


def test_a_hold_that_an_older_api_left_behind_is_dropped(start):
    lead = priced(tools=[], background_tasks=BackgroundTasks())
    run = start(App(agents=[lead]))
    child = run.model.script("child", say("late", gate="never"))
    run.model.script("job", call(spawn("child"), use("tasks.wait")), say("done"))
    task = run.client.submit("lead", "job", budget=Budget(token_budget=16_000))
    child.reached(0)
    run.reaches(task, "waiting")
    with patch.object(transitions, "release_holds"):
        sql(run, "UPDATE tasks SET budget = $1", Budget(token_budget=6000).model_dump_json())
        run.client.task(run.client.tasks(parent_id=task.id).items[0].id).cancel()
        assert run.reaches(task, "waiting").tree_usage.model_calls == 1
        run.until(lambda: task.get().waiting_for and task.get().waiting_for.reason == "budget")
    run.skip(3600)
    assert task.wait().status == "complete"
