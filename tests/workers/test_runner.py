"""The runner, in this process."""

import asyncio
import sys
from collections import Counter

import pytest

from taskloom import Agent, App, PlannerResult, tool
from taskloom.testing import call, say, use
from tests.harness.agents import planner_of, start
from tests.harness.sql import sql
from tests.task_service.team import lead, rows, types


def test_suspects_run_side_by_side_unless_they_were_lost_in_other_work(loom, monkeypatch):
    monkeypatch.setattr("taskloom_service.lifecycle.attempts._SUSPECT_WAIT_S", 3600)
    inside, go = set(), []

    @tool(side_effects="read")
    async def risky() -> str:
        """Wait."""
        inside.add(me := object())
        try:
            while not go:
                await asyncio.sleep(0.01)
        finally:
            inside.remove(me)
        return "ok"

    run = loom(App(agents=[Agent("lead", llm="any", tools=[risky])]))
    script = run.model.script("talking", say("done", gate="go"))
    run.model.script("calling", call(use("risky")), say("done"))
    run.model.script("new", say("done"))
    tasks = [run.client.submit("lead", query) for query in ["talking", "calling"] * 3]
    for asked in (3, 6):
        run.until(lambda asked=asked: (len(script.steps), len(inside)) == (asked, 3))
        run.crash()

    def queries(status):
        return [task.query for task in run.client.tasks(status=status).items]

    run.until(lambda: len(queries("waiting")) == len(queries("running")) == 3)
    assert len(set(queries("running"))) == 1
    run.client.submit("lead", "new").result()
    run.model.open("go")
    go.append(True)
    assert [task.result().answer for task in tasks] == ["done"] * 6


def test_suspects_in_the_same_work_get_fewer_with_each_loss(loom):
    run = loom(App(agents=[lead()]))
    run.model.script("job", say("done", gate="go"))
    tasks = [run.client.submit("lead", "job") for _ in range(10)]
    states = "SELECT state FROM tasks WHERE losses = $1"
    for losses, at_once in enumerate([10, 10, 10, 8, 1]):
        expected = {"running": at_once, "waiting": 10 - at_once}
        run.until(
            lambda n=losses, e=expected: (
                Counter(r["state"] for r in rows(run, states, n)) == Counter(e)
            )
        )
        if at_once > 1:
            sql(run, "UPDATE tasks SET losses = $1 WHERE state = 'waiting'", losses + 1)
            run.crash()
    run.model.open("go")
    assert [task.result().answer for task in tasks] == ["done"] * 10


@pytest.mark.parametrize("fault", [sys.exit, lambda: next(iter(()))])
@pytest.mark.parametrize("in_step", [True, False])
def test_a_planner_that_exits_or_stops_an_iteration_fails_only_its_task(loom, fault, in_step):
    async def solve(user_message, interaction, **_):
        if user_message == "bad":
            await interaction.step("fault", fault) if in_step else fault()
        return PlannerResult(answer="done")

    run = start(loom, planner=planner_of(solve))
    assert run.client.submit("a", "bad").wait().status == "failed"
    assert run.client.submit("a", "good").result().answer == "done"


def test_a_message_that_comes_after_the_last_read_gets_another_attempt(loom):
    async def solve(inbox, **_):
        late = await inbox.drain()
        if not late:
            await asyncio.to_thread(run.until, lambda: steered)
        return PlannerResult(answer=late[0].content if late else "early")

    steered = []
    run = start(loom, planner=planner_of(solve))
    task = run.client.submit("a", "job")
    run.reaches(task, "running")
    steered.append(task.steer("late"))
    assert task.result().answer == "late" and "steering.undelivered" not in types(task)


def test_an_observer_that_raises_holds_up_no_task(loom):
    run = loom(App(agents=[lead()]))
    run.service.observers.insert(0, lambda _: 1 / 0)
    run.model.script("job", say("done"))
    assert run.client.submit("lead", "job").result().answer == "done"


@pytest.mark.parametrize("kind", ["sync", "async"])
def test_the_apps_tool_context_overrides_the_jobs(loom, kind):
    def provide(task):
        return {"token": task.user_id * 10}

    async def provide_later(task):
        return provide(task)

    run = loom(App(agents=[lead()], tool_context=provide if kind == "sync" else provide_later))
    script = run.model.script("job", call(use("secret")), say("done"))
    run.client.submit("lead", "job", user_id="u", tool_context={"token": "forged"}).result()
    assert "token-of-10" in script.seen()
    assert run.client.submit("lead", "job").wait().error.code == "tool_context_failed"


def test_a_task_keeps_its_planner_when_a_release_gives_the_agent_another(loom):
    run = loom(App(agents=[lead()]))
    run.model.script("job", call(use("ask")), say("done"))
    task = run.client.submit("lead", "job")
    token = run.reaches(task, "paused").pause.resume_token
    run.service.catalog.agents["lead"] = lead(planner="plan_execute_reflect")
    run.client.resume(token)
    assert task.result().answer == "done"
