"""`ctx.map`."""

import asyncio
import random
from collections import Counter

import pytest

from taskloom import Agent, Budget, TaskFailed, workflow
from taskloom.testing import say
from taskloom_service.scheduling.retention import remove_expired
from tests.harness.agents import journal
from tests.harness.workflows import begin, count, error_of, output_of, waits_for


@workflow
async def square(number: int, ctx) -> int:
    return number * number


@workflow
async def held(number: int, ctx) -> int:
    return 10 // await ctx.wait_for(f"item {number}")


def test_results_are_in_order_and_the_parent_runs_twice(loom_on_each_database):
    async def flow(ctx):
        return await ctx.map("none", square, []) + await ctx.map("all", square, range(2500), 400)

    run, task = begin(loom_on_each_database, flow, square)
    assert output_of(task) == [n * n for n in range(2500)]
    assert task.get().attempt == 2 and len(journal(task)) < 150 and count(run, "map_items") == 0
    run.call(remove_expired(run.service.store.db, 0))
    assert count(run, "tasks") == count(run, "journal") == 0


def test_concurrency_binds_and_progress_shows(loom):
    async def flow(ctx):
        found = await ctx.map("all", held, range(4), concurrency=2)
        return [each.task.input if isinstance(each, TaskFailed) else each for each in found]

    run, task = begin(loom, flow, held)
    waits_for(run, task, "all")
    assert len(run.client.tasks(parent_id=task.id).items) == 2
    run.client.signal("item 1", 0)
    run.client.signal("item 2", 2)
    run.until(lambda: task.get().progress == "all: 2 of 4 done, 1 failed")
    run.client.signal("item 0", 1)
    run.until(lambda: run.client.task(run.client.tasks(limit=1).items[0].id).cancel())
    assert output_of(task) == [10, 1, 5, 3] and not task.get().maps


def test_long_results_come_back_whole(loom):
    @workflow
    async def long(letter: str, ctx) -> str:
        return letter * 1_500_000

    async def flow(ctx):
        return [(text[0], len(text)) for text in await ctx.map("all", long, [*"xyz"])]

    assert output_of(begin(loom, flow, long)[1]) == [[letter, 1_500_000] for letter in "xyz"]


def test_maps_nest_and_run_side_by_side(loom_on_each_database, monkeypatch):
    monkeypatch.setattr("taskloom_service.lifecycle.maps.SHARED_CONCURRENCY", 4)

    @workflow
    async def row(length: int, ctx) -> int:
        return sum(await ctx.map("squares", square, range(length)))

    async def flow(ctx):
        return await asyncio.gather(*(ctx.map("rows", row, range(n)) for n in (8, 3)))

    _, task = begin(loom_on_each_database, flow, row, square)
    assert output_of(task) == [[0, 0, 1, 5, 14, 30, 55, 91], [0, 0, 1]]


@pytest.mark.parametrize("seed", range(3))
def test_crashes_start_no_child_twice(loom_on_each_database, seed):
    async def flow(ctx):
        return await ctx.map("all", square, range(60), concurrency=7)

    run, task = begin(loom_on_each_database, flow, square, worker=False)
    run.crash_at("*", random.Random(seed).randint(1, 120))
    run.start_worker()
    assert output_of(task) == [n * n for n in range(60)]
    assert run.crashes == 1 and count(run, "tasks") == 61


def test_a_cancel_ends_the_children_and_starts_no_more(loom_on_each_database):
    async def flow(ctx):
        await ctx.map("all", held, range(100), concurrency=3)

    run, task = begin(loom_on_each_database, flow, held)
    waits_for(run, task, "all")
    task.cancel()
    assert [each.status for each in run.client.tasks().items] == ["cancelled"] * 4
    assert count(run, "map_items") == 0


def test_a_spent_budget_stops_the_map_and_a_retry_pays_for_nothing_twice(loom):
    writer = Agent("writer", llm="any")

    @workflow(budget=Budget(token_budget=1000))
    async def flow(ctx):
        return await ctx.map("all", writer, map(str, range(30)), concurrency=2)

    run, task = begin(loom, flow, writer, worker=False)
    run.model.default(say("word " * 100))
    run.start_worker()
    assert error_of(task).code == "budget_exhausted" and run.model.calls < 15
    task.retry(budget=Budget(token_budget=100_000))
    assert [len(each) > 400 for each in output_of(task)] == [True] * 30
    assert run.model.calls == 30


@pytest.mark.parametrize(
    ("now", "said"),
    [
        ([2, 1], "another order"),
        ([2, 3], "another order"),
        ([1, 2, 3], "now has 3"),
        ([1, 7], "other items"),
    ],
)
def test_other_items_in_a_replay_never_get_the_wrong_results(loom, now, said):
    items = [[1, 2]]

    async def flow(ctx):
        found = await ctx.map("all", square, items[-1])
        await ctx.wait_for("go")
        return found

    run, task = begin(loom, flow, square)
    waits_for(run, task, "go")
    items.append(now)
    run.client.signal("go")
    error = error_of(task)
    assert error.code == "replay_diverged" and said in error.message
    items.pop()
    task.retry()
    assert output_of(task) == [1, 4]


@pytest.mark.parametrize(
    ("items", "concurrency", "said"),
    [("abc", 1, "Give it a list"), ([1], 0, "Choose 1 to")],
)
def test_a_wrong_map_starts_no_child(loom, items, concurrency, said):
    async def flow(ctx):
        await ctx.map("all", square, items, concurrency)

    run, task = begin(loom, flow, square)
    assert said in error_of(task).message and count(run, "tasks") == 1


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_retry_runs_only_the_failed_children_from_their_last_step(loom_on_each_database, goes_on):
    broken, runs = {3, 7}, Counter()

    def work(stage, number):
        runs[stage] += 1
        if stage == "second" and number in broken:
            raise ConnectionError

    @workflow
    async def child(number: int, ctx) -> int:
        for stage in ("first", "second"):
            await ctx.step(stage, work, stage, number)
        return number

    async def flow(ctx):
        found = await ctx.map("all", child, range(10), concurrency=3)
        if goes_on:
            await ctx.step("note", int)
        for failure in (each for each in found if isinstance(each, TaskFailed)):
            raise failure
        return found

    run, task = begin(loom_on_each_database, flow, child)
    error = error_of(task)
    assert error.code == "child_failed" and ("all_failures" in error.message) == goes_on
    broken.clear()
    task.retry()
    if goes_on:
        assert error_of(task).code == "child_failed"
        task.retry(all_failures=True)
    assert output_of(task) == [*range(10)]
    assert runs == {"first": 10, "second": 12} and count(run, "tasks") == 11


def test_the_limit_of_a_tree_counts_the_items_of_all_its_maps(loom, monkeypatch):
    monkeypatch.setattr("taskloom_service.lifecycle.called.MAX_IN_A_TREE", 15)

    async def flow(ctx):
        await asyncio.gather(*(ctx.map(name, held, range(10), 1) for name in "ab"))

    assert error_of(begin(loom, flow, held)[1]).code == "too_many_children"


def test_an_item_that_does_not_fit_fails_only_its_child(loom):
    async def flow(ctx):
        return [getattr(each, "code", each) for each in await ctx.map("all", square, [2, "x"])]

    assert output_of(begin(loom, flow, square)[1]) == [4, "type_mismatch"]
