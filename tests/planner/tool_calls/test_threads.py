"""Sync calls that hang, and code that exits, take nothing from the other tasks."""

import asyncio
import sys
import threading

import pytest
from structlog.testing import capture_logs

from taskloom import App, Confirmation, PlannerResult, rule, tool
from taskloom.testing import call, say, until, use
from taskloom_planner import thread_pool
from taskloom_planner.thread_pool import ThreadPool, abandoned_threads
from tests.harness import agents
from tests.planner.tool_calls.calls import app, codes, finish, results, start

DONE = say("done")
THREADS = 130
"""Of a worker with one slot."""


@pytest.fixture
def freed():
    yield (event := threading.Event())
    event.set()


@tool(side_effects="read", timeout_s=30)
def quick() -> str:
    return "quick"


@pytest.mark.parametrize("where", ["sync tool", "to_thread"])
def test_calls_that_hang_past_their_timeout_leave_threads_for_the_others(loom, freed, where):
    def in_a_thread() -> None:
        freed.wait()

    async def on_the_loop() -> None:
        await asyncio.to_thread(freed.wait)

    declare = tool(side_effects="read", timeout_s=0.2, name="hang")
    hang = declare(in_a_thread if where == "sync tool" else on_the_loop)
    run, before = loom(app(hang, quick), concurrency=1), abandoned_threads()
    with capture_logs() as logs:
        task, script = finish(run, call(*[use("hang")] * 70, times=3), call(use("quick")), DONE)
    assert codes(script) == ["timeout"] * 210 + [None]
    abandoned = [log for log in logs if log["event"] == "thread.abandoned"]
    assert {(log["culprit"], log["task_id"]) for log in abandoned} == {("tool hang", task.id)}
    assert "in wait" in abandoned[-1]["trace"]
    assert abandoned_threads() > THREADS
    freed.set()
    until(lambda: abandoned_threads() <= before, "the threads have returned")


def test_the_thread_of_a_cancelled_step_is_abandoned_under_its_name(loom, freed):
    began = threading.Event()

    async def solve(interaction, **_):
        await interaction.step("fetch", lambda: began.set() or freed.wait())

    run = agents.start(loom, planner=agents.planner_of(solve))
    with capture_logs() as logs:
        task = run.client.submit("a", "job")
        until(began.is_set, "the step has begun")
        task.cancel()
        until(lambda: "step fetch" in [log.get("culprit") for log in logs], "it is logged")


@pytest.mark.parametrize("what", ["tool", "rule", "callback"])
def test_no_timeout_runs_while_a_call_waits_for_a_thread(loom, freed, monkeypatch, what):
    monkeypatch.setattr("taskloom_planner.tool_calls.approval.CALLBACK_TIMEOUT_S", 0.5)
    fields = {
        "tool": {},
        "rule": {"guardrails": [rule("tool_call", timeout_s=0.5)(lambda subject: None)]},
        "callback": {"confirmation": Confirmation(always=["brief"], callback=lambda _: True)},
    }
    brief = tool(side_effects="read", timeout_s=0.5, name="brief")(quick.__wrapped__)
    run, pool = loom(app(brief, **fields[what])), ThreadPool(1, "tool")
    pool.submit(freed.wait)

    async def use_only_that_pool():
        asyncio.get_running_loop().set_default_executor(pool)

    run.call(use_only_that_pool())
    task, script = start(run, call(use("brief")), DONE)
    until(lambda: pool._waiting, "the call waits")
    run.call(asyncio.sleep(0.6))  # The loop fires its timers in order.
    freed.set()
    assert task.result().answer == "done" and results(script) == ["quick"]


def test_a_pool_replaces_only_so_many_threads_and_goes_on_when_one_returns(freed, monkeypatch):
    monkeypatch.setattr(thread_pool, "MAX_ABANDONED", 2)
    pool = ThreadPool(1, "tool")
    for _ in range(3):
        hung = pool.submit(freed.wait)
        until(hung.running, "it has a thread")
        assert not hung.cancel()
    withdrawn, waiting = pool.submit(sys.exit), pool.submit(str, 7)
    assert withdrawn.cancel() and list(pool._waiting) == [withdrawn, waiting]
    assert thread_pool.wait_for_thread_s() > 0
    freed.set()
    assert waiting.result(30) == "7" and pool.longest_wait_s == 0


def test_idle_threads_are_used_again_and_then_end(monkeypatch):
    pool = ThreadPool(8, "tool")
    assert len({pool.submit(threading.get_ident).result() for _ in range(50)}) == 1
    monkeypatch.setattr(thread_pool, "_IDLE_S", 0.001)
    thread = pool.submit(threading.current_thread).result()
    until(lambda: not thread.is_alive(), "it has ended")
    assert [pool.submit(str, n).result(30) for n in range(200)] == list(map(str, range(200)))


async def raise_in_a_task(error, how="gather"):
    async def raising():
        await asyncio.sleep(0)
        raise error

    if how == "gather":
        await asyncio.gather(raising(), asyncio.sleep(0))
    elif how == "task":
        await asyncio.create_task(raising())
    else:
        async with asyncio.TaskGroup() as group:
            group.create_task(raising())


@pytest.mark.parametrize("error", [SystemExit, KeyboardInterrupt])
def test_an_exit_in_a_task_of_a_tool_is_a_tool_error(loom, error):
    @tool(side_effects="pure")
    async def leave(how: str) -> None:
        await raise_in_a_task(error, how)

    uses = [use("leave", how=how) for how in ("gather", "task", "group")]
    task, script = finish(loom(app(leave)), call(*uses), DONE)
    assert task.status == "complete"
    assert {result["error"]["message"] for result in results(script)} == {error.__name__}


@pytest.mark.parametrize("error", [SystemExit, KeyboardInterrupt])
@pytest.mark.parametrize("where", ["planner", "step", "tool_context"])
def test_an_exit_in_a_task_of_other_code_fails_only_its_job(loom, error, where):
    async def leave(here, agent):
        if (here, agent) == (where, "bad"):
            await raise_in_a_task(error)
        return {}

    async def solve(user_message, interaction, **_):
        await leave("planner", user_message)
        await interaction.step("step", lambda: leave("step", user_message))
        return PlannerResult(answer="done")

    planned = app(planner=agents.planner_of(solve)).catalog.agents.values()
    run = loom(App(agents=[*planned], tool_context=lambda t: leave("tool_context", t.user_id)))
    assert run.client.submit("a", "bad", user_id="bad").wait(30).status == "failed"
    assert run.client.submit("a", "good").result().answer == "done"
