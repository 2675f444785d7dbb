"""Replay of planners with branches: what is found again, and what is refused."""

import asyncio
import itertools
from types import SimpleNamespace

import pytest

from taskloom import BackgroundTasks, Message, PlannerResult
from taskloom.testing import say
from taskloom_planner.journal import by_place, replay
from tests.harness.agents import journal, planner_of, start
from tests.harness.sql import sql
from tests.planner.journal.planners import (
    ask,
    by_model,
    by_one_step_name,
    taking_turns,
    two_branches,
)


@pytest.mark.parametrize("call", [by_model, by_one_step_name])
def test_branches_that_come_in_another_order_get_their_own_results(resumed, call):
    assert resumed(two_branches(call)) == "re:a re:b"
    assert resumed.new_calls == 0


def test_a_planner_without_branches_stores_no_places(resumed):
    assert resumed(lambda _, model, **__: ask(model, "a")) == "re:a"
    assert journal(resumed.task, "step.placed") == []


def test_prompts_may_be_reworded_in_branches_that_await_only_steps(resumed):
    async def solve(attempt, model, **_):
        said = await asyncio.gather(ask(model, f"a{attempt}"), ask(model, f"b{attempt}"))
        return " ".join([*said, await ask(model, f"c{attempt}")])

    assert resumed(solve) == "re:a0 re:b0 re:c0"


def test_instructions_may_be_reworded_in_any_branch(resumed):
    def by_instructed_model(names, model, system_prompt, **_):
        async def call():
            messages = [Message("system", f"{system_prompt}!"), Message("user", names[0])]
            return (await model.complete(messages)).text

        return call()

    def reword(run):
        vars(run.service.catalog.agent("a"))["instructions"] = "New"

    assert resumed(two_branches(by_instructed_model), reword, instructions="Old") == "re:a re:b"


def test_a_call_whose_prompt_depends_on_a_race_never_gets_the_other_outcomes_reply(resumed):
    async def solve(attempt, model, **_):
        (wait, done), ended = taking_turns(attempt), []

        async def branch(name):
            await ask(model, name)
            await wait(name)
            ended.append(name)
            done()

        await asyncio.gather(branch("a"), branch("b"))
        return await ask(model, f"winner {ended[0]}")

    assert resumed(solve) == "replay_diverged"


def test_a_timeout_that_a_replay_does_not_meet_gives_no_wrong_reply(resumed):
    async def solve(attempt, model, interaction, **_):
        try:
            async with asyncio.timeout(None if attempt else 0):
                await interaction.step("slow", lambda: 1)
        except TimeoutError:
            return await ask(model, "fall back")
        return await ask(model, "go on")

    assert resumed(solve) == "replay_diverged"


def test_work_from_a_shared_queue_follows_its_item_to_another_branch(resumed):
    async def solve(attempt, model, interaction, **_):
        (wait, done), items, found = taking_turns(attempt), ["x", "y"], {}

        async def worker(name):
            await wait(name)
            item = items.pop()
            done()
            found[item] = await ask(model, item) + await interaction.step("same", lambda: item)

        await asyncio.gather(worker("a"), worker("b"))
        return found["x"], found["y"]

    assert resumed(solve) == "('re:xx', 're:yy')"
    assert resumed.new_calls == 0


def test_coroutines_under_as_completed_get_their_own_replies(resumed):
    async def solve(_, model, **__):
        async def branch(name):
            return await ask(model, name) == f"re:{name}"

        return all([await done for done in asyncio.as_completed(map(branch, "abcdefgh"))])

    assert (resumed(solve), resumed.new_calls) == ("True", 0)


def test_a_release_that_drops_a_branch_is_noticed(resumed):
    async def solve(attempt, model, **_):
        return await asyncio.gather(*(ask(model, name) for name in "ab"[: 2 - attempt]))

    assert resumed(solve) == "replay_diverged"


def test_a_step_that_only_a_later_release_can_read_is_not_guessed_at(resumed):
    def retype(run):
        sql(run, "UPDATE journal SET type = 'model.dreamt' WHERE type = 'model.replied'")

    assert resumed(lambda _, model, **__: ask(model, "a"), retype) == "replay_diverged"
    assert "Upgrade the worker" in resumed.task.get().error.message


