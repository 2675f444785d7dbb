"""What a retry or a fork does about the `tool_context` that its task was given."""

import pytest

from taskloom import Budget, Conflict
from taskloom.testing import call, say, use
from tests.harness.sql import sql
from tests.task_service.team import WAIT, children, spawn, team

MORE = Budget(max_iters=9)
TOKEN = {"token": "x" * 12}


def failed(run):
    script = run.model.script("job", call(use("lookup", key="k")), call(use("secret")), say("done"))
    task = run.client.submit("lead", "job", budget=Budget(max_iters=1), tool_context=TOKEN)
    assert task.wait().status == "failed"
    return script, task


def test_a_retry_has_the_tool_context_without_sending_it_again(start):
    run = start(team())
    script, task = failed(run)
    task.retry()
    assert task.wait().status == "failed"
    task.retry(budget=MORE)
    task.result()
    assert "token-of-12" in script.seen()
    assert sql(run, "SELECT * FROM kept_secrets") == []


def test_a_fork_of_a_failed_task_has_it_and_masks_it_in_the_instruction(start):
    script, task = failed(start(team()))
    task.fork(1, budget=MORE, instruction=f"Use {TOKEN['token']}").result()
    assert "token-of-12" in script.seen() and TOKEN["token"] not in script.seen()


def test_the_children_that_a_retry_revives_have_it_too(start):
    run = start(team())
    child = run.model.script("child", call(use("secret"), gate="go"), say("ok"))
    run.model.script("job", call(spawn("child")), WAIT, say("done"))
    task = run.client.submit("lead", "job", budget=Budget(max_iters=1), tool_context=TOKEN)
    task.wait()
    run.model.open("go")
    task.retry(budget=MORE)
    children(run, task)["child"].result()
    assert "token-of-12" in child.seen()


@pytest.mark.parametrize("days", [0, 1e-9])
def test_once_it_is_erased_a_retry_is_refused_unless_it_brings_one(loom, days):
    script, task = failed(loom(team(), keep_tool_context_days=days))
    with pytest.raises(Conflict, match="Send `tool_context` again") as refused:
        task.retry(budget=MORE)
    assert refused.value.code == "tool_context_erased" and task.get().budget.max_iters == 1
    task.retry(budget=MORE, tool_context={})
    task.result()
    assert "token-of-0" in script.seen()


def test_a_fork_of_a_complete_task_must_bring_its_tool_context(start):
    script, task = failed(start(team()))
    task.retry(budget=MORE)
    task.result()
    with pytest.raises(Conflict, match="has been erased"):
        task.fork(1)
    task.fork(1, tool_context={"token": "y" * 9}).result()
    assert "token-of-9" in script.seen()


def test_secrets_that_an_older_retry_left_behind_go_when_the_task_ends(start):
    run = start(team())
    script = run.model.script("job", call(use("lookup", key="k")), say("done", gate="go"))
    task = run.client.submit("lead", "job", budget=Budget(max_iters=1), tool_context=TOKEN)
    task.wait()
    task.retry(budget=MORE, tool_context={})
    script.reached(1)
    left = "SELECT id, tenant_id, $1, 1e12 FROM tasks"
    sql(run, f"INSERT INTO kept_secrets (task_id, tenant_id, secrets, expires_at) {left}", b"old")
    run.model.open("go")
    task.result()
    assert sql(run, "SELECT * FROM kept_secrets") == []
