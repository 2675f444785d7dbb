"""No cost grows faster than its work. Rows and records are counted here; the benchmark has CPU."""

import asyncio

import pytest

from taskloom import Agent, App, BackgroundTasks, Budget, PlannerResult, Tenant, tool
from taskloom.testing import call, say, use
from taskloom_contract.requests import Submission
from taskloom_service.auth.callers import Caller
from taskloom_service.commands import intake
from taskloom_service.db.unit import Unit
from taskloom_service.scheduling import lanes
from tests.harness.agents import journal, planner_of
from tests.harness.sql import sql
from tests.task_service.team import WAIT, children, lead, rows, spawn, team, types

LONG = Budget(max_iters=500)


@pytest.fixture
def loaded(monkeypatch):
    """The tasks that are read for a change."""
    tasks, take = [], Unit._take
    monkeypatch.setattr(Unit, "_take", lambda *args: tasks.append(args[1]) or take(*args))
    return tasks


def submit_all(run, jobs):
    async def submit():
        return await asyncio.gather(
            *(intake.submit(run.service, Caller(t), Submission(**job)) for t, job in jobs)
        )

    return [accepted.task for accepted in run.call(submit())]


def all_end(run):
    run.until(lambda: not rows(run, "SELECT 1 FROM tasks WHERE unsettled LIMIT 1"), timeout_s=120)


def journal_bytes(run, task):
    return rows(
        run, "SELECT sum(length(CAST(data AS text))) AS n FROM journal WHERE task_id = $1", task.id
    )[0]["n"]


def test_many_tenants_take_turns_and_a_round_reads_few_of_them(start, monkeypatch):
    monkeypatch.setattr(lanes, "FEW_TENANTS", 4)
    monkeypatch.setattr("taskloom_service.scheduling.admission.FEW_TENANTS", 4)
    monkeypatch.setattr("taskloom_service.scheduling.admission._ROUND", 4)
    run = start(team(), worker=False, concurrency=1)
    run.model.default(say("done"))
    submit_all(run, [(f"t{n % 21}", {"agent": "lead", "query": "q"}) for n in range(42)])
    sizes, choose = [], run.service.admission._choose
    monkeypatch.setattr(
        run.service.admission, "_choose", lambda *a: sizes.append(len(a[2])) or choose(*a)
    )
    run.start_worker()
    all_end(run)
    order = [row["tenant_id"] for row in rows(run, "SELECT * FROM tasks ORDER BY started_at")]
    assert len(set(order[:21])) >= 18 and max(sizes) <= 4 + 1


def test_a_free_tenant_is_found_among_many_that_are_at_their_caps(start):
    run = start(App(agents=[lead()], tenants={"*": Tenant(max_concurrent=1)}), concurrency=100)
    run.model.script("held", say("done", gate="go"))
    run.model.script("free", say("done"))
    submit_all(run, [(f"a{n % 70}", {"agent": "lead", "query": "held"}) for n in range(140)])
    run.until(lambda: run.model.in_flight == 70)
    for _ in range(3):
        run.client.submit("lead", "free").result()
    assert run.model.in_flight == 70
    run.model.open("go")
    all_end(run)


def test_queued_turns_are_not_loaded_by_each_turn(start, loaded):
    run = start(team(), worker=False)
    run.model.default(say("done"))
    jobs = [{"agent": "lead", "query": f"{n}", "session_id": "s"} for n in range(40)]
    submit_all(run, [("default", job) for job in jobs])
    loaded.clear()
    run.start_worker()
    all_end(run)
    order = [row["created_at"] for row in rows(run, "SELECT * FROM tasks ORDER BY started_at")]
    assert order == sorted(order) and len(loaded) < 40 * 8


def test_children_under_a_cap_are_not_loaded_by_each_child(start, loaded):
    run = start(team(max_concurrent=1, max_total=60))
    run.model.script("child", say("done", gate="go"))
    run.model.script("job", call(*[spawn("child")] * 60), WAIT, say("done"))
    task = run.client.submit("lead", "job")
    run.reaches(task, "waiting")
    loaded.clear()
    run.model.open("go")
    task.result()
    assert len(loaded) < 60 * 15


def test_a_model_is_told_of_each_child_once_and_its_parent_seldom_replays(start):
    run = start(App(agents=[lead(children={"max_total": 99}, budget=LONG)]))
    run.model.script("child", say("ok"))
    stored = {}
    for wakes in (5, 25):
        step = call(spawn("child", context_depth="none"), use("tasks.wait"), times=wakes)
        script = run.model.script(f"{wakes}", step, WAIT, say("done"))
        (task := run.client.submit("lead", f"{wakes}")).result()
        stored[wakes] = journal_bytes(run, task) / wakes
        assert script.seen().count('"digest":"ok"') == wakes == script.seen().count('"patch_id"')
        assert "already have every outcome" in script.seen()
    assert stored[25] < 1.1 * stored[5] and types(task).count("task.started") < 15


@pytest.mark.parametrize("cap", [{"concurrency": 1}, {}])
def test_a_parent_that_lingers_gives_way_to_its_children_and_to_a_pause(start, cap):
    run = start(App(agents=[lead(budget=LONG)]), **cap)
    run.model.script("child", say("ok", delay=0.05))
    run.model.script("last", say("ok", gate="go"))
    waits = call(spawn("child"), use("tasks.wait"), times=3), call(spawn("last"), use("tasks.wait"))
    run.model.script("job", *waits, say("done"))
    task = run.client.submit("lead", "job")
    run.until(lambda: "last" in children(run, task) and run.model.in_flight)
    task.pause()
    run.reaches(task, "paused")
    run.model.open("go")
    task.resume()
    assert task.result().answer == "done"


