"""Sleeps and approvals, in workflows and in tools, and the kit's clock."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from taskloom import Agent, App, ToolContext, ToolPolicy, WaitTimeout, tool
from taskloom.testing import call, say, use
from tests.harness.workflows import begin, error_of, output_of, waits_for
from tests.task_service.team import pending_approval

YEAR = timedelta(days=365)


@pytest.mark.parametrize(
    "form", [YEAR.total_seconds, lambda: YEAR, lambda: datetime.now(UTC) + YEAR]
)
def test_a_sleep_of_a_year_holds_no_worker_and_ends_on_time(loom_on_each_database, form):
    async def flow(ctx):
        await ctx.sleep("year", form())

    run, task = begin(loom_on_each_database, flow, concurrency=1)
    other = run.client.submit("flow")
    [wait] = waits_for(run, task, "year").waits
    assert abs(wait.until - wait.since - YEAR) < timedelta(seconds=30)
    waits_for(run, other, "year")
    run.crash()
    run.skip(YEAR - timedelta(minutes=1))
    assert task.get().status == "waiting"
    run.skip(90)
    assert run.until(lambda: task.get().ended) and task.get().attempt == 2


def test_a_time_that_is_over_is_no_wait(loom):
    async def flow(ctx):
        for how_long in (0, -5, datetime(1999, 1, 1, tzinfo=UTC)):
            await ctx.sleep("none", how_long)

    assert begin(loom, flow, skip_time=False)[1].wait().attempt == 1


def test_the_clock_can_be_left_alone(loom):
    async def flow(ctx):
        await ctx.sleep("minute", 60)

    with pytest.raises(WaitTimeout):
        begin(loom, flow, skip_time=False)[1].wait(timeout=0.5)


@pytest.mark.parametrize("approve", [True, False])
def test_an_approval_gives_the_decision(loom, approve):
    async def flow(ctx):
        decision = await ctx.approval("large", "Pay 12?")
        await ctx.sleep("replay", 1)
        return decision.approve, decision.feedback

    run, task = begin(loom, flow)
    asked = pending_approval(run)
    assert (asked.reason, asked.detail) == ("confirmation", "Pay 12?")
    (run.client.approve if approve else run.client.deny)(asked.id, feedback="Once.")
    assert output_of(task) == [approve, "Once."]


def test_an_approval_that_times_out_is_closed_and_a_retry_asks_again(loom):
    async def flow(ctx):
        return (await ctx.approval("large", "Pay?", timeout_s=3600)).approve

    run, task = begin(loom, flow)
    assert error_of(task).code == "wait_timeout"
    assert [each.status for each in run.client.approvals().items] == ["expired"]
    task.retry()
    run.client.approve(pending_approval(run).id)
    assert output_of(task) is True


def test_timers_and_signals_reach_a_workflow_that_waits_for_a_person(loom):
    done = []

    async def flow(ctx):
        async def remind():
            await ctx.sleep("day", 86_400)
            await ctx.step("remind", done.append, "reminded")
            await ctx.step("note", done.append, await ctx.wait_for("news"))

        await asyncio.gather(ctx.approval("large", "Pay?"), remind())

    run, task = begin(loom, flow)
    asked = pending_approval(run)
    run.skip(86_401)
    run.client.signal("news", "heard")
    run.until(lambda: done == ["reminded", "heard"])
    assert [each.id for each in run.client.approvals().items] == [asked.id]
    run.client.approve(asked.id)
    output_of(task)


def test_an_approval_that_loses_a_race_is_no_longer_pending(loom):
    async def flow(ctx):
        asking = asyncio.ensure_future(ctx.approval("large", "Pay?"))
        await ctx.wait_for("withdrawn")
        asking.cancel()
        await ctx.wait_for("end")

    run, task = begin(loom, flow)
    pending_approval(run)
    run.client.signal("withdrawn")
    waits_for(run, task, "end")
    assert not run.client.approvals(status="pending").items


@tool(side_effects="external")
async def order(ctx: ToolContext) -> list[object]:
    """Wait for the parcel."""
    await ctx.sleep("packing", timedelta(days=1))
    return [await ctx.wait_for("parcel"), await ctx.wait_for("parcel")]


@tool(side_effects="read", isolated=True)
def isolated_order(ctx: ToolContext) -> list[object]:
    """Wait for the parcel."""
    ctx.run(ctx.sleep("packing", timedelta(days=1)))
    try:
        ctx.run(ctx.wait_for("never", timeout_s=5))
    except WaitTimeout:
        return [ctx.run(ctx.wait_for("parcel")), ctx.run(ctx.wait_for("parcel"))]
    return []


@pytest.mark.parametrize("own", [order, isolated_order], ids=lambda own: own.name)
def test_an_agents_tool_sleeps_and_waits_with_no_worker_and_no_question(loom, own):
    policy = ToolPolicy(allowed_tools={"*", "order"})
    run = loom(App(agents=[Agent("a", llm="any", tools=[own], tool_policy=policy)]))
    script = run.model.script("q", call(use(own.name)), say("done"))
    task = run.client.submit("a", "q")
    waits_for(run, task, "packing")
    run.client.signal("parcel", "first")
    run.skip(timedelta(days=2))
    waits_for(run, task, "parcel")
    run.crash()
    run.client.signal("parcel", "second")
    task.result()
    assert '["first","second"]' in script.seen() and script.steps == [0, 1]
    assert task.get().usage.tool_calls == 1
