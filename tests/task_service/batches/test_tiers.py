"""Calls on the flex, background and batch tiers."""

import json

import pytest

from taskloom import LLM, Budget, ContextLimits
from taskloom.testing import call, raw, say, until, use
from taskloom_planner.providers import route
from taskloom_service.batches import rows
from taskloom_service.scheduling.retention import clear_litter
from tests.harness.agents import journal
from tests.harness.sql import sql
from tests.task_service.batches.tiers import (
    BATCH_APIS,
    PRICES,
    QUEUED,
    app_on,
    share_of_full_price,
    ways,
)

LOOK = call(use("lookup", key="k"), think="Look it up.")


def refusal(status, message, **fields):
    return raw(json.dumps({"error": {"message": message, **fields}}), status)


def nothing_is_left(run):
    until(lambda: not sql(run, "SELECT id FROM model_batches"), "the batches are over")
    run.call(clear_litter(run.service.store.db))
    reserved = sql(run, "SELECT id FROM tasks WHERE reserved IS NOT NULL")
    return not (run.model.stored or reserved or sql(run, "SELECT id FROM queued_model_calls"))


@pytest.mark.parametrize(("tier", "api"), QUEUED)
def test_a_queued_call_waits_on_no_worker_and_leaves_nothing_behind(
    loom_on_each_database, tier, api
):
    run = loom_on_each_database(app_on(tier, api))
    script = run.model.script("job", LOOK, say("done", gate="go"))
    task = run.client.submit("a", "job")
    script.reached(1)
    assert (
        run.reaches(task, "waiting") and journal(task, "task.waiting")[-1]["reason"] == "provider"
    )
    assert b"job" not in sql(run, "SELECT content FROM queued_model_calls")[-1]["content"]
    run.model.open("go")
    assert task.result().answer == "done" and ways(script) == [tier, tier]
    usage = task.get().usage
    assert (usage.turns, usage.model_calls, run.model.refusals) == (2, 2, [])
    assert nothing_is_left(run)


@pytest.mark.parametrize(
    ("tier", "api", "window", "share"),
    [
        ("standard", "responses", "soonest", 1),
        ("flex", "chat", "soonest", 0.5),
        ("flex", "responses", "soonest", 0.5),
        ("background", None, "soonest", 1),
        ("background", None, "2h", 0.7),
        ("background", None, "8h", 0.6),
        ("batch", "messages", "soonest", 0.5),
    ],
)
def test_each_tier_has_its_price(loom, tier, api, window, share):
    run = loom(app_on(tier, api, completion_window=window))
    run.model.default(say("done"))
    usage = run.client.submit("a", "job").wait().usage
    assert share_of_full_price(usage) == pytest.approx(share)
    assert usage.cost_usd + usage.tier_saved_usd == pytest.approx(usage.cost_usd / share)


@pytest.mark.parametrize(("wait_s", "sizes"), [(1.5, [3]), (0, [1, 1, 1])])
def test_calls_wait_for_others_to_share_their_batch(loom, wait_s, sizes):
    run = loom(app_on(batch_wait_s=wait_s))
    run.model.default(say("done"))
    tasks = []
    for _ in range(3):
        tasks.append(task := run.client.submit("a", "job"))
        run.reaches(task, "waiting") if wait_s else task.result()
    assert [task.result().answer for task in tasks] == ["done"] * 3 and run.model.batches == sizes


@pytest.mark.parametrize(("limit", "value"), [("MAX_CALLS", 2), ("MAX_BYTES", 25_000)])
def test_a_batch_stays_within_its_limits(loom, monkeypatch, limit, value):
    monkeypatch.setattr(rows, limit, value)
    run = loom(app_on(batch_wait_s=1, agent={"background_tasks": None}))
    run.model.default(say("done"))
    for task in [run.client.submit("a", "x" * 10_000) for _ in range(5)]:
        task.result()
    assert max(run.model.batches) == 2 and sum(run.model.batches) == 5


