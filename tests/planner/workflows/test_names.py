"""Calls are found by their names, whatever a release or the timing does to their order."""

import asyncio
import random
from collections import Counter

import pytest
from pydantic import BaseModel

from tests.harness.workflows import begin, error_of, output_of, waits_for
from tests.task_service.team import pending_approval


@pytest.mark.parametrize(
    "after", ["a b c wait", "new a b c wait", "c a wait b", "wait c", "b new wait a other"]
)
def test_a_release_adds_removes_and_moves_calls_under_a_waiting_job(loom, after):
    program, runs = ["a b c wait"], Counter()

    def work(name):
        runs[name] += 1
        return name.upper()

    async def flow(ctx):
        return [
            await (ctx.wait_for("go") if name == "wait" else ctx.step(name, work, name))
            for name in program[-1].split()
        ]

    run, task = begin(loom, flow)
    waits_for(run, task, "go")
    program.append(after)
    run.client.signal("go", "WAIT")
    assert output_of(task) == after.upper().split() and set(runs.values()) == {1}


def test_a_wait_that_a_release_has_removed_takes_no_signal(loom):
    names = ["old"]

    async def flow(ctx):
        await asyncio.gather(ctx.wait_for(names[-1]), ctx.wait_for("wake"))

    run, task = begin(loom, flow)
    waits_for(run, task, "old", "wake")
    names.append("new")
    run.client.signal("wake")
    waits_for(run, task, "new")
    run.client.signal("old")
    run.client.signal("new")
    output_of(task)
    assert [signal.name for signal in run.client.signals(status="unclaimed").items] == ["old"]


def test_a_value_that_no_longer_fits_fails_clearly_and_is_there_after_the_fix(loom):
    class Old(BaseModel):
        cents: int

    class New(Old):
        currency: str

    class Fixed(Old):
        currency: str = "EUR"

    kinds, runs = [Old], []

    async def flow(ctx):
        def price() -> kinds[-1]:
            runs.append(1)
            return Old(cents=5)

        try:
            found = await ctx.step("price", price)
        except Exception:  # It must not be able to go another way than it did.
            return "caught"
        await ctx.wait_for("go")
        return found

    run, task = begin(loom, flow)
    waits_for(run, task, "go")
    kinds.append(New)
    run.client.signal("go")
    error = error_of(task)
    assert error.code == "type_mismatch" and "'price'" in error.message
    assert "currency" in error.message
    kinds.append(Fixed)
    task.retry()
    assert output_of(task) == {"cents": 5, "currency": "EUR"} and runs == [1]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("with_arguments", [True, False])
def test_concurrent_calls_of_one_name_never_swap_results(loom, seed, with_arguments):
    rng, runs = random.Random(seed), Counter()

    async def flow(ctx):
        async def branch(number):
            async def work(*_):
                await asyncio.sleep(rng.random() / 100)
                runs[number] += 1
                return number

            found = []
            for turn in range(3):
                await asyncio.sleep(rng.random() / 100)
                found.append(await ctx.step("work", work, *[number, turn] * with_arguments))
                await ctx.sleep("rest", rng.randint(1, 5))
            return found

        async with asyncio.TaskGroup() as group:
            branches = [group.create_task(branch(number)) for number in range(4)]
        return [each.result() for each in branches]

    run, task = begin(loom, flow, worker=False)
    run.crash_at("*", rng.randint(3, 25))
    run.start_worker()
    assert output_of(task) == [[number] * 3 for number in range(4)]
    assert run.crashes == 1 and runs.total() <= 12 + 4


def test_one_branch_goes_on_while_another_waits(loom):
    done = []

    async def flow(ctx):
        async def busy():
            for number in range(3):
                await ctx.step("work", done.append, number)
                await ctx.sleep("rest", 60)

        return (await asyncio.gather(ctx.wait_for("go"), busy()))[0]

    run, task = begin(loom, flow)
    run.skip(600)
    waits_for(run, task, "go")
    assert done == [0, 1, 2]
    run.client.signal("go", 7)
    assert output_of(task) == 7


