"""asyncio's own ways to wait, around a workflow's calls."""

import asyncio
import time
from contextlib import suppress

import pytest

from taskloom import workflow
from tests.harness.workflows import begin, error_of, output_of, waits_for


async def nested(ctx):
    await asyncio.gather(asyncio.gather(ctx.wait_for("a"), ctx.wait_for("b")), asyncio.sleep(0))


async def shielded(ctx):
    await asyncio.gather(asyncio.shield(ctx.wait_for("a")), ctx.wait_for("b"))


async def in_turns(ctx):
    room = asyncio.Semaphore(2)

    async def one(name):
        async with room:
            await ctx.wait_for(name)

    await asyncio.gather(*map(one, "abc"))


async def as_they_come(ctx):
    for each in asyncio.as_completed([ctx.wait_for("a"), ctx.wait_for("b")]):
        await each


async def through_a_queue(ctx):
    queue = asyncio.Queue()

    async def fill(name):
        await queue.put(await ctx.wait_for(name))

    async with asyncio.TaskGroup() as group:
        for each in (fill("a"), fill("b"), queue.get()):
            group.create_task(each)


@pytest.mark.parametrize("flow", [nested, shielded, in_turns, as_they_come, through_a_queue])
def test_a_workflow_whose_branches_all_wait_leaves_its_worker(loom, flow):
    run, task = begin(loom, flow)
    waits_for(run, task, "a", "b")
    for name in "abc":
        run.client.signal(name)
    assert task.wait().status == "complete"


def test_it_does_not_leave_while_a_branch_waits_for_a_lock_that_another_job_has(loom):
    lock, reached = asyncio.Lock(), []

    async def flow(ctx):
        async def book():
            async with lock:
                await ctx.step("book", reached.append, "booked")

        await asyncio.gather(ctx.wait_for("booked"), book())

    run, task = begin(loom, flow, worker=False)
    run.call(lock.acquire())
    run.start_worker()
    run.until(lambda: any(event.type == "step.placed" for event in task.journal().items))
    with suppress(TimeoutError):
        task.wait(timeout=0.3)

    async def release():
        lock.release()

    run.call(release())
    run.until(lambda: reached)


async def with_timeout(call):
    async with asyncio.timeout(0.1):
        await call


async def with_wait_for(call):
    await asyncio.wait_for(call, 0.1)


async def with_wait(call):
    for late in (await asyncio.wait([asyncio.ensure_future(call)], timeout=0.1))[1]:
        late.cancel()
        raise TimeoutError


@pytest.mark.parametrize("beside_a_result", [False, True])
@pytest.mark.parametrize("limited", [with_timeout, with_wait_for, with_wait])
def test_a_step_that_has_timed_out_does_so_in_every_replay(loom, limited, beside_a_result):
    ways, done = [], asyncio.Event()

    def stall():
        """The timer runs out while the code reacts to the result of another call."""
        if not ways:
            time.sleep(0.11)

    async def other(ctx):
        await ctx.step("quick", len, "")
        stall()

    async def flow(ctx):
        others = [asyncio.ensure_future(other(ctx))] if beside_a_result else []
        try:
            await limited(ctx.step("slow", done.wait))
            ways.append("in time")
        except TimeoutError:
            ways.append("late")
            await ctx.step("fallback", finish)
        await asyncio.gather(*others)
        await ctx.sleep("replay", 60)

    async def finish():
        done.set()

    output_of(begin(loom, flow)[1])
    assert ways == ["late", "late"]


@pytest.mark.parametrize("limited", [asyncio.timeout, asyncio.wait_for])
def test_a_timeout_around_a_wait_is_refused_and_not_lost(loom, limited):
    async def flow(ctx):
        if limited is asyncio.wait_for:
            await asyncio.wait_for(ctx.wait_for("go"), 3600)
        async with asyncio.timeout(3600):
            await ctx.wait_for("go")

    assert "`timeout_s`" in error_of(begin(loom, flow)[1]).message


@workflow
async def echo(number: int, ctx) -> int:
    return number


@pytest.mark.parametrize("kind", ["reworded step", "long map"])
def test_a_timer_that_lost_a_race_does_not_win_it_once_it_is_due(loom, monkeypatch, kind):
    monkeypatch.setattr("taskloom_planner.workflows.maps._FEW", 0)
    winners = []

    async def flow(ctx):
        timer = asyncio.ensure_future(ctx.sleep("limit", 3600))
        call = ctx.map("all", echo, [1]) if "map" in kind else ctx.step("work", len, winners)
        await asyncio.wait([timer, asyncio.ensure_future(call)], return_when="FIRST_COMPLETED")
        winners.append("timer" if timer.done() else "call")
        timer.cancel()
        await ctx.sleep("later", 7200)

    output_of(begin(loom, flow, echo)[1])
    assert winners == ["call", "call"]


def test_the_loser_of_a_race_does_not_take_the_step_of_a_later_call(loom):
    polls = []

    async def poll():
        polls.append(1)

    async def flow(ctx):
        async def polling():
            while True:
                await ctx.sleep("pause", 60)
                await ctx.step("poll", poll)

        poller = asyncio.ensure_future(polling())
        await ctx.wait_for("stop")
        poller.cancel()
        await ctx.step("poll", poll)
        await ctx.wait_for("end")

    run, task = begin(loom, flow)
    waits_for(run, task, "pause", "stop")
    task.pause()
    run.skip(61)
    run.client.signal("stop")
    task.resume()
    waits_for(run, task, "end")
    before = len(polls)
    run.client.signal("end")
    output_of(task)
    assert len(polls) == before