def test_the_pause_between_looks_is_at_most_poll_s(loom):
    def pause_of(poll_s):
        run = loom(app_on(poll_s=poll_s))
        script = run.model.default(say("done", gate="go"))
        run.client.submit("a", "job")
        script.reached(0)
        sql(run, "UPDATE model_batches SET created_at = created_at - 3600")
        old = "SELECT next_at - now_s() AS pause FROM model_batches WHERE claim IS NULL"
        return until(lambda: [r["pause"] for r in sql(run, old) if r["pause"] > 1], "a look")[0]

    assert pause_of(2) <= 2 < pause_of(100) <= 100


@pytest.mark.parametrize("api", BATCH_APIS)
def test_a_failed_or_expired_line_is_tried_again_alone(loom, api):
    run = loom(app_on(api=api, batch_wait_s=0.5))
    steps = {"good": say("a"), "flaky": say("b", fail=[500]), "late": say("c", gate="go")}
    scripts = [run.model.script(name, step) for name, step in steps.items()]
    tasks = [run.client.submit("a", name) for name in steps]
    for script in scripts:
        script.reached(0)
    run.model.expire()
    run.model.open("go")
    assert [task.result().answer for task in tasks] == ["a", "b", "c"]
    assert [script.steps for script in scripts] == [[0], [0, 0], [0, 0]]
    assert [task.get().usage.model_calls for task in tasks] == [1, 1, 1] and nothing_is_left(run)


def test_a_line_that_keeps_failing_goes_to_the_fallback_and_is_resumed_there(loom):
    second = LLM("second", api="messages", tier="batch", poll_s=0.05, prices=PRICES)
    run = loom(app_on("standard", max_retries=1, fallbacks=[second]))
    script = run.model.default(
        lambda r: say("done") if r["model"] == "second" else refusal(503, "x")
    )
    assert run.client.submit("a", "job").result().answer == "done"
    assert ways(script) == ["direct", "direct", "batch"]


def test_a_queued_fallback_that_is_set_up_wrongly_does_not_end_a_task_that_can_wait(loom):
    second = LLM("second", api="messages", tier="batch", poll_s=0.05)
    run = loom(app_on("standard", max_retries=0, fallbacks=[second]))
    first = iter([refusal(503, "Try again in 10ms."), say("done")])
    run.model.default(lambda r: refusal(401, "Bad key.") if r["model"] == "second" else next(first))
    assert run.client.submit("a", "job").result().answer == "done"


def test_a_summary_that_has_failed_is_not_paid_for_again_after_a_wait(loom):
    def summaries_on(tier):
        limits = ContextLimits(summarize_every=1, max_messages=6)
        run = loom(app_on(tier, max_retries=0, agent={"context": limits}))
        turns = iter([LOOK] * 5 + [say("done")])

        def reply(request):
            return say(" ") if "You keep the notes" in str(request["messages"][0]) else next(turns)

        run.model.default(*[reply] * 12)
        run.client.submit("a", "job").result()
        return run.model.calls - 6

    assert summaries_on("batch") == summaries_on("standard") > 0


def test_retries_of_a_queued_call_are_counted_across_its_waits(loom):
    run = loom(app_on(max_retries=2, outage_s=0))
    script = run.model.default(refusal(500, "Broken."))
    assert "Broken" in run.client.submit("a", "job").wait().error.message
    assert script.steps == [0, 0, 0]


def test_a_refused_field_is_left_out_of_the_next_line_and_of_later_ones(loom):
    run = loom(app_on(api="chat"))
    cold = refusal(400, "Unsupported parameter: 'temperature'.", param="temperature")
    script = run.model.default(lambda request: cold if "temperature" in request else say("done"))
    for _ in range(2):
        assert run.client.submit("a", "job").result().answer == "done"
    assert ["temperature" in request for request in script.requests] == [True, False, False]


def test_a_queued_reply_that_is_refused_or_too_long_gets_a_request_of_its_own(loom):
    limits = ContextLimits(summarize_every=1)
    run = loom(app_on(agent={"tool_use": "always", "context": limits}))
    run.model.script("job", say("Too soon."), LOOK, say("done"))
    task = run.client.submit("a", "job")
    run.model.default(LOOK)
    assert task.result().answer == "done" and len(journal(task, "model.refused")) == 1
    assert task.get().usage.model_calls == run.model.calls


