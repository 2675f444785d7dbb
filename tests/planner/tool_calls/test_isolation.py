"""`@tool(isolated=True)`."""

import os
import subprocess
import sys
import threading
from functools import partial

import psutil
import pytest

from taskloom import App, ConfigError, Tool, ToolPolicy, tool
from taskloom.testing import Loom, ScriptedModel, call, say, until, use
from taskloom_planner.tool_calls.isolation import pool
from tests.harness.agents import journal
from tests.harness.stack import own_environment
from tests.planner.tool_calls import isolated_tools as tools
from tests.planner.tool_calls.calls import app, approvals, codes, paused, results, start

pytestmark = pytest.mark.slow

DONE = say("done")
PATIENCE_S = 60
isolated = partial(Tool, side_effects="pure", isolated=True)


@pytest.fixture(scope="module")
def run():
    """One worker for most tests, so that they share its processes."""
    factor = 3

    def triple(n: int) -> int:
        return n * factor

    offered = [
        *(each for each in vars(tools).values() if isinstance(each, Tool)),
        tools.Till(2).gross,
        isolated(triple),
        isolated(tools.spin),
        isolated(tools.spin, name="spin_briefly", timeout_s=0.2),
        isolated(tools.charge, side_effects="write"),
        isolated(tools.charge, side_effects="write", name="recharge", idempotent=True, retries=1),
    ]
    agents = app(*offered, tool_policy=ToolPolicy(allowed_tools=[t.name for t in offered]))
    secrets = {"token": "a-secret-token", "client": threading.Lock()}
    with Loom(
        App(agents=[*agents.catalog.agents.values()], tool_context=lambda _: secrets)
    ) as loom:
        yield loom


def finish(run, query, *steps):
    task, script = start(run, *steps, DONE, query=query)
    assert task.result(PATIENCE_S).answer == "done"
    return task, script


def only_pid(folder):
    return int(until(lambda: next(folder.iterdir(), None), "it has begun", PATIENCE_S).name)


def test_a_process_is_used_again_with_its_module_and_its_start_is_not_timed(run):
    [(pid, calls), again] = results(finish(run, "count", call(use("count"), times=2))[1])
    assert pid != os.getpid() and again == [pid, calls + 1]


def test_a_process_that_has_died_while_idle_costs_no_call(run):
    [(pid, _)] = results(finish(run, "before", call(use("count")))[1])
    psutil.Process(pid).kill()
    assert codes(finish(run, "after", call(use("count")))[1]) == [None]


def test_functions_arguments_and_results_are_those_of_any_tool(run):
    uses = use("rows", rows=2), use("gross", net=4), use("triple", n=2), use("report")
    task, script = finish(run, "results", *map(call, uses), call(use("picture")))
    listed, gross, tripled, report, _ = results(script)
    assert (listed, gross, tripled) == ([{"rows": 0}, {"rows": 1}], 8, 6)
    assert report["file"]["artifact"]["size"] == 3_000_000
    assert journal(task, "tool.finished")[-1]["image_ids"]


def test_errors_and_crashes_go_to_the_model_and_tracebacks_to_the_journal(run):
    hows = "raise", "sys.exit", "return", "exit", "segfault"
    task, script = finish(run, "errors", *(call(use("fail", how=how)) for how in hows))
    raised, left, _, exited, crashed = (result["error"]["message"] for result in results(script))
    assert codes(script) == ["tool_error"] * 2 + ["invalid_result"] + ["tool_error"] * 2
    assert (raised, left) == ("KeyError: 'price'", "SystemExit: 4")
    assert "exit code 3" in exited and "SIGSEGV" in crashed
    trace = journal(task, "tool.finished")[0]["traceback"]
    assert trace.count('File "') == 2 and 'return row["price"]' in trace


def test_a_crash_is_noticed_though_the_tool_has_left_a_process(run):
    [crashed] = results(finish(run, "fork", call(use("fail", how="leave a fork")))[1])
    assert "SIGSEGV" in crashed["error"]["message"]


def test_a_question_that_was_given_up_answers_no_later_one(run):
    assert results(finish(run, "interrupted", call(use("interrupted"), times=5))[1]) == [0] * 5


def test_a_timeout_kills_the_process(run, tmp_path):
    _, script = finish(run, "timeout", call(use("spin_briefly", folder=str(tmp_path))))
    assert codes(script) == ["timeout"]
    until(lambda: not psutil.pid_exists(only_pid(tmp_path)), "it is gone")


def test_a_cancel_kills_the_process_and_no_other(run, tmp_path_factory):
    spinning, waiting = tmp_path_factory.mktemp("spin"), tmp_path_factory.mktemp("wait")
    task, _ = start(run, call(use("spin", folder=str(spinning))), query="cancelled")
    beside, script = start(run, call(use("wait_in", folder=str(waiting))), DONE, query="beside")
    spinner, waiter = only_pid(spinning), only_pid(waiting)
    task.cancel()
    until(lambda: not psutil.pid_exists(spinner), "it is gone")
    (waiting / "go").touch()
    assert beside.result().answer == "done" and results(script) == [waiter]


@pytest.mark.parametrize(("approve", "charges"), [(True, "xx"), (False, "x")])
def test_after_a_crash_a_person_decides_about_an_effect(run, tmp_path, approve, charges):
    ledger = tmp_path / "ledger"
    charge = call(use("charge", ledger=str(ledger), crashes=1))
    task, script = start(run, charge, DONE, query=f"charge {approve}")
    until(ledger.exists, "it has run", PATIENCE_S)
    [asked] = approvals(run)
    assert asked.reason == "uncertain_effect" and "exit code 1" in asked.detail
    (run.client.approve if approve else run.client.deny)(asked.id)
    task.result(PATIENCE_S)
    assert codes(script) == [None if approve else "uncertain_effect"]
    assert ledger.read_text() == charges


