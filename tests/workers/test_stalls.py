"""One task cannot take a worker's others with it, and SIGTERM always ends a worker."""

import asyncio
import json
import os
import signal
import sys
import threading
from contextlib import suppress

import psutil
import pytest
from celery import Celery

from taskloom.in_process.database import new_sqlite, own_settings
from taskloom.testing import call, say, use
from taskloom_service.reads.workers import Worker
from taskloom_workers.runtime.sidecar import stand_in
from tests.harness.metrics import Scrape, get, status
from tests.harness.processes import free_port, require
from tests.harness.stack import LEASE_S, PATIENCE_S

DONE = say("done")

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can do it")


@pytest.fixture(scope="module")
def served(new_stack):
    require("pg_ctl")  # Stalled in a write, a worker would hold SQLite's only lock.
    with new_stack("tests.workers.stuck_app:app") as stack:
        yield stack


@pytest.fixture
def stack(served):
    """With no worker, and no task that an earlier test has left."""
    yield served
    for task in served.client.tasks(limit=500).items:
        if not task.ended:
            served.client.task(task.id).cancel()
    while served.workers:
        served.workers.pop().kill()
    (served.folder / "ledger").write_text("")


@pytest.fixture
def flag(tmp_path):
    (path := tmp_path / "flag").write_text("0")
    yield path
    release(path)


def release(flag):
    with flag.open("r+") as file:
        file.write("1")


def ready_worker(stack, *args, **env):
    port = free_port()
    worker = stack.worker("--metrics-port", port, *args, **env)
    worker.url = f"http://127.0.0.1:{port}"
    stack.until(lambda: status(f"{worker.url}/readyz") == 200, "the worker is ready")
    return worker


def logged(worker, event):
    lines = worker.output().split("\n")[:-1]
    return [json.loads(line) for line in lines if f'"event":"{event}"' in line]


def run_tool(stack, tool, **args):
    return stack.client.submit("lead", tool=tool, args={k: str(v) for k, v in args.items()})


def serving(stack):
    return Scrape(stack.url)("workers")


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def outlast_a_lease(stack, name):
    """A job that another worker runs, and that ends after any unkept lease has been swept."""
    assert stack.answer(stack.submit(name, say("done", delay=2 * LEASE_S))[0]) == "done"


def test_a_blocked_worker_passes_on_what_it_was_sent_and_takes_no_more_until_it_is_free(
    new_stack, tmp_path
):
    require("pg_ctl")
    # With this lease, nothing is sent again merely because time has passed.
    with (
        new_stack("tests.workers.stuck_app:app", TASKLOOM_LEASE_S="600") as stack,
        Celery(broker=stack.broker.url, set_as_current=False) as celery,
    ):
        blocked = ready_worker(stack)
        blocker = run_tool(stack, "hog", until_file=tmp_path / "freed")
        stack.until(lambda: "hog" in stack.ledger())
        sent, _ = stack.submit("sent", DONE)
        by_celery = stack.model.script("by celery", DONE)
        job = {"agent": "lead", "query": "by celery"}
        celery.send_task("taskloom.submit", kwargs=job, queue="taskloom")

        [line] = stack.until(lambda: logged(blocked, "worker.blocked"))
        assert line["culprit"] == "tool hog" and "in wait_for" in line["trace"]
        assert line["task_id"] == blocker.id
        assert "event loop is blocked" in get(f"{blocked.url}/readyz").text
        assert Scrape(blocked.url)("loop_blocked_seconds") > 0
        stack.until(lambda: serving(stack) == 0, "it offers no slots")

        other = stack.worker()
        later = [stack.submit(f"later {n}", DONE)[0] for n in range(10)]
        assert {stack.answer(task) for task in (sent, *later)} == {"done"}
        by_celery.reached(0, PATIENCE_S)
        other.terminate()
        other.wait(PATIENCE_S)

        (tmp_path / "freed").touch()
        assert (stack.answer(blocker), blocker.get().attempt) == ("freed", 1)
        assert stack.answer(stack.submit("again", DONE)[0]) == "done"
        assert Scrape(blocked.url)("loop_blocked_seconds") == 0


def test_a_tool_that_holds_the_gil_past_the_lease_runs_once(stack, flag):
    holder = ready_worker(stack)
    task = run_tool(stack, "crunch", flag=flag)
    stack.until(stack.ledger)
    [line] = stack.until(lambda: logged(holder, "worker.blocked"))
    assert sys.platform != "linux" or line["culprit"] == "function crunch"
    stack.worker()
    outlast_a_lease(stack, "beside the GIL")
    assert serving(stack) == 1
    release(flag)
    assert (stack.answer(task), task.get().attempt, stack.ledger()) == ("crunched", 1, ["crunch"])
    stack.until(lambda: serving(stack) == 2, "it takes jobs again")


def test_a_tool_that_holds_the_gil_again_and_again_runs_once(stack, flag):
    ready_worker(stack, TASKLOOM_LEASE_S="4")
    task = run_tool(stack, "crunch_in_pieces", flag=flag)
    stack.until(stack.ledger)
    stack.worker()
    assert stack.answer(stack.submit("beside the pieces", say("done", delay=8))[0]) == "done"
    release(flag)
    assert (stack.answer(task), task.get().attempt, stack.ledger()) == ("crunched", 1, ["crunch"])


def test_an_isolated_tool_logs_as_its_worker_does(stack):
    worker = ready_worker(stack)
    stack.answer(run_tool(stack, "log_apart"))
    [line] = logged(worker, "from.child")
    assert "KeyError" in line["exception"] and "a-secret" not in worker.output()


