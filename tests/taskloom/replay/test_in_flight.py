"""Which tasks in flight a release would break."""

import pytest

from taskloom import Agent, App, Confirmation, Message, PlannerResult, ToolPolicy, rule, tool
from taskloom.replay.in_flight import faults_of
from taskloom.testing import call, say, use
from tests.harness.agents import planner_of
from tests.task_service.team import WAIT, spawn
from tests.taskloom.replay.shop import FIND, REFUND, pausing, shop


def faults(run, app, task):
    return " ".join(run.call(faults_of(app.catalog, task.recording(tree=False).tasks[0])))


@tool(side_effects="read", name="refund")
def refund_in_euros(order: str, euros: float) -> str:
    return "refunded"


@rule("input")
def never_called(subject):
    raise AssertionError


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({}, ""),
        ({"instructions": "New.", "guardrails": [never_called], "llm": "other"}, ""),
        ({"tools": []}, "about to call 'refund'"),
        ({"tool_policy": ToolPolicy(denied_tools={"refund"})}, "about to call 'refund'"),
        ({"tools": [refund_in_euros]}, "euros"),
        ({"queue": "other"}, "no queue 'default'"),
    ],
)
def test_a_task_that_awaits_an_approval(loom, fields, fault):
    run, runs = loom(shop([], confirmation=Confirmation(always=["refund"]))), []
    run.model.script("job", FIND, REFUND, say("done"))
    run.reaches(task := run.client.submit("a", "job"), "paused")
    found = faults(run, shop(runs, **fields), task)
    assert (fault in found if fault else not found) and not runs and run.model.calls == 2


def test_a_parent_that_waits_and_a_task_that_has_not_begun(loom):
    run = loom(shop([]))
    run.model.script("job", call(spawn("part")), WAIT)
    run.model.script("part", say("found", gate="never"))
    run.reaches(parent := run.client.submit("a", "job", session_id="s"), "waiting")
    queued = run.client.submit("a", "next", session_id="s")
    renamed = App([Agent("b", llm="any")])
    for task in (parent, queued):
        assert not faults(run, shop([]), task) and "no agent 'a'" in faults(run, renamed, task)
    assert "tasks.wait" in faults(run, shop([], background_tasks=None), parent)


@pytest.mark.parametrize(
    ("steps", "fault"),
    [("book mail", ""), ("book mail pay", "replay_diverged"), ("mail book", "replay_diverged")],
)
def test_a_planner_whose_steps_have_changed(loom, steps, fault):
    effects = []

    def app_with(names):
        async def solve(interaction, model, **_):
            for name in names.split():
                await interaction.step(name, lambda: effects.append(1))
            await model.complete([Message("user", "Hi")])
            await interaction.ask("Which?")
            return PlannerResult(answer="done")

        return shop([], planner=planner_of(solve))

    run = loom(app_with("book mail"))
    run.model.default(say("Hello"))
    run.reaches(task := run.client.submit("a", "job"), "paused")
    found = faults(run, app_with(steps), task)
    assert (fault in found if fault else not found) and len(effects) == 2


@pytest.mark.parametrize("stage", ["input", "tool_call", "tool_result", "output"])
def test_a_task_that_a_rule_has_paused_is_sound(loom, stage):
    run = loom(app := shop([], guardrails=pausing(stage)))
    run.model.script("job", FIND, say("done"))
    run.reaches(task := run.client.submit("a", "job"), "paused")
    assert not faults(run, app, task)


@pytest.mark.parametrize("caller", ["repair", "spawn", "planner"])
def test_an_open_call_is_seen_whoever_made_it(loom, caller):
    args = {"order": "A", "cents": 5}

    async def solve(toolkit, **_):
        await toolkit.execute_tool("refund", args)

    planner = planner_of(solve) if caller == "planner" else "reactive"
    run = loom(app := shop([], planner=planner, confirmation=Confirmation(always=["refund"])))
    asked = use("tasks.spawn", tool="refund", args=args) if caller == "spawn" else use("refund")
    run.model.script("job", call(asked))
    run.model.default(say('{"order": "A", "cents": 5}'))
    run.reaches(task := run.client.submit("a", "job"), "paused")
    assert not faults(run, app, task)
    assert "'refund'" in faults(run, shop([], planner=planner, tools=[]), task)