def test_an_idempotent_effect_is_retried_after_a_crash(run, tmp_path):
    charge = call(use("recharge", ledger=str(tmp_path / "ledger"), crashes=1))
    assert results(finish(run, "recharge", charge)[1]) == ["charged"]


def test_the_context_works_through_the_worker(run):
    job = {"query": "context", "user_id": "u", "llm_context": {"plan": "pro"}}
    task, script = start(run, call(use("use_context")), DONE, **job)
    run.client.resume(paused(task).resume_token, {"name": "Ada"})
    task.result(PATIENCE_S)
    assert results(script)[0] == {
        "answer": {"name": "Ada"},
        "size": 1_000_000,
        "files": ["blob"],
        "ids": [task.id, "u", 36],
        "llm_context": {"plan": "pro"},
        "token": [14, None],
    }


def test_what_cannot_leave_the_worker_is_an_error_with_its_remedy(run):
    steps = [call(use("reach_for", what=what)) for what in ("resources", "client")]
    resources, client = (r["error"]["message"] for r in results(finish(run, "reach", *steps)[1]))
    assert "Open what it needs inside the tool" in resources and "make its own client" in client


def test_a_fork_cannot_use_the_context_and_leaves_it_whole(run):
    [[in_the_fork, afterwards]] = results(finish(run, "fork", call(use("ask_in_a_fork")))[1])
    assert "Use it before the fork" in in_the_fork and afterwards == len("a-secret-token")


def test_calls_beyond_the_bound_wait_for_a_process_and_an_idle_one_ends(loom, monkeypatch):
    monkeypatch.setattr(pool, "MOST", 1)
    monkeypatch.setattr(pool, "IDLE_S", 1)
    _, script = finish(loom(app(tools.count)), "many", call(*[use("count")] * 5))
    [pid] = {pid for pid, _ in results(script)}
    until(lambda: not psutil.pid_exists(pid), "it has ended")


def test_one_task_leaves_a_process_to_others_and_a_call_that_waits_has_no_intent(
    loom, monkeypatch, tmp_path
):
    monkeypatch.setattr(pool, "MOST", 2)
    writes = isolated(tools.wait_in.__wrapped__, side_effects="stateful")
    run = loom(app(writes, tools.count))
    greedy, _ = start(run, call(*[use("wait_in", folder=str(tmp_path))] * 3), DONE, query="greedy")
    only_pid(tmp_path)
    assert codes(finish(run, "modest", call(use("count")))[1]) == [None]
    assert len(journal(greedy, "tool.intended")) == 1 and pool.wait_for_process_s() > 0
    (tmp_path / "go").touch()
    assert greedy.result(PATIENCE_S).answer == "done" and pool.wait_for_process_s() == 0


def test_what_cannot_be_isolated_is_refused_when_it_is_declared():
    async def awaiting() -> None: ...

    lock = threading.Lock()

    def locked() -> bool:
        return lock.locked()

    with pytest.raises(ConfigError, match=r"cannot be `isolated`.*plain `def`"):
        tool(side_effects="pure", isolated=True)(awaiting)
    with pytest.raises(ConfigError, match="cannot be `isolated`"):
        Tool.from_schema({}, lambda args, ctx: awaiting(), name="remote", isolated=True)
    with pytest.raises(ConfigError, match=r"'locked' cannot be sent.*lock.*top level of a module"):
        app(isolated(locked))


def test_django_is_set_up_in_the_process_if_it_is_in_the_worker(loom, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "django.conf.global_settings")
    monkeypatch.setattr("taskloom_planner.tool_calls.isolation.process.is_set_up", lambda: True)

    def is_ready() -> bool:
        from django.apps import apps

        return apps.ready

    _, script = finish(loom(app(isolated(is_ready))), "django", call(use("is_ready")))
    assert results(script) == [True]


SCRIPT = """
from __future__ import annotations
import asyncio, os, sys, threading
from pydantic import BaseModel
from taskloom import Agent, App, tool

class Place(BaseModel):
    pid: int

@tool(side_effects="pure", isolated=True)
def elsewhere(place: Place) -> Place:
    return Place(pid=int(place.pid != os.getpid()))

@tool(side_effects="pure", timeout_s=0.01)
def hang() -> None:
    threading.Event().wait()

@tool(side_effects="pure")
async def leave() -> None:
    async def exiting():
        sys.exit(3)
    await asyncio.gather(exiting())

App(agents=[Agent("a", llm="any", tools=[hang, leave])]).run("a", "plain")
assert not {"loky", "cloudpickle"} & sys.modules.keys()
print(App(agents=[Agent("a", llm="any", tools=[elsewhere])]).run("a", "isolated").answer)
"""


def test_a_script_with_no_main_guard_runs_an_isolated_tool_and_exits_past_a_hung_one(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    with ScriptedModel() as model:
        plain = model.script("plain", call(use("hang"), use("leave")), DONE)
        script = model.script("isolated", call(use("elsewhere", pid=0)), DONE)
        env = own_environment() | {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "unused"}
        done = subprocess.run(
            [sys.executable, "script.py"], cwd=tmp_path, env=env, capture_output=True, text=True
        )
    assert (done.stdout, done.returncode) == ("done\n", 0), done.stderr
    assert "Warning" not in done.stderr
    assert (codes(plain), results(script)) == (["timeout", "tool_error"], [{"pid": 1}])