def test_the_sidecar_returns_if_killed_keeps_no_frozen_worker_alive_and_ends_with_it(stack):
    worker = ready_worker(stack)
    process = psutil.Process(worker.pid)
    process.children()[0].kill()
    stack.until(lambda: logged(worker, "sidecar.restarted"))
    [sidecar] = stack.until(process.children)
    task, script = stack.submit("frozen", say("done", gate="thawed"))
    script.reached(0, PATIENCE_S)
    worker.send_signal(signal.SIGSTOP)  # The worker alone, and not its group.
    stack.model.open("thawed")
    stack.worker()
    assert (stack.answer(task), task.get().attempt) == ("done", 2)
    worker.send_signal(signal.SIGKILL)
    stack.until(lambda: is_gone(sidecar))


async def test_the_sidecar_stops_beating_for_a_gil_that_is_held_too_long(tmp_path, monkeypatch):
    monkeypatch.setattr(stand_in, "LONGEST_HOLD_S", 0.2)
    settings = own_settings(await asyncio.to_thread(new_sqlite, tmp_path), lease_s=0.5)
    brief = stand_in.Brief(settings, False, Worker("id", "name", ["default"], 5))
    await asyncio.wait_for(stand_in._beat(brief, os.getpid(), threading.Event()), PATIENCE_S)


def test_at_the_bound_of_abandoned_threads_a_worker_pauses_and_then_ends_itself(stack, tmp_path):
    worker = ready_worker(stack, MAX_ABANDONED="3", TASKLOOM_LEASE_S="4")

    def abandon_three(file):
        three = call(*[use("hang", until_file=str(tmp_path / file))] * 3)
        task, _ = stack.submit(file, three, DONE)
        stack.until(lambda: "threads are abandoned" in get(f"{worker.url}/readyz").text)
        return task

    task = abandon_three("returns")
    assert Scrape(worker.url)("abandoned_threads") == 3
    (tmp_path / "returns").touch()
    stack.until(lambda: status(f"{worker.url}/readyz") == 200)
    assert stack.answer(task) == "done" and Scrape(worker.url)("abandoned_threads") == 0
    assert {line["culprit"] for line in logged(worker, "thread.abandoned")} == {"tool hang"}

    abandon_three("never")
    assert worker.wait(PATIENCE_S) == 1 and logged(worker, "worker.out_of_threads")


def test_sigterm_ends_a_worker_whatever_is_stuck(stack, flag, tmp_path):
    def blocked():
        return sum(bool(logged(worker, "worker.blocked")) for worker in workers)

    workers = [stack.worker("--drain-s", "0", LIFESPAN_HANGS="1") for _ in range(3)]
    stack.until(lambda: all(logged(worker, "worker.started") for worker in workers))
    run_tool(stack, "hog", until_file=tmp_path / "never")
    stack.until(lambda: blocked() == 1)
    run_tool(stack, "crunch", flag=flag)
    stack.until(lambda: "crunch" in stack.ledger() and blocked() == 2)
    stack.answer(stack.submit("on the third", DONE)[0])
    for worker in workers:
        worker.terminate()
    for worker in workers:
        assert worker.wait(PATIENCE_S) != 0 and logged(worker, "worker.overdue")


def test_sigterm_ends_a_worker_whose_redis_and_database_are_silent(stack, postgres):
    require("redis-server")
    worker = ready_worker(stack, "--drain-s", "0")
    _, script = stack.submit("cut off", say("done", gate="never"))
    script.reached(0, PATIENCE_S)
    oldest = "SELECT pid FROM pg_stat_activity ORDER BY backend_start LIMIT 1"
    postmaster = psutil.Process(int(postgres.sql(stack.database_url, oldest))).parent()
    redis = psutil.Process(stack.broker.redis.info()["process_id"])
    servers = [redis, postmaster, *postmaster.children()]
    try:
        for server in servers:
            with suppress(psutil.NoSuchProcess):
                server.suspend()
        worker.terminate()
        assert worker.wait(PATIENCE_S) != 0
    finally:
        for server in servers:
            with suppress(psutil.NoSuchProcess):
                server.resume()


def test_neither_an_exit_in_a_gather_nor_a_forks_sigterm_ends_the_worker(stack):
    worker = ready_worker(stack, "--drain-s", "0")
    assert "SystemExit: 3" in run_tool(stack, "leave").wait(PATIENCE_S).error.message
    stack.answer(run_tool(stack, "fork_and_terminate"))
    assert stack.answer(stack.submit("past the margin", say("done", delay=5))[0]) == "done"
    assert worker.alive and not logged(worker, "worker.overdue")


@on_linux
def test_a_killed_worker_leaves_no_process_of_an_isolated_tool(stack, flag):
    worker = stack.worker()
    run_tool(stack, "crunch_apart", flag=flag)
    [pids] = stack.until(stack.ledger)
    descendants = psutil.Process(worker.pid).children(recursive=True)
    assert set(pids) <= {process.pid for process in descendants}
    worker.send_signal(signal.SIGKILL)
    stack.until(lambda: all(map(is_gone, descendants)))


def test_a_worker_that_has_run_isolated_tools_stops_cleanly(stack):
    worker = stack.worker()
    assert int(stack.answer(run_tool(stack, "pid_apart"))) != worker.pid
    descendants = psutil.Process(worker.pid).children(recursive=True)
    worker.terminate()
    assert worker.wait(PATIENCE_S) == 0
    stack.until(lambda: all(map(is_gone, descendants)))
    assert "leaked" not in worker.output()
