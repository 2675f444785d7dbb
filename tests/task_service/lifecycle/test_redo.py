"""Retry and fork."""

import pytest

from taskloom import Agent, App, Budget, tool
from taskloom.testing import call, say, use
from taskloom_contract.errors import Conflict, InvalidRequest
from tests.task_service.team import WAIT, children, digests, pending_approval, spawn, team


def test_a_retry_goes_on_with_a_raised_budget_and_its_secrets_sent_again(start):
    run = start(team())
    script = run.model.script("job", call(use("lookup", key="k")), call(use("secret")), say("done"))
    task = run.client.submit("lead", "job", budget=Budget(max_iters=1), tool_context={"token": "a"})
    assert task.wait().finish_reason == "budget_exhausted"
    retried = task.retry(budget=Budget(max_iters=3), tool_context={"token": "x" * 10})
    assert (retried.id, retried.error, retried.ended_at) == (task.id, None, None)
    assert task.result().answer == "done"
    assert script.steps == [0, 1, 2] and "token-of-10" in script.seen()
    with pytest.raises(Conflict, match="Only a failed task"):
        task.retry()


def test_retrying_a_parent_reruns_no_finished_child_and_revives_those_it_cancelled(start):
    run = start(team())
    finished = run.model.script("finished", say("FOUND-finished"))
    cut_off = run.model.script("cut", call(use("lookup", key="k")), say("FOUND-cut", gate="go"))
    script = run.model.script(
        "job",
        call(spawn("finished"), spawn("cut")),
        call(use("lookup", key="k"), gate="fail"),
        call(use("tasks.wait"), fail=[400]),
        say("done"),
    )
    parent = run.client.submit("lead", "job", session_id="s")
    cut_off.reached(1)
    children(run, parent)["finished"].result()
    run.model.open("fail")
    assert parent.wait().status == "failed"
    assert children(run, parent)["cut"].get().status == "cancelled"
    run.model.open("go")
    parent.retry()
    parent.result()
    assert (finished.steps, cut_off.steps) == ([0], [0, 1, 1])
    assert [script.seen().count(f"FOUND-{name}") for name in ("finished", "cut")] == [1, 1]


@pytest.mark.slow
def test_a_retry_has_the_whole_deadline_again(start):
    run = start(team())
    run.model.script("job", say("done", gate="go"))
    task = run.client.submit("lead", "job", budget=Budget(deadline_s=1.5))
    assert task.wait().finish_reason == "budget_exhausted"
    run.model.open("go")
    task.retry()
    assert task.result().answer == "done"


def test_a_failed_tool_job_runs_its_tool_again(start):
    outcomes = iter([OSError("down"), "up"])

    @tool(side_effects="read")
    def flaky() -> str:
        """Fail once."""
        if isinstance(outcome := next(outcomes), Exception):
            raise outcome
        return outcome

    run = start(App(agents=[Agent("a", llm="any", tools=[flaky])]))
    task = run.client.submit("a", tool="flaky", args={})
    assert "down" in task.wait().error.message
    task.retry()
    assert task.result().output == "up"


@pytest.mark.parametrize("keep", [0, 1, 2, 3])
def test_a_fork_pays_only_for_the_turns_after_those_it_keeps(start, keep):
    run = start(team())
    script = run.model.script("job", call(use("lookup", key="k"), times=2), say("done"))
    task = run.client.submit("lead", "job")
    task.result()
    fork = run.client.task(task.fork(keep).id).wait()
    assert fork.result.answer == "done" and script.steps == [0, 1, 2, *range(keep, 3)]
    assert (fork.usage.model_calls, fork.usage.tool_calls) == (3 - keep, max(2 - keep, 0))


def test_a_fork_takes_another_instruction_and_model(start):
    run = start(team())
    script = run.model.script("job", call(use("lookup", key="k")), say("done"))
    task = run.client.submit("lead", "job")
    task.result()
    run.client.task(task.fork(1, instruction="In French", model="other").id).result()
    assert script.requests[-1]["model"] == "other" and "In French" in script.seen()
    with pytest.raises(InvalidRequest, match="has 2 model turns"):
        task.fork(3)


def test_a_fork_hears_from_the_children_of_its_kept_turns_without_running_them(start):
    run = start(team())
    child = run.model.script("a", say("FOUND-a", gate="go"))
    script = run.model.script("job", call(spawn("a")), WAIT, say("done"))
    task = run.client.submit("lead", "job", session_id="s")
    run.reaches(task, "waiting")
    with pytest.raises(Conflict, match="not settled"):
        task.fork(1)
    run.model.open("go")
    task.result()
    for keep in (1, 2):
        run.client.task(task.fork(keep).id).result()
        assert script.seen().count("FOUND-a") == 1
    assert child.steps == [0] and digests(run) == ["FOUND-a"]


def test_a_fork_does_not_keep_a_turn_whose_call_has_not_finished(start):
    run = start(team())
    run.model.script("job", call(use("confirmed")), say("done"))
    task = run.client.submit("lead", "job")
    pending_approval(run)
    with pytest.raises(Conflict, match="has not finished"):
        task.fork(1)
    assert len(run.client.tasks().items) == 1


@pytest.mark.slow
def test_retrying_a_tool_job_whose_tool_has_done_its_work_does_not_run_it_again(loom, monkeypatch):
    monkeypatch.setattr("taskloom_service.lifecycle.suspects.FAIL_AFTER_LOSSES", 1)
    run = loom(team())
    run.crash_at("finish.before_commit")
    task = run.client.submit("lead", tool="lookup", args={"key": "k"})
    assert task.wait().error.code == "worker_lost"
    task.retry()
    assert task.result().output == "value-of-k" and task.get().usage.tool_calls == 1


def test_a_revived_child_hears_from_the_isolated_child_that_ended_meanwhile(start):
    run = start(team())
    leaf = run.model.script("leaf", say("FOUND-leaf", gate="go"))
    isolated = spawn("leaf", propagate_on_cancel="isolate")
    middle = run.model.script("middle", call(isolated), WAIT, say("ok"))
    look = call(use("lookup", key="k"), gate="fail")
    run.model.script(
        "job", call(spawn("middle")), look, call(use("tasks.wait"), fail=[400]), say("done")
    )
    root = run.client.submit("lead", "job")
    leaf.reached(0)
    run.model.open("fail")
    root.wait()
    run.model.open("go")
    children(run, children(run, root)["middle"])["leaf"].result()
    root.retry()
    root.result()
    assert middle.seen().count("FOUND-leaf") == 1


def test_a_retry_leaves_cancelled_what_went_with_a_child_that_was_cancelled_itself(start):
    run = start(team())
    leaf = run.model.script("leaf", say("FOUND", gate="never"))
    run.model.script("middle", call(spawn("leaf")), WAIT, say("ok"))
    look = call(use("lookup", key="k"), gate="fail")
    run.model.script("job", call(spawn("middle")), look, say("done", fail=[400]))
    root = run.client.submit("lead", "job")
    leaf.reached(0)
    middle = children(run, root)["middle"]
    middle.cancel()
    run.model.open("fail")
    assert root.wait().status == "failed"
    root.retry()
    root.result()
    assert children(run, middle)["leaf"].get().status == "cancelled"
