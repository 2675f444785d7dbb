"""`ctx.run` and `ctx.start`."""

import asyncio

import pytest
from pydantic import BaseModel

from taskloom import Agent, BackgroundTasks, Budget, TaskFailed, workflow
from taskloom.testing import call, say, use
from tests.harness.workflows import begin, error_of, output_of, waits_for


class Invoice(BaseModel):
    cents: int


reader = Agent("reader", llm="any", output=Invoice)
writer = Agent("writer", llm="any", background_tasks=BackgroundTasks())


@workflow
async def double(invoice: Invoice, ctx) -> Invoice:
    return Invoice(cents=2 * invoice.cents)


@workflow
async def held(name: str, ctx):
    return await ctx.wait_for(name)


def children(run, task):
    return run.client.tasks(parent_id=task.id).items[::-1]


def test_children_give_their_types_and_their_whole_answers(loom_on_each_database):
    async def flow(ctx):
        invoice = await ctx.run("read", reader, "letter")
        doubled = await ctx.run("double", "double", invoice)
        return len(await ctx.run("write", writer, doubled))

    run, task = begin(loom_on_each_database, flow, reader, writer, double, worker=False)
    run.model.script("letter", say('{"cents": 6}'))
    run.model.script('{"cents":12}', say("x" * 100_000))
    run.start_worker()
    assert output_of(task) == 100_000 and run.model.calls == 2
    assert task.get().tree_usage.model_calls == 2 and not run.client.patches().items


def test_a_failed_child_is_raised_with_its_task(loom):
    async def flow(ctx):
        try:
            await ctx.run("read", reader, "no script")
        except TaskFailed as failure:
            await ctx.sleep("replay", 1)
            return failure.task.query, failure.task.status, failure.code == failure.task.error.code

    assert output_of(begin(loom, flow, reader)[1]) == ["no script", "failed", True]


def test_a_handle_gives_the_result_or_cancels(loom):
    async def flow(ctx):
        first, second = [await ctx.start(name, held, name) for name in "ab"]
        await second.cancel()
        with pytest.raises(TaskFailed, match="cancelled"):
            await second.result()
        return first.id, await first.result(), await first.result()

    run, task = begin(loom, flow, held)
    waits_for(run, task, "a")
    run.client.signal("a", 1)
    assert output_of(task) == [children(run, task)[0].id, 1, 1]


def test_a_started_child_outlives_a_return_and_one_that_lost_a_race_does_not(loom):
    async def flow(ctx):
        await ctx.start("kept", held, "kept")
        loser = asyncio.ensure_future(ctx.run("lost", held, "lost"))
        await ctx.sleep("limit", 60)
        loser.cancel()

    run, task = begin(loom, flow, held)
    output_of(task)
    kept, lost = children(run, task)
    run.client.signal("kept", 1)
    assert lost.status == "cancelled" and output_of(run.client.task(kept.id)) == 1


def test_a_cancel_reaches_all_below(loom):
    @workflow
    async def flow(depth: int, ctx):
        await (ctx.run("deeper", flow, depth - 1) if depth else ctx.wait_for("never"))

    run, task = begin(loom, flow, given=6)
    run.until(lambda: len(run.client.tasks(status="waiting").items) == 7)
    task.cancel()
    assert {each.status for each in run.client.tasks().items} == {"cancelled"}


def test_recursion_has_a_limit(loom):
    @workflow
    async def flow(ctx):
        await ctx.run("deeper", flow, None)

    run, task = begin(loom, flow)
    assert error_of(task).code == "child_failed"
    assert run.client.tasks(limit=1).items[0].error.code == "too_many_children"


def test_an_agent_below_workflows_may_still_spawn(loom):
    @workflow
    async def flow(depth: int, ctx):
        return await (ctx.run("x", flow, depth - 1) if depth else ctx.run("x", writer, "lead"))

    run, task = begin(loom, flow, writer, given=3, worker=False)
    run.model.script("help", say("helped"))
    lead = run.model.script(
        "lead", call(use("tasks.spawn", query="help"), use("tasks.wait")), say("ok")
    )
    run.start_worker()
    assert output_of(task) == "ok" and "helped" in lead.seen()


def test_one_budget_binds_the_tree_and_a_higher_one_lets_it_go_on(loom):
    @workflow(budget=Budget(token_budget=50))
    async def flow(ctx):
        return [await ctx.run("write", writer, f"{n}") for n in range(4)]

    run, task = begin(loom, flow, writer, worker=False)
    run.model.default(say("word " * 100))
    run.start_worker()
    assert error_of(task).code == "budget_exhausted" and run.model.calls == 1
    task.retry(budget=Budget(token_budget=100_000))
    assert len(output_of(task)) == run.model.calls == 4


@pytest.mark.parametrize(
    ("agent", "given", "said"),
    [
        ("nobody", "q", "nobody"),
        (double, {"cents": "x"}, "takes Invoice"),
        (print, "q", "ctx.step"),
    ],
)
def test_a_wrong_call_is_named(loom, agent, given, said):
    async def flow(ctx):
        await ctx.run("child", agent, given)

    run, task = begin(loom, flow, double)
    assert said in error_of(task).message and not children(run, task)


def test_a_long_loop_of_children_does_not_replay_for_each(loom):
    async def flow(ctx):
        return sum([(await ctx.run("double", double, Invoice(cents=1))).cents for _ in range(150)])

    _, task = begin(loom, flow, double)
    assert output_of(task) == 300 and task.get().attempt < 75
