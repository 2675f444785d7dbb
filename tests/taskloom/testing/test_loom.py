import asyncio
import subprocess
import sys
import threading

import pytest

from taskloom import Agent, App, BackgroundTasks, ToolPolicy, tool
from taskloom.testing import Loom, call, say, use
from taskloom_contract.errors import ConfigError, TooLarge

LOOKUP = call(use("lookup", key="a"))


@pytest.fixture
def ran():
    return []


@pytest.fixture
def app(ran):
    @tool(side_effects="read")
    def lookup(key: str) -> str:
        """Look a key up."""
        ran.append(key)
        return f"value-of-{key}"

    @tool(side_effects="external")
    async def charge() -> str:
        """Charge a card, and never hear back."""
        ran.append("charge")
        return await asyncio.Future()

    agent = Agent(
        "a",
        llm="gpt-6-luna",
        tools=[lookup, charge],
        tool_policy=ToolPolicy(allowed_tools={"*", "charge"}),
        background_tasks=BackgroundTasks(),
    )
    return App(agents=[agent])


def test_an_app_runs_through_the_real_api(loom_on_each_database, app):
    run = loom_on_each_database(app)
    script = run.model.script("q", LOOKUP, say("done"))
    assert run.client.submit("a", "q").result().answer == "done"
    assert "value-of-a" in script.seen()


def test_a_crash_repeats_only_the_step_in_flight(loom_on_each_database, app, ran):
    run = loom_on_each_database(app)
    script = run.model.script("q", LOOKUP, say("done", gate="go"))
    task = run.client.submit("a", "q")
    script.reached(1)
    run.crash()
    run.model.open("go")
    assert run.reaches(task, "complete").attempt == 2
    assert (script.steps, ran, run.crashes) == ([0, 1, 1], ["a"], 1)
    assert "task.recovered" in [event.type for event in task.journal().items]


def test_a_crash_in_an_effect_leaves_it_uncertain(loom, app, ran):
    run = loom(app)
    run.model.script("q", call(use("charge")), say("done"))
    task = run.client.submit("a", "q")
    run.until(lambda: ran)
    run.crash()
    run.reaches(task, "paused")
    assert [approval.reason for approval in run.client.approvals().items] == ["uncertain_effect"]


@pytest.mark.parametrize(("when", "runs"), [("before", ["a", "a"]), ("after", ["a"])])
def test_a_crash_point_falls_on_its_side_of_the_commit(loom, app, ran, when, runs):
    run = loom(app)
    script = run.model.script("q", LOOKUP, say("done"))
    run.crash_at(f"commit_step.{when}_commit", nth=2)
    run.reaches(run.client.submit("a", "q"), "complete")
    assert (ran, script.steps, run.crashes) == (runs, [0, 1], 1)


def test_a_tree_survives_a_crash_at_every_crash_point(loom_on_each_database, app):
    run = loom_on_each_database(app)
    run.model.script("child", LOOKUP, say("found"))
    steps = call(use("tasks.spawn", query="child")), call(use("tasks.wait")), say("done")
    script = run.model.script("q", *steps)
    nth = 0
    while run.crashes == nth:
        nth += 1
        run.crash_at("*", nth)
        task = run.reaches(run.client.submit("a", "q"), "complete")
        assert [patch.digest for patch in run.client.session(task.session_id).results] == ["found"]
        assert script.seen().count("found") == 1
    assert nth > 20


def test_a_crash_point_that_cannot_exist_is_refused(loom, app):
    with pytest.raises(ConfigError, match=r"commit_step\.before_commit"):
        loom(app).crash_at("commit_step")


def test_tasks_stay_pending_until_the_worker_is_started(loom, app):
    run = loom(app, worker=False, concurrency=1)
    run.model.default(say("done", delay=0.01))
    tasks = [run.client.submit("a", f"q{n}") for n in range(3)]
    assert {task.get().status for task in tasks} == {"pending"}
    run.start_worker()
    assert [task.result().answer for task in tasks] == ["done"] * 3
    assert run.model.peak_in_flight == 1


def test_an_unscripted_task_fails_the_test_with_its_query(loom, app):
    run = loom(app)
    with pytest.raises(AssertionError, match="no script for 'surprise'"):
        run.reaches(run.client.submit("a", "surprise"), "complete")


def test_settings_come_from_the_test_and_never_from_the_environment(loom, app, monkeypatch):
    monkeypatch.setenv("TASKLOOM_MAX_BACKLOG", "not a number")
    run = loom(app, max_body_bytes=1000)
    with pytest.raises(TooLarge):
        run.client.submit("a", "q" * 1000)
    with pytest.raises(ConfigError, match="LEESE_S"):
        loom(app, leese_s=1)


async def test_it_starts_inside_an_async_test(loom_on_each_database, app):
    assert loom_on_each_database(app).client.tasks().items == []


def test_closing_it_leaves_no_thread_behind(app):
    before = set(threading.enumerate())
    with Loom(app) as run:
        script = run.model.script("q", LOOKUP, say("late", gate="never"))
        run.client.submit("a", "q")
        script.reached(1)
    run.until(lambda: set(threading.enumerate()) <= before, "its threads end")


def test_the_plugin_loads_none_of_the_service():
    code = "import sys, taskloom.testing.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"planner", "task_service", "fastapi", "httpx2", "openai"} & set(loaded)