@pytest.mark.parametrize("winner", ["signal", "timer"])
def test_a_race_has_the_same_winner_in_every_replay(loom, winner):
    winners = []

    async def flow(ctx):
        calls = {"timer": ctx.sleep("limit", 60), "signal": ctx.wait_for("go")}
        names = {asyncio.ensure_future(made): name for name, made in calls.items()}
        done, pending = await asyncio.wait(names, return_when=asyncio.FIRST_COMPLETED)
        for loser in pending:
            loser.cancel()
        winners.append([names[each] for each in done])
        await ctx.wait_for("end")

    run, task = begin(loom, flow)
    waits_for(run, task, "go", "limit")
    run.client.signal("go") if winner == "signal" else run.skip(61)
    waits_for(run, task, "end")
    run.skip(61) if winner == "signal" else run.client.signal("go")
    run.client.signal("end")
    output_of(task)
    assert winners == [[winner]] * 2
    assert len(run.client.signals(status="unclaimed").items) == (winner == "timer")


@pytest.mark.parametrize("side_by_side", [False, True])
def test_a_list_that_a_release_has_shifted_gives_each_item_its_own_result(loom, side_by_side):
    lists, runs = ["abc"], []

    async def charge(customer):
        runs.append(customer)
        return customer

    async def flow(ctx):
        calls = (ctx.step("charge", charge, customer) for customer in lists[-1])
        found = await asyncio.gather(*calls) if side_by_side else [await each for each in calls]
        await ctx.wait_for("go")
        return found

    run, task = begin(loom, flow)
    waits_for(run, task, "go")
    lists.append("bcd")
    run.client.signal("go")
    assert output_of(task) == [*"bcd"] and sorted(runs) == [*"abcd"]


def test_a_client_whose_attributes_change_does_not_confuse_its_calls(loom):
    class Api:
        requests = 0

        async def get(self, number):
            self.requests += 1
            return number

    api = Api()

    async def flow(ctx):
        async def branch(number):
            await asyncio.sleep(number / 200)
            return await ctx.step("get", api.get, number)

        found = await asyncio.gather(*map(branch, range(3)))
        await ctx.sleep("replay", 60)
        return found

    assert output_of(begin(loom, flow)[1]) == [0, 1, 2] and api.requests == 3


@pytest.mark.parametrize("now", ["abx", "xbc"])
@pytest.mark.parametrize("side_by_side", [False, True])
def test_an_item_that_a_release_has_replaced_gets_no_other_result(loom, now, side_by_side):
    lists = ["abc"]

    async def flow(ctx):
        calls = (ctx.step("charge", str.upper, customer) for customer in lists[-1])
        found = await asyncio.gather(*calls) if side_by_side else [await each for each in calls]
        await ctx.wait_for("go")
        return found

    run, task = begin(loom, flow)
    waits_for(run, task, "go")
    lists.append(now)
    run.client.signal("go")
    assert error_of(task).code == "replay_diverged"
    task.retry(all_failures=True)
    assert output_of(task) == [*"ABC"]


@pytest.mark.parametrize(
    ("now", "has_acted", "asks_again"),
    [("Pay 99?", True, True), ("Pay Bob 10?", False, True), ("May I pay 10?", True, False)],
)
def test_a_decision_holds_for_its_own_question(loom, now, has_acted, asks_again):
    questions = ["Pay 10?"]

    async def flow(ctx):
        decision = await ctx.approval("pay", questions[-1])
        if has_acted:
            await ctx.step("note", str)
        await ctx.wait_for("go")
        await ctx.sleep("replay", 60)
        return decision.approve

    run, task = begin(loom, flow)
    run.client.approve(pending_approval(run).id)
    waits_for(run, task, "go")
    questions.append(now)
    run.client.signal("go")
    if asks_again:
        again = pending_approval(run)
        assert again.detail == now
        run.client.deny(again.id)
    assert output_of(task) is not asks_again


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize("is_last", [False, True])
def test_a_forgotten_await_fails_the_task_before_its_next_call(loom, is_last):
    paid = []

    async def flow(ctx):
        if ctx.approval("large", "Pay?") and not is_last:
            await ctx.step("pay", paid.append, 1)

    assert "'large' was never awaited" in error_of(begin(loom, flow)[1]).message and not paid
