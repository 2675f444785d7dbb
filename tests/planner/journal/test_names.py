"""`interaction.named`: calls that are found by a name, whichever branch makes them."""

import asyncio
import contextlib
import itertools

import pytest

from taskloom import Agent, App, PlannerResult, ToolPolicy, tool
from taskloom.testing import say
from taskloom_planner.journal import by_place
from tests.harness.agents import planner_of, start
from tests.planner.journal.planners import (
    ask,
    by_one_step_name,
    taking_turns,
    two_branches,
)


@pytest.mark.parametrize(("named", "outcome"), [(True, "True"), (False, "replay_diverged")])
def test_calls_that_look_the_same_under_as_completed_need_names(resumed, named, outcome):
    async def solve(_, interaction, **__):
        async def branch(names):
            if not named:
                return await by_one_step_name(names, interaction) == f"re:{names[0]}"
            with interaction.named(names[0]):
                return await by_one_step_name(names, interaction) == f"re:{names[0]}"

        return all([await done for done in asyncio.as_completed([branch([n]) for n in "abcd"])])

    assert resumed(solve) == outcome


def test_a_release_may_add_remove_move_and_reword_named_calls(resumed):
    async def solve(attempt, model, interaction, **_):
        async def call(name):
            with interaction.named(name):
                return await ask(model, f"{name}{attempt}")

        if attempt == 0:
            return [await call(name) for name in ("gone", "loop", "loop", "moved", "kept")]
        said = [await call("new"), await call("kept"), *await asyncio.gather(call("moved"))]
        return " ".join([*said, await call("loop"), await call("loop"), await call("loop")])

    assert resumed(solve) == "re:new1 re:kept0 re:moved0 re:loop0 re:loop0 re:loop1"
    assert resumed.new_calls == 2


def test_concurrent_calls_under_one_name_never_swap(resumed):
    async def call(names, interaction, **_):
        with interaction.named("one name"):
            return await by_one_step_name(names, interaction)

    assert resumed(two_branches(call)) == "re:a re:b"


def test_a_bad_name_fails_with_the_remedy(loom):
    async def solve(*, interaction, **_):
        interaction.named(7)

    error = start(loom, planner=planner_of(solve)).client.submit("a", "q").wait().error
    assert error.code == "planner_error" and "1 to 200 characters" in error.message


@pytest.mark.parametrize("named_in", [0, 1], ids=["removed", "added"])
def test_a_named_call_does_not_shift_the_unnamed_ones(resumed, named_in):
    async def solve(attempt, model, interaction, **_):
        if attempt == named_in:
            with interaction.named("extra"):
                assert await ask(model, "extra") == "re:extra"
        return f"{await ask(model, 'one')} {await ask(model, 'two')}"

    assert resumed(solve) == "re:one re:two"


def test_a_release_may_put_a_name_on_a_call_that_has_been_made(resumed):
    async def solve(attempt, model, interaction, **_):
        with interaction.named("first") if attempt else contextlib.nullcontext():
            first = await ask(model, "one")
        return f"{first} {await ask(model, 'two')}"

    assert (resumed(solve), resumed.new_calls) == ("re:one re:two", 0)


@pytest.fixture
def paying():
    """An agent's fields for a tool with an effect. `paid` has its runs."""

    @tool(side_effects="external")
    async def pay(note: str) -> str:
        """Pay."""
        paid.append(note)
        return "ok"

    paid = []
    return {"tools": [pay], "tool_policy": ToolPolicy(allowed_tools=["pay"])}, paid


@pytest.mark.parametrize("moved", [False, True])
def test_a_named_effect_is_not_repeated_with_other_arguments(resumed, paying, moved):
    async def solve(attempt, toolkit, interaction, **_):
        with interaction.named("invoice"):
            call = toolkit.execute_tool("pay", {"note": f"wording {attempt}"})
            return await (asyncio.create_task(call) if attempt and moved else call)

    fields, paid = paying
    assert (resumed(solve, **fields), paid) == ("replay_diverged", ["wording 0"])


