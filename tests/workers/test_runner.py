"""The runner, in this process."""

import asyncio
import sys

import pytest

from taskloom import App, PlannerResult
from taskloom.testing import call, say, use
from tests.harness.agents import planner_of, start
from tests.task_service.team import lead, types


def test_suspects_run_one_after_another_and_hold_no_slot_meanwhile(loom, monkeypatch):
    monkeypatch.setattr("taskloom_service.lifecycle.attempts._SUSPECT_WAIT_S", 3600)
    run = loom(App(agents=[lead()]), concurrency=4)
    script = run.model.script("job", say("done", gate="go"))
    run.model.script("new", say("done"))
    tasks = [run.client.submit("lead", "job") for _ in range(4)]
    for asked in (4, 8):
        run.until(lambda asked=asked: len(script.steps) == asked)
        run.crash()
    run.until(lambda: len(run.client.tasks(status="waiting").items) == 3)
    run.client.submit("lead", "new").result()
    run.model.open("go")
    assert [task.result().answer for task in tasks] == ["done"] * 4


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
