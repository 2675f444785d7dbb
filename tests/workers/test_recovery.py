"""Workers that die, freeze and leave."""

import signal
import threading

import pytest

from taskloom.testing import call, say, use
from tests.harness.processes import require
from tests.harness.stack import PATIENCE_S

WAIT = call(use("tasks.wait"))


def test_a_killed_worker_repeats_only_the_step_in_flight(stack):
    worker = stack.worker()
    task, script = stack.submit("job", call(use("lookup", key="a")), say("done", gate="go"))
    script.reached(1)
    worker.kill()
    stack.model.open("go")
    stack.worker()
    assert stack.answer(task) == "done"
    assert (script.steps, stack.ledger()) == ([0, 1, 1], ["lookup a"])


def test_a_rolling_restart_repeats_no_step_and_fails_no_task(stack):
    enough = threading.Event()

    def step(_):
        return say("done") if enough.is_set() else call(use("lookup", key="a"), delay=0.2)

    def all_go_on():
        for _, script in jobs:
            script.reached(len(script.steps) + 1, PATIENCE_S)

    jobs = [stack.submit(f"job {n}", step) for n in range(5)]
    stack.worker()
    for _ in range(2):
        all_go_on()
        stack.worker()
        stack.workers[-2].terminate()
        assert stack.workers[-2].wait(PATIENCE_S) == 0
    all_go_on()
    enough.set()
    for task, script in jobs:
        assert stack.answer(task) == "done"
        assert script.steps == list(range(len(script.steps)))
        assert task.get().attempt >= 3
        assert "task.recovered" not in [event.type for event in task.journal(limit=500).items]
    assert len(stack.ledger()) == sum(len(script.steps) - 1 for _, script in jobs)


def test_a_step_that_outlasts_the_drain_is_cut_off_and_runs_again(stack):
    worker = stack.worker("--drain-s", "0.1")
    task, script = stack.submit("job", say("done", gate="go"))
    script.reached(0)
    worker.terminate()
    assert worker.wait(20) == 0
    assert task.get().status == "pending"
    stack.model.open("go")
    stack.worker()
    assert (stack.answer(task), script.steps) == ("done", [0, 0])


def test_a_worker_that_thaws_past_its_lease_writes_nothing_and_starts_nothing(stack):
    require("pg_ctl")  # Frozen in a write, it would hold SQLite's only lock.
    replies = iter([call(use("lookup", key="stale"), gate="go"), call(use("lookup", key="fresh"))])
    frozen = stack.worker()
    task, script = stack.submit("job", lambda _: next(replies), say("done"))
    script.reached(0)
    frozen.freeze()
    stack.model.open("go")
    heir = stack.worker()
    assert stack.answer(task) == "done"
    journal = task.journal().items
    heir.terminate()
    heir.wait(30)

    frozen.thaw()
    assert stack.answer(stack.submit("proof of life", say("back"))[0]) == "back"
    assert (script.steps, stack.ledger()) == ([0, 0, 1], ["lookup fresh"])
    assert task.journal().items == journal


def test_a_task_that_kills_its_worker_fails_and_the_tasks_beside_it_finish(stack):
    poison, _ = stack.submit("poison", call(use("die"), gate="both began"))
    beside, script = stack.submit("beside", say("done", gate="go"))
    stack.worker()
    script.reached(0)
    stack.model.open("both began")
    stack.workers[0].wait(30)
    stack.model.open("go")

    def both_ended():
        if not stack.workers[-1].alive:
            stack.worker()
        return poison.get().ended and beside.get().ended

    stack.until(both_ended)
    assert poison.get().error.code == "worker_lost"
    assert stack.answer(beside) == "done"
    assert len(stack.workers) <= 6


@pytest.mark.parametrize("point", ["delegate.before_commit", "delegate.after_commit"])
def test_a_crash_in_the_middle_of_a_fan_out_neither_loses_nor_doubles_a_child(stack, point):
    names = [f"child {n}" for n in range(15)]
    for name in names:
        stack.model.script(name, say(f"<{name} found>"))
    doomed = stack.worker(TASKLOOM_APP="tests.harness.doomed:app", CRASH_AT=point, CRASH_NTH="8")
    waves = [call(*(use("tasks.spawn", query=name) for name in names[n::3])) for n in range(3)]
    parent, script = stack.submit("parent", *waves, WAIT, say("merged"))
    assert doomed.wait(PATIENCE_S) == -signal.SIGKILL
    assert 5 <= len(stack.children(parent)) <= 10
    stack.worker()
    assert stack.answer(parent) == "merged"
    assert sorted(child.query for child in stack.children(parent)) == sorted(names)
    assert {script.seen().count(f"<{name} found>") for name in names} == {1}
    assert script.steps == [0, 1, 2, 3, 4]


def test_the_slot_of_a_killed_holder_comes_back(stack):
    worker = stack.worker()
    first, script = stack.submit("first", say("done", gate="go"), agent="solo")
    script.reached(0)
    second, _ = stack.submit("second", say("done"), agent="solo")
    worker.kill()
    stack.model.open("go")
    stack.worker()
    assert (stack.answer(first), stack.answer(second)) == ("done", "done")
