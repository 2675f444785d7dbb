"""Sharing the workers: priorities, fairness, caps, rates and the bounded backlog."""

import asyncio
import time

import pytest

from taskloom import LLM, Agent, App, Client, Tenant, tool
from taskloom.testing import call, say, use
from taskloom_service.auth import keys
from tests.task_service.team import WAIT, lead, request, spawn, team


def client_of(run, tenant):
    return Client(run.url, run.call(keys.create_key(run.service.store, tenant, ["*"], None)))


def in_starting_order(tasks):
    return sorted((task.wait() for task in tasks), key=lambda task: task.started_at)


def test_priorities_hold_across_the_backlog_and_across_agents(start):
    run = start(App(agents=[lead("a"), lead("b")]), worker=False, concurrency=1)
    run.model.default(say("done"))
    jobs = [("a", 0), ("b", 3), ("a", 9), ("b", 0), ("a", -1), ("b", 5)]
    tasks = [run.client.submit(agent, str(n), priority=p) for n, (agent, p) in enumerate(jobs)]
    tasks[4].change(priority=4)
    run.start_worker()
    assert "".join(task.query for task in in_starting_order(tasks)) == "254103"


def test_a_started_jobs_children_go_ahead_of_newer_jobs(start):
    run = start(team(), worker=False, concurrency=1)
    run.model.default(say("done"))
    run.model.script("job", call(spawn("child")), WAIT, say("done"))
    job, newer = run.client.submit("lead", "job"), run.client.submit("lead", "newer")
    run.start_worker()
    assert job.wait().ended_at <= newer.wait().started_at


def test_a_tenants_backlog_does_not_delay_anothers_first_job(start):
    run = start(team(), worker=False, concurrency=1)
    run.model.default(say("done"))
    with client_of(run, "big") as big, client_of(run, "small") as small:
        tasks = [big.submit("lead", "big", priority=9) for _ in range(8)]
        tasks.append(small.submit("lead", "small"))
        run.start_worker()
        assert "small" in [task.query for task in in_starting_order(tasks)[:2]]


@pytest.mark.parametrize("capped", ["tenant", "agent"])
def test_a_cap_holds_and_lets_others_pass(start, capped):
    agents = [lead("a", max_concurrent=2 if capped == "agent" else None), lead("b")]
    tenants = {"default": Tenant(max_concurrent=2)} if capped == "tenant" else {}
    run = start(App(agents=agents, tenants=tenants))
    run.model.script("held", say("done", gate="go"))
    run.model.script("free", say("done"))
    tasks = [run.client.submit("a", "held") for _ in range(5)]
    run.until(lambda: run.model.in_flight == 2)
    with client_of(run, "other") as other, client_of(run, "default") as own:
        other.submit("b", "free").result()
        assert len(own.tasks(status="pending").items) == 3
        run.model.open("go")
        assert {own.task(task.id).wait().status for task in tasks} == {"complete"}


def test_a_tools_cap_holds_and_a_crashed_holders_permit_comes_back(start):
    inside, most, hang = set(), [], [True]

    @tool(side_effects="read", max_concurrent=2)
    async def scarce() -> str:
        """Note how many run at once."""
        inside.add(me := object())
        most.append(len(inside))
        try:
            await (asyncio.Future() if hang else asyncio.sleep(0.02))
        finally:
            inside.remove(me)
        return "ok"

    run = start(App(agents=[Agent("a", llm="any", tools=[scarce])]))
    run.model.script("job", call(use("scarce"), use("scarce")), say("done"))
    tasks = [run.client.submit("a", "job") for _ in range(3)]
    run.until(lambda: len(inside) == 2)
    hang.clear()
    run.crash()
    assert {task.wait().status for task in tasks} == {"complete"} and max(most) == 2


@pytest.mark.parametrize("rate", [{"requests_per_minute": 1}, {"tokens_per_minute": 1}])
def test_a_models_rate_makes_tasks_wait_without_a_worker(start, rate):
    run = start(App(agents=[Agent("a", llm=LLM("any", **rate))]))
    script = run.model.script("job", say("done"))
    run.client.submit("a", "job").result()
    run.reaches(run.client.submit("a", "job"), "waiting")
    assert script.steps == [0]


def test_requests_are_spread_at_the_models_rate(start):
    run = start(App(agents=[Agent("a", llm=LLM("any", requests_per_minute=300))]))
    asked = []
    run.model.script("job", lambda _: asked.append(time.monotonic()) or say("done"))
    began = time.monotonic()
    for task in [run.client.submit("a", "job") for _ in range(9)]:
        task.result()
    # One second's worth may go at once, and each later request takes a fifth of a second.
    assert all(at - began >= 0.2 * number - 1 for number, at in enumerate(asked))
    assert len(asked) == 9


def test_a_429_slows_every_task_of_that_model_and_outlives_the_worker(start):
    run = start(App(agents=[Agent("a", llm="busy"), Agent("b", llm="calm")]))
    run.model.script("first", say("done", fail=[429], headers={"Retry-After": "120"}))
    later = run.model.script("later", say("done"))
    run.reaches(run.client.submit("a", "first"), "waiting")
    run.crash()
    run.client.submit("b", "later").result()
    run.reaches(run.client.submit("a", "later"), "waiting")
    assert later.steps == [0]


@pytest.mark.parametrize("bound", ["setting", "tenant"])
def test_a_full_backlog_answers_429_but_still_finds_an_accepted_job(start, bound):
    app = App(agents=[lead()], tenants={"*": Tenant(max_backlog=2)} if bound == "tenant" else {})
    run = start(app, worker=False, **({"max_backlog": 2} if bound == "setting" else {}))

    def post(key):
        job = {"agent": "lead", "query": "job"}
        return request(run, "POST", "/v1/tasks", json=job, headers={"Idempotency-Key": key})

    replies = [post(key) for key in "abca"]
    assert [reply.status_code for reply in replies] == [201, 201, 429, 200]
    assert replies[2].json()["code"] == "backlog_full" and replies[2].headers["Retry-After"]
    run.client.task(replies[0].json()["id"]).cancel()
    run.until(lambda: post("c").status_code == 201)