@pytest.mark.parametrize(("named", "outcome"), [(True, "done"), (False, "replay_diverged")])
def test_an_effect_is_not_repeated_when_its_branch_is_cancelled(resumed, paying, named, outcome):
    async def solve(attempt, toolkit, interaction, **_):
        wait, _ = taking_turns(attempt)

        async def worker(name):
            await wait(name)
            workers["ab".replace(name, "")].cancel()
            with interaction.named("invoice") if named else contextlib.nullcontext():
                await toolkit.execute_tool("pay", {"note": "x"})

        workers = {name: asyncio.create_task(worker(name)) for name in "ab"}
        await asyncio.wait(workers.values())
        return "done"

    fields, paid = paying
    assert (resumed(solve, **fields), paid) == (outcome, ["x"])


def test_a_named_call_does_not_wait_for_ever_for_an_idle_worker(resumed, monkeypatch):
    monkeypatch.setattr(by_place, "PATIENCE_S", 3600)

    async def solve(attempt, model, interaction, **_):
        found = asyncio.Queue()

        async def worker(name):
            if name != "ab"[attempt]:
                await asyncio.Event().wait()
            for item in "xy":
                with interaction.named(item):
                    found.put_nowait(await ask(model, item))

        workers = [asyncio.create_task(worker(name)) for name in "ab"]
        said = await found.get() + await found.get()
        for each in workers:
            each.cancel()
        return said

    assert (resumed(solve), resumed.new_calls) == ("re:xre:y", 0)


@pytest.mark.slow
def test_a_step_that_went_to_one_of_two_calls_is_not_given_to_the_other_later(loom, monkeypatch):
    monkeypatch.setattr(by_place, "NAMED_PATIENCE_S", 0)
    attempts = itertools.count()

    async def solve(*, interaction, **_):
        attempt = next(attempts)

        async def branch(names):
            if names[0] not in ("a", "b", "ab")[attempt]:
                await asyncio.Event().wait()
            with interaction.named("one name"):
                await by_one_step_name(names, interaction)
            await interaction.ask(f"{names[0]} has its result")

        await asyncio.gather(branch(["a"]), branch(["b"]))

    run = start(loom, planner=planner_of(solve))
    task = run.client.submit("a", "q")
    for _ in range(2):
        run.client.resume(run.reaches(task, "paused").pause.resume_token, "yes")
    assert task.wait().error.code == "replay_diverged"


def test_a_named_inbox_read_keeps_its_messages_in_another_branch(loom):
    attempts = itertools.count()

    async def solve(*, inbox, interaction, **_):
        with interaction.named("news"):
            read = inbox.take()
            heard = await (asyncio.create_task(read) if next(attempts) else read)
        await interaction.ask("Go on?")
        return PlannerResult(output=[message.content for message in heard])

    run = loom(App(agents=[Agent("a", llm="any", planner=planner_of(solve))]), worker=False)
    task = run.client.submit("a", "q")
    task.steer("STEER")
    run.start_worker()
    run.client.resume(run.reaches(task, "paused").pause.resume_token, "yes")
    assert task.result().output == ["STEER"]


def test_branches_that_share_a_name_and_swap_their_work_get_their_own_replies(resumed):
    delays = itertools.cycle([(0.02, 0.2), (0.2, 0.02)])

    async def solve(_, model, interaction, **__):
        items = ["a", "b"]

        async def worker(delay):
            await asyncio.sleep(delay)
            item = items.pop()
            with interaction.named("item"):
                return await ask(model, item) == f"re:{item}"

        return all(await asyncio.gather(*map(worker, next(delays))))

    assert resumed(solve) == "True"


@pytest.mark.slow
def test_committing_a_move_does_not_renumber_the_branches_that_follow(loom):
    attempts, replies, seen = itertools.count(), itertools.count(), []

    async def planner(model, interaction, **_):
        async def plan():
            with interaction.named("plan"):
                return await ask(model, "plan")

        async def branch():
            await plan()
            return await asyncio.gather(ask(model, "same"), ask(model, "same"))

        if next(attempts):
            seen.append(await asyncio.create_task(branch()))
        else:
            await plan()
        await interaction.ask("first")
        await interaction.ask("second")
        return PlannerResult(answer="done")

    run = start(loom, planner=planner_of(planner))
    run.model.default(lambda _: say(f"reply {next(replies)}"))
    task = run.client.submit("a", "job")
    for _ in range(2):
        run.client.resume(run.reaches(task, "paused").pause.resume_token, "yes")
    assert task.result().answer == "done" and seen[0] == seen[-1] and run.model.calls == 3
