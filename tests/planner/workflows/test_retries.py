"""Which failed calls a retry makes again."""

import asyncio
from collections import Counter

import pytest

from taskloom import StepFailed, Verdict, rule, tool, workflow
from tests.harness.workflows import begin, error_of, output_of, waits_for
from tests.task_service.team import pending_approval


@pytest.fixture
def world():
    class World:
        def __init__(self):
            self.down, self.runs = set(), Counter()

        def call(self, name: str) -> str:
            """Call a service."""
            self.runs[name] += 1
            if name in self.down:
                raise ConnectionError(name)
            return name

    return World()


@pytest.mark.parametrize("as_tool", [False, True])
def test_a_retry_keeps_a_failure_that_the_code_has_acted_on(loom, world, as_tool):
    function = tool(side_effects="external")(world.call) if as_tool else world.call

    async def flow(ctx):
        try:
            paid = await ctx.step("card", function, "card")
        except StepFailed:
            paid = await ctx.step("invoice", function, "invoice")
        return paid, await ctx.step("ship", function, "ship")

    world.down = {"card", "ship"}
    _, task = begin(loom, flow)
    assert "A retry makes that call again" in error_of(task).message
    task.retry()
    assert error_of(task).code == "step_failed"
    world.down = set()
    task.retry()
    assert output_of(task) == ["invoice", "ship"]
    assert world.runs == {"card": 1, "invoice": 1, "ship": 3}


def test_a_retry_runs_the_failure_of_each_branch_again(loom, world):
    async def flow(ctx):
        calls = (ctx.step(name, world.call, name) for name in "abc")
        found = await asyncio.gather(*calls, return_exceptions=True)
        for failure in (each for each in found if isinstance(each, StepFailed)):
            raise failure
        return found

    world.down = {"a", "c"}
    _, task = begin(loom, flow)
    error_of(task)
    world.down = set()
    task.retry()
    assert output_of(task) == [*"abc"] and world.runs == {"a": 2, "b": 1, "c": 2}


def test_a_retry_reaches_a_failed_child_and_revives_its_sibling(loom, world):
    @workflow
    async def child(name: str, ctx):
        await ctx.wait_for(name)
        return await ctx.step("call", world.call, name)

    async def flow(ctx):
        return await asyncio.gather(*(ctx.run(name, child, name) for name in "ab"))

    world.down = {"a"}
    run, task = begin(loom, flow, child)
    waits_for(run, task, "a", "b")
    run.client.signal("a")
    assert error_of(task).code == "child_failed"
    world.down = set()
    task.retry()
    run.client.signal("b")
    assert output_of(task) == [*"ab"] and len(run.client.tasks().items) == 3


def test_a_retry_waits_afresh_and_takes_a_signal_that_came_late(loom):
    async def flow(ctx):
        return await ctx.wait_for("go", timeout_s=60)

    run, task = begin(loom, flow)
    assert error_of(task).code == "wait_timeout"
    run.client.signal("go", "late", task_id=task.id)
    task.retry()
    assert output_of(task) == "late"


def test_a_yes_does_not_hold_for_a_question_that_a_retry_has_changed(loom, world):
    async def flow(ctx):
        calls = (ctx.step(name, world.call, name) for name in "ab")
        found = await asyncio.gather(*calls, return_exceptions=True)
        paid = [each for each in found if isinstance(each, str)]
        if (await ctx.approval("ask", f"Pay {len(paid)}?")).approve:
            await ctx.step("pay", world.call, "pay")
        await ctx.sleep("replay", 60)

    world.down = {"b", "pay"}
    run, task = begin(loom, flow)
    run.client.approve(pending_approval(run).id)
    error_of(task)
    world.down = set()
    task.retry(all_failures=True)
    second = pending_approval(run)
    assert second.detail == "Pay 2?"
    run.client.deny(second.id)
    output_of(task)
    assert world.runs["pay"] == 1


def test_an_effect_in_doubt_is_not_repeated_by_a_retry_unasked(loom):
    paid = []

    @tool(side_effects="external")
    async def pay() -> None:
        """Pay."""
        paid.append(1)
        await asyncio.Future()

    async def flow(ctx):
        await ctx.step("pay", pay)

    run, task = begin(loom, flow)
    run.until(lambda: paid)
    run.crash()
    run.client.deny(pending_approval(run).id)
    error_of(task)
    task.retry()
    assert pending_approval(run).reason == "uncertain_effect" and paid == [1]


def test_a_call_that_a_rule_has_refused_can_be_retried(loom, world):
    @rule("tool_call")
    def closed(subject):
        return Verdict.retry("closed") if world.down else Verdict.allow()

    @workflow(guardrails=[closed])
    async def flow(ctx):
        return await ctx.step("call", tool(side_effects="read")(world.call), "a")

    world.down = {"all"}
    _, task = begin(loom, flow)
    error_of(task)
    world.down = set()
    task.retry()
    assert output_of(task) == "a"
