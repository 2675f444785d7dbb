"""One worker with two slots: what holds a slot, and what gives it back."""

import time
from contextlib import closing

import pytest

from taskloom.testing import call, say, stall, use
from tests.harness.stack import LEASE_S

WAIT = call(use("tasks.wait"))


@pytest.fixture(scope="module")
def stack(new_stack):
    with new_stack() as stack:
        stack.worker(concurrency=2)
        yield stack


def assert_both_slots_are_free(stack):
    gate = f"gate {time.monotonic()}"
    jobs = [stack.submit(f"{gate} {n}", say("done", gate=gate)) for n in range(2)]
    for _, script in jobs:
        script.reached(0)
    stack.model.open(gate)
    assert [stack.answer(task) for task, _ in jobs] == ["done"] * 2


def test_more_waiting_parents_than_slots_do_not_deadlock(stack):
    stack.model.script("leaf", say("found"))
    stack.model.script("middle", call(use("tasks.spawn", query="leaf")), WAIT, say("found"))
    steps = call(use("tasks.spawn", query="middle")), WAIT, say("done")
    roots = [stack.submit(f"root {n}", *steps) for n in range(6)]
    assert [stack.answer(task) for task, _ in roots] == ["done"] * 6
    assert [script.steps for _, script in roots] == [[0, 1, 2]] * 6


def test_a_long_retry_after_holds_no_slot(stack):
    limited = say("done", fail=[429], headers={"Retry-After": "300"})
    jobs = [stack.submit(f"limited {n}", limited, agent="rationed") for n in range(2)]
    for task, _ in jobs:
        stack.reaches(task, "waiting")
    assert_both_slots_are_free(stack)
    assert max(len(script.steps) for _, script in jobs) == 1


def test_a_cancel_hangs_up_on_the_model(stack):
    task, _ = stack.submit("endless", say("late", gate="never"))
    stack.until(lambda: stack.model.in_flight == 1)
    assert task.cancel().status == "cancelled"
    stack.until(lambda: stack.model.in_flight == 0, "the worker hangs up")
    assert_both_slots_are_free(stack)


def test_text_that_was_streamed_before_a_cancel_is_kept(stack):
    first = call(use("lookup", key="a"), gate="watched")
    task, _ = stack.submit("essay", first, stall("The first half of the essay. " * 10))
    with closing(task.events()) as events:
        next(events)
        stack.model.open("watched")
        streamed = next(event.data["text"] for event in events if event.id is None)
    task.cancel()
    kept = stack.until(lambda: (result := task.get().result) and result.answer)
    assert streamed.startswith("The") and kept.startswith(streamed)


@pytest.mark.parametrize("ending", ["complete", "failed", "cancelled", "deadline", "paused"])
def test_a_capped_agents_slot_comes_back_however_its_holder_ended(stack, ending):
    step = {
        "failed": say("never", fail=[400]),
        "paused": call(use("ask")),
    }.get(ending, say("done", gate=ending))
    budget = {"deadline_s": 1} if ending == "deadline" else None
    holder, script = stack.submit(f"holder {ending}", step, agent="solo", budget=budget)
    script.reached(0)
    queued, _ = stack.submit(f"after {ending}", say("done"), agent="solo")
    if ending == "complete":
        assert queued.get().status == "pending"
        stack.model.open(ending)
    elif ending == "cancelled":
        holder.cancel()
    assert stack.answer(queued) == "done"
    assert holder.get().status == {"deadline": "failed"}.get(ending, ending)


def test_an_async_client_made_for_one_task_works_in_the_next(stack):
    for number in range(3):
        task, script = stack.submit(f"fetch {number}", call(use("fetch")), say("done"))
        stack.answer(task)
        assert "status 200" in script.seen()


def test_a_blocking_tool_stalls_neither_the_heartbeat_nor_other_tasks(stack):
    slow, script = stack.submit("slow", call(use("block", until_file="release")), say("done"))
    stack.until(lambda: "block release" in stack.ledger())
    beside, _ = stack.submit("beside", call(use("nap", seconds=2.5 * LEASE_S)), say("done"))
    assert stack.answer(beside) == "done"
    (stack.folder / "release").touch()
    assert (stack.answer(slow), slow.get().attempt, script.steps) == ("done", 1, [0, 1])
    assert stack.ledger().count("block release") == 1
