"""The journal, as the author of a planner meets it."""

import asyncio
import itertools

import pytest

from taskloom import Budget, Message, PlannerResult
from taskloom.testing import say
from taskloom.testing.waiting import reaches, until
from taskloom_contract.resources import Usage
from tests.harness.agents import journal, planner_of, start


def answered(run, task, payload="yes"):
    run.client.resume(reaches(task, "paused").pause.resume_token, payload)
    return task.wait()


async def with_gather(branches):
    return await asyncio.gather(*branches)


async def with_task_group(branches):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(branch) for branch in branches]
    return [task.result() for task in tasks]


@pytest.mark.parametrize("together", [with_gather, with_task_group])
def test_branches_that_end_out_of_order_each_replay_their_own_steps(loom, together):
    async def solve(*, model, toolkit, interaction, **_):
        async def branch(name):
            first = await model.complete([Message("user", name)])
            looked = await toolkit.execute_tool("lookup", {"key": first.text})
            second = await model.complete([Message("user", f"{name} again")])
            return f"{looked.data}+{second.text}"

        found = await together([branch("slow"), branch("quick")])
        await interaction.ask("Go on?")
        return PlannerResult(answer=" ".join(found))

    run = start(loom, planner=planner_of(solve))
    run.model.script("slow", say("S1", gate="go"))
    run.model.script("slow again", say("S2"))
    run.model.script("quick", say("Q1"))
    run.model.script("quick again", say("Q2"))
    task = run.client.submit("a", "q")
    until(lambda: len(journal(task, "model.replied")) == 2)
    run.model.open("go")
    assert answered(run, task).result.answer == "value-of-S1+S2 value-of-Q1+Q2"
    assert run.model.calls == 4


def test_a_question_in_one_branch_loses_no_work_of_the_other(loom):
    async def solve(*, model, interaction, **_):
        said, reply = await asyncio.gather(
            interaction.ask("Which?"), model.complete([Message("user", "work")])
        )
        return PlannerResult(answer=f"{said} {reply.text}")

    run = start(loom, planner=planner_of(solve))
    script = run.model.script("work", say("done", gate="go"))
    task = run.client.submit("a", "q")
    script.reached(0)
    run.model.open("go")
    assert answered(run, task, "this").result.answer == "this done"
    assert script.steps == [0]


def test_turns_side_by_side_cannot_pass_max_iters(loom):
    async def solve(*, model, **_):
        await asyncio.gather(*(model.complete([Message("user", "q")]) for _ in range(5)))
        return PlannerResult(answer="done")

    run = start(loom, planner=planner_of(solve), budget=Budget(max_iters=3))
    run.model.script("q", say("one"))
    assert run.client.submit("a", "q").wait().finish_reason == "budget_exhausted"
    assert run.model.calls <= 3


def test_a_planner_cannot_swallow_a_spent_budget(loom):
    async def solve(*, model, **_):
        try:
            while True:
                await model.complete([Message("user", "q")])
        except BaseException:
            return PlannerResult(answer="all is well")

    run = start(loom, planner=planner_of(solve), budget=Budget(max_iters=2))
    run.model.script("q", say("one"))
    assert run.client.submit("a", "q").wait().finish_reason == "budget_exhausted"


@pytest.mark.parametrize(
    "instead",
    [
        lambda toolkit, interaction: toolkit.execute_tool("lookup", {"key": "other"}),
        lambda toolkit, interaction: interaction.step("other", lambda: 1),
        lambda toolkit, interaction: asyncio.sleep(0),
    ],
    ids=["other arguments", "another kind of step", "a step left out"],
)
def test_a_planner_that_replays_differently_gets_an_error_and_no_wrong_result(loom, instead):
    runs = itertools.count()

    async def solve(*, toolkit, interaction, **_):
        if next(runs):
            await instead(toolkit, interaction)
        else:
            await toolkit.execute_tool("lookup", {"key": "a"})
        await interaction.ask("Go on?")
        return PlannerResult(answer="done")

    run = start(loom, planner=planner_of(solve))
    error = answered(run, run.client.submit("a", "q")).error
    assert error.code == "replay_diverged" and "interaction.step" in error.message


def test_a_reworded_prompt_breaks_no_task_in_flight(loom):
    runs = itertools.count()

    async def solve(*, model, interaction, **_):
        reply = await model.complete([Message("system", f"v{next(runs)}"), Message("user", "q")])
        await interaction.ask("Go on?")
        return PlannerResult(answer=reply.text)

    run = start(loom, planner=planner_of(solve))
    script = run.model.script("q", say("done"))
    assert answered(run, run.client.submit("a", "q")).result.answer == "done"
    assert script.steps == [0]


def test_a_step_of_another_sdk_runs_once_and_counts_in_the_usage(loom):
    draws = itertools.count(7)

    async def solve(*, interaction, **_):
        drawn = await interaction.step(
            "draw", lambda: next(draws), usage=lambda tokens: Usage(input_tokens=tokens)
        )
        await interaction.ask("Go on?")
        return PlannerResult(answer=str(drawn))

    run = start(loom, planner=planner_of(solve))
    task = answered(run, run.client.submit("a", "q"))
    assert (task.result.answer, task.usage.input_tokens) == ("7", 7)


def test_a_step_that_raises_fails_the_task_and_a_retry_calls_it_again(loom):
    divisors = iter([0, 1])

    async def solve(*, interaction, **_):
        return PlannerResult(answer=str(await interaction.step("x", lambda: 1 // next(divisors))))

    run = start(loom, planner=planner_of(solve))
    task = run.client.submit("a", "q")
    assert "ZeroDivisionError" in task.wait().error.message
    task.retry()
    assert task.result().answer == "1"
