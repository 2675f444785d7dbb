"""Pause, stop, steering, changes and deadlines."""

import time

import pytest

from taskloom import App, Budget, Confirmation
from taskloom.testing import call, say, use
from taskloom_contract.errors import Conflict
from tests.task_service.team import WAIT, children, lead, pending_approval, spawn, team, types

LOOK = call(use("lookup", key="k"))
HELD = call(use("lookup", key="k"), text="so far", gate="go")


def in_order(task, *wanted):
    return [type for type in types(task) if type in wanted] == list(wanted)


def test_a_pause_takes_effect_at_the_step_boundary_and_repeats_nothing(start):
    run = start(team())
    script = run.model.script("job", HELD, say("done"))
    task = run.client.submit("lead", "job")
    script.reached(0)
    assert task.pause().status == "running"
    run.model.open("go")
    paused = run.reaches(task, "paused")
    assert (paused.pause.reason, paused.usage.tool_calls) == ("requested", 0)
    run.crash()
    task.resume()
    assert task.wait().pause is None and script.steps == [0, 1]
    assert in_order(task, "pause.requested", "task.paused", "resume.requested", "task.resumed")


def test_a_pause_holds_the_whole_tree_and_a_queued_turn(start):
    run = start(team())
    child = run.model.script("a", HELD, say("FOUND-a"))
    run.model.script("job", call(spawn("a")), WAIT, say("done"))
    run.model.script("next", say("done"))
    parent, behind = (run.client.submit("lead", q, session_id="s") for q in ("job", "next"))
    child.reached(0)
    parent.pause()
    behind.pause()
    run.model.open("go")
    run.reaches(children(run, parent)["a"], "paused")
    parent.resume()
    parent.result()
    assert behind.get().status == "paused"
    behind.resume()
    assert behind.result().answer == "done"


def test_resume_does_not_stand_in_for_an_approval(start):
    run = start(team())
    run.model.script("job", call(use("confirmed")), say("done"))
    task = run.client.submit("lead", "job")
    run.reaches(task, "paused")
    with pytest.raises(Conflict, match="approval"):
        task.resume()
    task.pause()
    run.client.approve(pending_approval(run).id)
    assert task.get().status == "paused"
    task.resume()
    assert task.result().answer == "done"


def test_a_stop_keeps_the_partial_result(start):
    run = start(team())
    script = run.model.script("job", HELD, say("never"))
    task = run.client.submit("lead", "job")
    script.reached(0)
    task.stop()
    run.model.open("go")
    ended = task.wait()
    assert (ended.status, ended.finish_reason) == ("cancelled", "stopped")
    assert ended.result.answer == "so far" and in_order(task, "stop.requested", "task.ended")


def test_a_cancel_closes_the_tasks_approvals_and_leaves_an_ended_task_alone(start):
    run = start(team())
    run.model.script("job", call(use("confirmed")))
    run.model.script("quick", say("done"))
    task, quick = run.client.submit("lead", "job"), run.client.submit("lead", "quick")
    approval = pending_approval(run)
    assert task.cancel() == task.cancel()
    assert in_order(task, "cancel.requested", "task.ended")
    with pytest.raises(Conflict, match="expired"):
        run.client.approve(approval.id)
    assert quick.wait() == quick.cancel()


def test_steering_is_delivered_once_and_in_order_through_a_crash(start):
    run = start(team())
    script = run.model.script("job", HELD, say("done", gate="end"))
    task = run.client.submit("lead", "job")
    script.reached(0)
    for text, kind in [("ONE", "add_context"), ("TWO", "redirect"), ("ONE", "add_context")]:
        task.steer(text, kind=kind, id=text)
    run.model.open("go")
    script.reached(1)
    run.crash()
    run.model.open("end")
    task.result()
    seen = script.seen()
    assert seen.count("ONE") == 1 and seen.index("ONE") < seen.index("Change of direction")
    assert task.steer("ONE", id="ONE").status == "complete"
    with pytest.raises(Conflict, match="cannot be steered"):
        task.steer("too late")


def test_steering_during_the_last_model_call_gets_an_answer(start):
    run = start(team())
    script = run.model.script("job", say("first", gate="go"), say("second"))
    task = run.client.submit("lead", "job")
    script.reached(0)
    task.steer("One more thing")
    run.model.open("go")
    assert task.result().answer == "second"


def test_a_change_of_context_is_in_force_from_the_next_step(start):
    run = start(team())
    script = run.model.script("job", HELD, say("done"))
    task = run.client.submit("lead", "job", llm_context={"kept": "KEPT", "gone": "GONE"})
    script.reached(0)
    changed = task.change(llm_context={"gone": None, "new": "NEW"})
    assert changed.llm_context == {"kept": "KEPT", "new": "NEW"}
    run.model.open("go")
    task.result()
    assert [word in script.seen() for word in ("KEPT", "NEW", "GONE")] == [True, True, False]


@pytest.mark.parametrize(("max_iters", "reason"), [(1, "budget_exhausted"), (9, "answer_complete")])
def test_a_budget_is_raised_or_lowered_while_the_task_runs(start, max_iters, reason):
    run = start(team())
    script = run.model.script("job", HELD, LOOK, say("done"))
    task = run.client.submit("lead", "job", budget=Budget(max_iters=2, hop_budget=7))
    script.reached(0)
    assert task.change(budget=Budget(max_iters=max_iters)).budget.hop_budget == 7
    run.model.open("go")
    assert task.wait().finish_reason == reason
    assert len(script.steps) == min(max_iters, 3)


@pytest.mark.slow
def test_a_deadline_ends_the_tree_with_its_detached_children(start):
    run = start(team())
    run.model.script("a", say("never", gate="never"))
    detached = spawn("a", retain_turn=False, propagate_on_cancel="isolate")
    run.model.script("job", call(detached), say("started"))
    task = run.client.submit("lead", "job", budget=Budget(deadline_s=2))
    task.result()
    assert children(run, task)["a"].wait().finish_reason == "budget_exhausted"
    assert {t.status for t in run.client.tasks().items} <= {"complete", "failed"}


@pytest.mark.slow
def test_a_deadline_stands_still_while_a_child_waits_for_a_person(start):
    run = start(team())
    run.model.script("a", call(use("confirmed")), say("FOUND-a"))
    run.model.script("job", call(spawn("a")), WAIT, say("done", gate="never"))
    task = run.client.submit("lead", "job", budget=Budget(deadline_s=600))
    approval = pending_approval(run)
    run.reaches(run.client.task(approval.task_id), "paused")
    deadline_s = time.time() - task.get().started_at.timestamp() + 1
    task.change(budget=Budget(deadline_s=deadline_s))
    run.model.script("clock", say("never", gate="never"))
    run.client.submit("lead", "clock", budget=Budget(deadline_s=1.2)).wait()
    assert task.get().status == "waiting"
    run.client.approve(approval.id)
    assert task.wait().finish_reason == "budget_exhausted"


def test_an_approval_that_expires_denies(start):
    rules = Confirmation(always=["confirmed"], expires_in_s=0.2)
    run = start(App(agents=[lead(confirmation=rules)]))
    script = run.model.script("job", call(use("confirmed")), say("done"))
    run.client.submit("lead", "job").result()
    assert run.client.approvals().items[0].status == "expired"
    assert "went-ahead" not in script.seen()
