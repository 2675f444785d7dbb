"""Replay of planners with branches: what is found again, and what is refused."""

import asyncio
import itertools

import pytest

from taskloom import Message, PlannerResult
from taskloom.testing import say
from tests.harness.agents import journal, planner_of, start
from tests.harness.sql import sql


@pytest.fixture
def resumed(loom):
    """Runs `solve(attempt, ...)` to a question and on from there. The model echoes its prompt."""

    def resumed(solve, between=lambda run: None, **fields):
        attempts, serial = itertools.count(), itertools.count()

        async def planner(**given):
            answer = await solve(next(attempts), **given)
            await given["interaction"].ask("Go on?")
            return PlannerResult(answer=str(answer))

        run = start(loom, planner=planner_of(planner), **fields)
        run.model.default(lambda request: say(f"re:{request['messages'][-1]['content']}"))
        run.model.script("sample", lambda _: say(f"sample-{next(serial)}"))
        task = run.client.submit("a", "q")
        token = run.reaches(task, "paused").pause.resume_token
        calls = run.model.calls
        between(run)
        run.client.resume(token, "yes")
        ended = task.wait()
        resumed.new_calls, resumed.task = run.model.calls - calls, task
        return ended.result.answer if ended.status == "complete" else ended.error.code

    return resumed


async def ask(model, text):
    return (await model.complete([Message("user", text)])).text


def taking_turns(attempt):
    """`wait` lets "a" go first in the first attempt and "b" in the second, in spite of replay."""
    first_is_done = asyncio.Event()

    async def wait(name):
        if name == "ba"[attempt]:
            await first_is_done.wait()
        await asyncio.sleep(0.02)

    return wait, first_is_done.set


def as_first_released(run):
    sql(run, "DELETE FROM journal WHERE type = 'step.placed'")


def two_branches(call):
    async def solve(attempt, **given):
        wait, done = taking_turns(attempt)

        async def branch(name):
            await wait(name)
            result = await call([name], **given)
            done()
            return result

        return " ".join(await asyncio.gather(branch("a"), branch("b")))

    return solve


def by_model(names, model, **_):
    return ask(model, names[0])


def by_one_step_name(names, interaction, **_):
    return interaction.step("same", lambda: f"re:{names[0]}")


@pytest.mark.parametrize("call", [by_model, by_one_step_name])
def test_branches_that_come_in_another_order_get_their_own_results(resumed, call):
    assert resumed(two_branches(call)) == "re:a re:b"
    assert resumed.new_calls == 0


def test_a_journal_without_places_is_read_by_its_prompts(resumed):
    assert resumed(two_branches(by_model), as_first_released) == "re:a re:b"


def test_a_journal_without_places_is_refused_where_nothing_tells_its_steps_apart(resumed):
    assert resumed(two_branches(by_one_step_name), as_first_released) == "replay_diverged"


def test_a_journal_without_places_replays_branches_that_await_only_steps(resumed):
    async def solve(_, interaction, model, **__):
        async def branch(names):
            said = [await by_one_step_name(names, interaction) for _ in range(2)]
            return f"{said[0]}{said[1]}{await ask(model, names[0])}"

        return " ".join(await asyncio.gather(branch(["a"]), branch(["b"])))

    assert resumed(solve, as_first_released) == "re:are:are:a re:bre:bre:b"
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
