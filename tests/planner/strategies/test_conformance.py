import asyncio
import itertools

import pytest

from examples.custom_planner import BestOfSeveral
from taskloom import Message, PlannerResult
from taskloom.testing.conformance import PlannerConformance
from tests.harness.agents import planner_of

pytestmark = pytest.mark.slow


class TestReactive(PlannerConformance):
    planner = "reactive"


class TestPlanExecuteReflect(PlannerConformance):
    planner = "plan_execute_reflect"


class TestReflectDecideAct(PlannerConformance):
    planner = "reflect_decide_act"


class TestTheExample(PlannerConformance):
    planner = BestOfSeveral()


async def ask_between_lookups(*, toolkit, interaction, **_):
    first = await toolkit.execute_tool("lookup", {"key": "a"})
    key = await interaction.ask("Which key next?")
    second = await toolkit.execute_tool("lookup", {"key": key})
    return PlannerResult(answer=first.to_text() + second.to_text())


class TestAPlannerThatAsksAPerson(PlannerConformance):
    planner = planner_of(ask_between_lookups)
    steerable = False


def suite_for(solve):
    return type("Suite", (PlannerConformance,), {"planner": planner_of(solve)})()


def test_a_planner_that_replays_differently_does_not_conform(loom):
    runs = itertools.count()

    async def solve(*, interaction, **_):
        await interaction.step(f"run-{next(runs)}", lambda: 1)
        return PlannerResult(answer="done")

    with pytest.raises(AssertionError, match="replay_diverged"):
        suite_for(solve).test_a_crash_after_every_step_repeats_none_and_changes_no_answer(loom)


def test_a_planner_that_shares_state_between_tasks_does_not_conform(loom):
    messages = []

    async def solve(*, user_message, model, **_):
        messages.append(Message("user", user_message))
        await asyncio.sleep(0)
        return PlannerResult(answer=(await model.complete(messages)).text)

    with pytest.raises(AssertionError, match="Two tasks are mixed"):
        suite_for(solve).test_one_instance_keeps_its_tasks_apart(loom)


def test_a_planner_that_ignores_its_inbox_does_not_conform(loom):
    async def solve(*, user_message, model, **_):
        return PlannerResult(answer=(await model.complete([Message("user", user_message)])).text)

    with pytest.raises(AssertionError, match=r"inbox\.take"):
        suite_for(solve).test_steering_reaches_the_model_once(loom)
