"""A worker dies at every commit of a job, on each API and tier."""

import asyncio

import pytest

from taskloom import Agent, App, PlannerResult
from taskloom.testing import call, say, until, use
from tests.harness.agents import planner_of
from tests.harness.sql import sql
from tests.planner.journal.planners import ask
from tests.task_service.batches.tiers import BATCH_APIS, QUEUED, app_on

pytestmark = pytest.mark.slow

DIRECT = [*(("standard", api) for api in BATCH_APIS), ("flex", "chat"), ("flex", "responses")]


def job(run, name):
    steps = call(use("lookup", key="k"), think="Look it up."), say("done", think="Say so.")
    script = run.model.script(name, *steps)
    task = run.client.submit("a", name)
    assert task.result().answer == "done"
    until(lambda: not sql(run, "SELECT id FROM model_batches"), "the batches are over")
    return script, task.get().usage


@pytest.mark.parametrize(("tier", "api"), [*DIRECT, *QUEUED])
def test_a_crash_at_any_point_repeats_only_what_was_in_flight(loom, tier, api):
    run = loom(app_on(tier, api))
    _, expected = job(run, "job 000")
    points = list(run.crash_points)
    for number, point in enumerate(points, 1):
        stored = set(run.model.stored)
        run.crash_at(point, points[:number].count(point))
        script, usage = job(run, f"job {number:03}")
        # No provider can be asked for a background response whose id was never committed.
        cut_off = {"standard": "commit_step", "flex": "commit_step", "background": "send_batch"}
        may_repeat = point == f"{cut_off.get(tier)}.before_commit"
        assert sorted(set(script.steps)) == [0, 1] and len(script.steps) <= 2 + may_repeat, point
        assert (usage.turns, usage.model_calls) == (2, 2), point
        assert usage.cost_usd == pytest.approx(expected.cost_usd, rel=0.02), point
        assert len(set(run.model.stored) - stored) <= may_repeat, point
    assert run.crashes >= len(points) * 0.8 and not run.model.refusals


@pytest.mark.parametrize("api", BATCH_APIS)
def test_a_batch_whose_id_was_lost_is_found_among_others_that_look_the_same(loom, api):
    run = loom(app_on(api=api))
    scripts = [run.model.script(name, say(name, gate="go")) for name in ("first", "second")]
    first = run.client.submit("a", "first")
    until(lambda: sql(run, "SELECT 1 FROM model_batches WHERE remote_id IS NOT NULL"), "it is sent")
    run.crash_at("send_batch.before_commit")
    second = run.client.submit("a", "second")
    searched = "SELECT 1 FROM model_batches WHERE failures > 0 OR remote_id IS NOT NULL"
    until(lambda: run.crashes and len(sql(run, searched)) == 2, "a search")
    run.model.open("go")
    assert [task.result().answer for task in (first, second)] == ["first", "second"]
    assert [script.steps for script in scripts] == [[0], [0]]


def test_branches_that_wait_in_one_batch_get_their_own_replies(loom):
    async def solve(model, **_):
        replies = await asyncio.gather(*(ask(model, name) for name in "abc"))
        return PlannerResult(answer=" ".join(replies))

    llm = app_on(batch_wait_s=0.3).catalog.agent("a").llm
    run = loom(App(agents=[Agent("a", llm=llm, planner=planner_of(solve))]))
    run.model.default(lambda request: say(request["messages"][-1]["content"].upper()))
    run.crash_at("deliver.after_commit")
    assert run.client.submit("a", "job").result().answer == "A B C" and run.model.batches == [3]
