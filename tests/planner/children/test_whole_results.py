"""A planner's code gets whole results. Only their text, which is for a model, is shortened."""

import pytest

from taskloom import Agent, App, BackgroundTasks, PlannerResult, ToolLimits, tool
from taskloom.testing import say
from taskloom_planner.tool_calls import overflow
from tests.harness.agents import planner_of, start


@tool(side_effects="pure")
def make(n: int, size: int) -> dict:
    """A result of about this size."""
    return {"n": n, "text": "x" * size}


def lead_with(loom, solve, **fields):
    rules = BackgroundTasks(agents=["writer"], max_total=300, max_concurrent=300)
    lead = Agent(
        "a", llm="any", tools=[make], planner=planner_of(solve), background_tasks=rules, **fields
    )
    return loom(App(agents=[lead, Agent("writer", llm="any")]))


@pytest.mark.slow
def test_code_gets_every_outcome_of_a_wait_each_time(loom):
    async def solve(*, toolkit, **_):
        for n in range(210):
            await toolkit.execute_tool(
                "tasks.spawn", {"tool": "make", "args": {"n": n, "size": 300}}
            )
        results = [await toolkit.execute_tool(f"tasks.{name}") for name in ("wait", "wait", "list")]
        found = [[task["facts"]["n"] for task in result.data["tasks"]] for result in results]
        return PlannerResult(output={"found": found, "shown": len(results[0].to_text())})

    output = lead_with(loom, solve).client.submit("a", "q").result(timeout=120).output
    assert output["found"] == [list(range(210))] * 3
    assert output["shown"] <= ToolLimits().clamp_chars


def test_code_gets_a_childs_long_answer_whole(loom):
    async def solve(*, toolkit, **_):
        child = await toolkit.execute_tool("tasks.spawn", {"query": "write"})
        [waited] = (await toolkit.execute_tool("tasks.wait")).data["tasks"]
        got = await toolkit.execute_tool("tasks.get", {"task_id": child.data["task_id"]})
        return PlannerResult(output=[len(waited["digest"]), len(got.data["digest"])])

    run = lead_with(loom, solve)
    run.model.script("write", say("y" * 60_000))
    assert run.client.submit("a", "q").result().output == [60_000, 60_000]


async def measure(*, toolkit, interaction, **_):
    result = await toolkit.execute_tool("make", {"n": 1, "size": 90_000})
    await interaction.ask("Go on?")
    if result.error:
        return PlannerResult(answer=result.error.code)
    return PlannerResult(output=[len(result.data["text"]), len(result.to_text()) <= 50_000])


def measured(run):
    task = run.client.submit("a", "q")
    run.client.resume(run.reaches(task, "paused").pause.resume_token, "yes")
    return task.result()


@pytest.mark.parametrize("limits", [ToolLimits(), ToolLimits(artifact_over_chars=None)])
def test_code_gets_a_tools_long_result_whole_also_in_a_replay(loom, limits):
    run = start(loom, tools=[make], planner=planner_of(measure), tool_limits=limits)
    assert measured(run).output == [90_000, True]


def test_a_result_that_is_too_long_even_for_code_is_an_error(loom, monkeypatch):
    monkeypatch.setattr(overflow, "MAX_WHOLE_CHARS", 80_000)
    run = start(loom, tools=[make], planner=planner_of(measure))
    assert measured(run).answer == "invalid_result"