@pytest.mark.parametrize("mode", ["all", "any"])
def test_a_planners_code_gets_every_child_and_the_journal_only_what_is_new(start, mode):
    seen = {}

    async def solve(toolkit, interaction, user_message, **_):
        async def spawn_one(n):
            keyed = {"merge_strategy": "replace", "merge_key": "k"} if n in (0, 20) else {}
            args = {"agent": "child", "query": f"{n}", "context_depth": "none", **keyed}
            return (await toolkit.execute_tool("tasks.spawn", args)).data["task_id"]

        ids = [await spawn_one(n) for n in range(24)] if mode == "any" else []
        for n in range(24):
            ids += [await spawn_one(n)] if mode == "all" else []
            told = (await toolkit.execute_tool("tasks.wait", {"mode": mode})).data["tasks"]
            assert seen.setdefault(n, repr(told)) == repr(told)
            if mode == "all":
                assert [task["task_id"] for task in told] == ids
                first = "superseded" if n >= 20 else "applied"
                assert [task["patch_status"] for task in told] == [first] + ["applied"] * n
            else:
                assert {task["task_id"] for task in told} == set(ids)
                ids = [task["task_id"] for task in told if task["status"] != "complete"]
            for task in told:
                task.clear()
        await interaction.ask("Replay?")
        return PlannerResult(answer="done")

    rules = BackgroundTasks(agents=["child"], max_concurrent=1)
    parent = Agent("a", llm="any", planner=planner_of(solve), background_tasks=rules)
    run = start(App(agents=[parent, Agent("child", llm="any")]))
    run.model.default(say("ok", delay=0.02))
    task = run.client.submit("a", "job")
    run.client.resume(run.reaches(task, "paused").pause.resume_token, "yes")
    assert task.result().answer == "done"
    waits = "SELECT data FROM journal WHERE task_id = $1 AND type = 'tool.finished'"
    assert sum(row["data"].count('"agent":"child","') for row in rows(run, waits, task.id)) < 200
    told = [e["result"] for e in journal(task, "tool.finished") if e["tool"] == "tasks.wait"]
    assert any("since" in result for result in told)
    assert len({child["task_id"] for result in told for child in result["tasks"]}) == 24


@pytest.fixture
def capped(start, monkeypatch):
    """A tool capped at one, whose calls park at once, and run when `go` lets them."""
    monkeypatch.setattr("taskloom_service.host.limits._PATIENCE_S", 0)
    ran, go = [], set()

    @tool(side_effects="read", max_concurrent=1, cache_ttl_s=600)
    async def single(n: int) -> int:
        """One at a time."""
        ran.append(n)
        while not go:
            await asyncio.sleep(0.01)
        return n

    run = start(App(agents=[Agent("a", llm="any", tools=[single])]))
    tasks = []
    for n in range(6):
        run.model.script(f"{n}", call(use("single", n=n)), say("done"))
        tasks.append(run.client.submit("a", f"{n}"))
        run.reaches(tasks[-1], "waiting") if n else run.until(lambda: ran)
    return run, tasks, ran, go


def test_callers_of_a_capped_tool_go_in_order_and_are_woken_once(capped):
    run, tasks, ran, go = capped
    assert tasks[1].get().waiting_for.reason == "tool_concurrency"
    go.add(True)
    assert [task.result().answer for task in tasks] == ["done"] * 6 and ran == list(range(6))
    assert [types(task).count("task.started") for task in tasks] == [1] + [2] * 5
    assert not rows(run, "SELECT 1 FROM permit_queue")


def test_a_cancelled_a_paused_or_a_crashed_caller_holds_up_no_other(capped):
    run, tasks, ran, go = capped
    tasks[1].cancel()
    tasks[2].pause()
    run.crash()
    run.until(lambda: len(ran) == 2)
    go.add(True)
    assert [tasks[n].result().answer for n in (0, 3, 4, 5)] == ["done"] * 4
    tasks[2].resume()
    tasks[2].result()
    assert [n for n in ran if n] == [3, 4, 5, 2]


def test_a_caller_that_finds_its_result_in_the_cache_gives_up_its_place(capped):
    run, _, ran, go = capped
    run.model.script("again", call(use("single", n=0)), say("done", gate="never"))
    run.model.script("other", call(use("single", n=9)), say("done"))
    for query in ("again", "other"):
        run.reaches(last := run.client.submit("a", query), "waiting")
    go.add(True)
    last.result()
    assert ran == [*range(6), 9] and not rows(run, "SELECT 1 FROM permit_queue")


def test_a_caller_that_gets_no_slot_is_passed_over_and_keeps_its_place(capped):
    run, tasks, ran, go = capped
    sql(run, "UPDATE tasks SET lane = 'nowhere default a ' WHERE id = $1", tasks[1].id)
    go.add(True)
    tasks[5].result()
    assert len(rows(run, "SELECT 1 FROM permit_queue")) == 1
    sql(run, "UPDATE tasks SET lane = 'default default a ' WHERE id = $1", tasks[1].id)
    tasks[1].result()
    assert ran == [0, 2, 3, 4, 5, 1]