@pytest.mark.parametrize(("tier", "api"), QUEUED)
def test_a_cancel_reaches_the_provider(loom, tier, api):
    run = loom(app_on(tier, api, poll_s=3600))
    script = run.model.default(say("done", gate="never"))
    task = run.client.submit("a", "job")
    script.reached(0)
    task.cancel()
    until(lambda: run.model.cancelled == 1, "the provider is told")
    assert nothing_is_left(run)


@pytest.mark.parametrize("api", BATCH_APIS)
def test_a_cancel_leaves_other_lines_alone_and_its_own_is_still_booked(loom, api):
    run = loom(app_on(api=api, batch_wait_s=0.5))
    run.model.default(say("done", gate="go"))
    kept, cancelled = (run.client.submit("a", "job") for _ in range(2))
    until(lambda: run.model.in_flight == 2, "both are with the provider")
    cancelled.cancel()
    run.model.open("go")
    assert kept.result().answer == "done" and nothing_is_left(run)
    assert (run.model.cancelled, cancelled.get().status) == (0, "cancelled")
    assert cancelled.get().usage.cost_usd == kept.get().usage.cost_usd > 0


def test_a_call_that_is_cancelled_while_it_gathers_is_never_sent(loom):
    run = loom(app_on(batch_wait_s=3600))
    task = run.client.submit("a", "job")
    run.reaches(task, "waiting")
    task.cancel()
    assert nothing_is_left(run) and run.model.calls == 0


@pytest.mark.parametrize("tier", ["background", "batch"])
@pytest.mark.parametrize("set_later", [False, True])
def test_a_task_moves_to_the_standard_tier_before_its_deadline(loom, tier, set_later):
    run = loom(app_on(tier))

    def held_if_queued(step):
        return lambda request: say("late", gate="never") if request["via"] == tier else step

    script = run.model.script("job", held_if_queued(LOOK), held_if_queued(say("done")))
    soon = Budget(deadline_s=4)
    task = run.client.submit("a", "job", budget=None if set_later else soon)
    if set_later:
        run.reaches(task, "waiting")
        task.change(budget=soon)
    assert task.result().answer == "done" and ways(script) == [tier, "direct", "direct"]
    assert [each["reason"] for each in journal(task, "model.dequeued")] == ["deadline"]
    assert nothing_is_left(run) and run.model.cancelled == 1


def test_flex_is_given_up_in_time_too(loom):
    run = loom(app_on("flex"))
    run.model.default(
        lambda r: say("late", gate="never") if r["native"].get("service_tier") else say("done")
    )
    assert run.client.submit("a", "job", budget=Budget(deadline_s=3)).result().answer == "done"


@pytest.mark.parametrize("limit", ["token_budget", "cost_usd"])
def test_budgets_count_the_calls_that_are_under_way(loom, limit):
    run = loom(app_on(max_output_tokens=50_000))
    spawns = [use("tasks.spawn", query="child") for _ in range(4)]
    run.model.script("job", call(*spawns), call(use("tasks.wait")), say("done"))
    child = run.model.script("child", say("ok", gate="go"))
    room = {"token_budget": 90_000, "cost_usd": 45_000}[limit]
    task = run.client.submit("a", "job", budget=Budget(**{limit: room}))
    held_back = "SELECT id FROM tasks WHERE waits LIKE '%budget%'"
    until(lambda: child.steps and len(sql(run, held_back)) >= 2, "children wait for the budget")
    assert len(child.steps) <= 2
    run.model.open("go")
    assert task.result().answer == "done" and len(child.steps) == 4 and nothing_is_left(run)


