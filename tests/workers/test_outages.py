"""The broker and the database go away."""

import pytest
from celery import Celery

from taskloom.testing import call, say, use
from tests.harness.processes import require

STEPS = call(use("lookup", key="a")), call(use("lookup", key="b"), gate="go"), say("done")


def drop_connections(broker):
    for kind in ("normal", "pubsub"):
        broker.redis.client_kill_filter(_type=kind)


def flush(broker):
    broker.redis.flushall()


def restart(broker):
    broker.stop()
    broker.start()


@pytest.fixture(scope="module")
def served(new_stack):
    with new_stack() as stack:
        stack.worker(concurrency=3)
        yield stack


@pytest.mark.parametrize("fault", [drop_connections, flush, restart])
def test_a_worker_goes_on_consuming_after_a_fault_in_redis(served, fault):
    if fault is drop_connections:
        require("redis-server")
    name = fault.__name__
    steps = call(use("lookup", key=name), gate=name), say("done")
    jobs = [served.submit(f"{name} {n}", *steps) for n in range(6)]
    served.until(lambda: served.model.in_flight == 3, "three tasks run and three are queued")
    fault(served.broker)
    jobs.append(served.submit(f"after {name}", *steps))
    served.model.open(name)
    assert [served.answer(task) for task, _ in jobs] == ["done"] * 7
    assert [script.steps for _, script in jobs] == [[0, 1]] * 7

    script = served.model.script(f"through Celery after {name}", say("done"))
    with Celery(broker=served.broker.url, set_as_current=False) as celery:
        job = {"agent": "lead", "query": script.query}
        celery.send_task("taskloom.submit", kwargs=job, queue="taskloom")
    script.reached(0)


def test_a_task_accepted_while_redis_is_away_runs_when_it_is_back(served):
    served.broker.stop()
    try:
        task, script = served.submit("meanwhile", say("done"))
    finally:
        served.broker.start()
    assert (served.answer(task), script.steps) == ("done", [0])


def test_a_database_crash_delays_work_and_fails_none(postgres, stack):
    worker = stack.worker()
    jobs = [stack.submit(f"job {n}", *STEPS) for n in range(5)]
    for _, script in jobs:
        script.reached(1)
    postgres.crash()
    try:
        stack.model.open("go")
        refused = stack.http.post("/v1/tasks", json={"agent": "lead", "query": "job 0"})
        stack.until(lambda: "database.unreachable" in worker.output(), "the worker notices")
    finally:
        postgres.start()
    assert refused.status_code == 503
    assert [stack.answer(task) for task, _ in jobs] == ["done"] * 5
    assert [script.steps for _, script in jobs] == [[0, 1, 2]] * 5
    assert worker.alive


def test_a_database_crash_during_a_recovery_fails_nothing(postgres, stack):
    doomed = stack.worker()
    task, script = stack.submit("job", *STEPS)
    script.reached(1)
    heir = stack.worker()
    stack.until(lambda: "worker.started" in heir.output(), "a second worker stands by")
    doomed.kill()
    postgres.crash()
    try:
        stack.until(lambda: "database.unreachable" in heir.output(), "the worker notices")
    finally:
        postgres.start()
    stack.until(lambda: script.steps == [0, 1, 1], "the task is taken over")
    postgres.crash()
    stack.model.open("go")
    postgres.start()
    assert stack.answer(task) == "done"
    assert (script.steps, stack.ledger()) == ([0, 1, 1, 2], ["lookup a", "lookup b"])