def test_a_fork_keeps_the_turns_that_finished_first(loom):
    async def solve(*, model, inbox, **_):
        said = await asyncio.gather(*(ask(model, name) for name in "ab"))
        news = await inbox.take()
        return PlannerResult(answer=" ".join([*said, *(m.content[-3:] for m in news)]))

    run = start(loom, planner=planner_of(solve))
    slow, quick = run.model.script("a", say("A", gate="go")), run.model.script("b", say("B"))
    task = run.client.submit("a", "q")
    run.until(lambda: journal(task, "model.replied"))
    run.model.open("go")
    task.result()
    assert task.fork(1, instruction="NEW").result().answer == "A B NEW"
    assert (slow.steps, quick.steps) == ([0, 0], [0])


@pytest.mark.parametrize("use", ["prompt", "step"])
def test_a_race_between_branches_that_make_no_call_gives_no_wrong_result(resumed, monkeypatch, use):
    monkeypatch.setattr(by_place, "PATIENCE_S", 0.1)

    async def solve(attempt, model, interaction, **_):
        racers = (asyncio.sleep(0.02 if name == "ab"[attempt] else 60, name) for name in "ab")
        tasks = [asyncio.create_task(racer) for racer in racers]
        [done], _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        winner = done.result()
        return await (
            ask(model, winner) if use == "prompt" else interaction.step("s", lambda: winner)
        )

    assert resumed(solve) == "replay_diverged"


@pytest.mark.parametrize("item", [lambda id: {"id": id}, lambda id: SimpleNamespace(id=id)])
def test_steps_of_one_name_whose_objects_have_changed_places_are_refused(resumed, item):
    async def solve(attempt, interaction, **_):
        (wait, done), items, shared = taking_turns(attempt), [item("x"), item("y")], ["same"]

        async def worker(name):
            await wait(name)
            mine = items.pop()
            done()
            return await interaction.step("same", lambda: str([mine, shared]))

        return await asyncio.gather(worker("a"), worker("b"))

    assert resumed(solve) == "replay_diverged"


def test_a_step_may_change_what_it_has_captured(resumed):
    runs, count = ["before"], 0

    async def call(names, interaction, **_):
        def work():
            nonlocal count
            count += 1
            runs.append(names[0])
            return names[0]

        return await interaction.step("same", work)

    assert (resumed(two_branches(call)), count) == ("a b", 2)


def test_a_call_does_not_take_the_step_of_a_branch_that_may_still_ask(resumed, monkeypatch):
    monkeypatch.setattr(by_place, "PATIENCE_S", 0.1)

    async def solve(attempt, model, **_):
        async def branch(name):
            await asyncio.sleep(0.02 if name == "ab"[attempt] else 60)
            return await ask(model, "the same")

        tasks = [asyncio.create_task(branch(name)) for name in "ab"]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)

    assert resumed(solve) == "replay_diverged"


def test_an_empty_read_in_a_branch_does_not_keep_prompts_from_being_reworded(resumed):
    wordings = itertools.count()

    async def solve(_, model, toolkit, inbox, **__):
        await toolkit.execute_tool("tasks.spawn", {"tool": "lookup", "args": {"key": "k"}})
        await toolkit.execute_tool("tasks.wait")
        await asyncio.gather(inbox.drain(), ask(model, "side"))
        return await ask(model, f"wording {next(wordings)}")

    assert resumed(solve, background_tasks=BackgroundTasks()) == "re:wording 0"


def test_a_sleeping_branch_gets_to_its_step_before_the_task_leaves_to_wait(loom, monkeypatch):
    monkeypatch.setattr(replay, "GRACE_S", 5)

    async def solve(*, model, interaction, **_):
        async def other():
            await asyncio.sleep(0.1)
            await ask(model, "work")

        await asyncio.gather(interaction.ask("Go on?"), other())

    run = start(loom, planner=planner_of(solve))
    script = run.model.script("work", say("done"))
    run.reaches(run.client.submit("a", "q"), "paused")
    assert script.steps == [0]


def test_as_completed_gives_no_call_the_step_of_one_that_only_looks_like_it(resumed):
    got = []

    async def solve(attempt, interaction, **_):
        async def branch(item):
            got.append((item["id"], await interaction.step("same", lambda: item["id"])))

        for done in asyncio.as_completed([branch({"id": "ab"[attempt]})]):
            await done

    assert resumed(solve) == "replay_diverged" and got == [("a", "a")]