def test_a_task_that_waits_for_budget_goes_on_before_its_deadline(loom):
    run = loom(app_on(max_output_tokens=200_000))
    spawns = [use("tasks.spawn", query="child") for _ in range(2)]
    run.model.script("job", call(*spawns), call(use("tasks.wait")), say("done"))
    run.model.script("child", lambda r: say("ok", gate="never" if r["via"] == "batch" else None))
    run.client.submit("a", "job", budget=Budget(token_budget=90_000))
    held_back = "SELECT id FROM tasks WHERE waits LIKE '%budget%' AND parent_id IS NOT NULL"
    child = run.client.task(until(lambda: sql(run, held_back), "a child waits")[0]["id"])
    child.change(budget=Budget(deadline_s=4))
    assert child.result().answer == "ok"


def test_a_reply_that_has_spent_the_budget_is_still_used(loom):
    run = loom(app_on())
    run.model.default(say("done"))
    assert run.client.submit("a", "job", budget=Budget(token_budget=5)).result().answer == "done"


def test_a_cost_budget_with_an_unknown_price_fails_before_anything_is_queued(loom):
    run = loom(app_on(prices=None))
    ended = run.client.submit("a", "job", budget=Budget(cost_usd=1)).wait()
    assert (ended.error.code, run.model.calls) == ("unpriced_model", 0)


@pytest.mark.parametrize(
    ("api", "own", "wanted", "way"),
    [
        ("responses", "standard", "batch", "batch"),
        ("responses", "batch", "standard", "direct"),
        (None, "standard", "background", "background"),
        ("messages", "standard", "background", "direct"),
        ("messages", "batch", "flex", "batch"),
    ],
)
def test_a_jobs_tier_applies_to_its_tree_wherever_the_model_has_it(loom, api, own, wanted, way):
    run = loom(app_on(own, api))
    run.model.script("job", call(use("tasks.spawn", query="child")), say("done"))
    child = run.model.script("child", say("ok"))
    run.client.submit("a", "job", tier=wanted).result()
    assert ways(child) == [way]


@pytest.mark.parametrize("is_the_jobs", [True, False])
def test_a_tier_that_the_model_refuses_fails_unless_only_the_job_asked_for_it(loom, is_the_jobs):
    run = loom(app_on("standard" if is_the_jobs else "flex"))
    no_flex = refusal(400, "Invalid service_tier argument", param="service_tier")
    run.model.default(lambda r: no_flex if "service_tier" in r["native"] else say("done"))
    ended = [run.client.submit("a", "job", tier="flex").wait() for _ in range(2)]
    if is_the_jobs:
        assert [task.status for task in ended] == ["complete"] * 2 and run.model.calls == 3
    else:
        assert ended[0].error.code == "unsupported_tier" and "`tier`" in ended[0].error.message


@pytest.mark.parametrize("tier", ["flex", "background", "batch"])
def test_an_error_that_only_quotes_the_name_of_a_tier_does_not_end_its_use(loom, tier):
    run = loom(app_on("standard"))
    message = "Invalid schema for function 'paint': ('flex', 'background') is missing items."
    run.model.script("bad", refusal(400, message, param="tools[0].parameters"))
    run.model.script("good", say("done"))
    assert run.client.submit("a", "bad", tier=tier).wait().error.code == "refused_request"
    task = run.client.submit("a", "good", tier=tier)
    assert task.result() and journal(task, "model.replied")[0]["tier"] == tier


def test_a_refused_tier_is_asked_for_again_later(loom, monkeypatch):
    run = loom(app_on("standard"))
    replies = iter([refusal(400, "Invalid service_tier argument"), say("done"), say("done")])
    script = run.model.default(lambda _: next(replies))
    run.client.submit("a", "job", tier="flex").result()
    monkeypatch.setattr(route, "_ASK_AGAIN_AFTER_S", 0)
    run.client.submit("a", "job", tier="flex").result()
    assert ["service_tier" in each["native"] for each in script.requests] == [True, False, True]


def test_a_pause_keeps_the_reply_for_the_resume(loom):
    run = loom(app_on())
    script = run.model.default(say("done", gate="go"))
    task = run.client.submit("a", "job")
    script.reached(0)
    task.pause()
    run.model.open("go")
    until(lambda: task.get().usage.model_calls, "the reply is booked")
    run.call(clear_litter(run.service.store.db))
    task.resume()
    assert task.result().answer == "done" and script.steps == [0]
