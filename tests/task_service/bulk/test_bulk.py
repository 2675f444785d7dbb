import pytest

from taskloom import Budget, InvalidRequest
from taskloom.testing import call, say, use
from taskloom_service.bulk import orders, running
from taskloom_service.db.leases import take_due
from tests.harness.sql import sql
from tests.task_service.team import request, team


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    for module in (orders, running):
        monkeypatch.setattr(module, "BATCH", 4)


def finished(run, bulk):
    return run.until(lambda: (now := run.client.bulk_action(bulk.id)).status == "done" and now)


def count(run, **filters):
    return len(run.client.tasks(limit=500, **filters).items)


def test_each_action_reaches_what_matched_and_nothing_else(start):
    run = start(team())
    run.model.default(call(use("lookup", key="k")), say("done", gate="go"))
    for n in range(12):
        labels = {"run": "a" if n < 10 else "b"}
        run.client.submit("lead", "job", labels=labels, budget=Budget(max_iters=1)).wait()
    assert run.client.bulk("retry", label="run:a", dry_run=True).matched == 10
    assert not run.client.bulk_actions().items
    assert finished(run, run.client.bulk("retry", label="run:a")).changed == 10
    assert len(run.client.audit(action="task.retry").items) == 10
    run.until(lambda: count(run, status="failed") == 12)
    skipped = finished(run, run.client.bulk("pause", label="run:b"))
    assert (skipped.changed, skipped.skipped_because) == (0, {"task_ended": 2})
    for _ in range(5):
        run.client.submit("lead", "job", user_id="u")
    assert finished(run, run.client.bulk("pause", user_id="u")).changed == 5
    assert finished(run, run.client.bulk("resume", user_id="u")).changed == 5
    assert finished(run, run.client.bulk("cancel", user_id="u")).changed == 5
    assert count(run, status="cancelled") == 5


def test_it_goes_on_after_a_restart_and_repeats_nothing(start):
    run = start(team(), worker=False)
    tasks = [run.client.submit("lead", "job") for _ in range(10)]
    bulk = run.client.bulk("pause", agent="lead")
    late = run.client.submit("lead", "late")
    kept = sql(run, "SELECT task_ids FROM bulk_batches WHERE number = 0")[0]["task_ids"]
    db = run.service.store.db
    run.call(running.run_batch(run.service, run.call(take_due(db, "bulk_actions", 60))))
    assert (run.client.bulk_action(bulk.id).changed, count(run, status="paused")) == (4, 4)
    # As if the worker had died before it noted the batch, and a person had resumed a task since.
    sql(run, "UPDATE bulk_actions SET next_batch = 0, changed = 0")
    sql(run, "INSERT INTO bulk_batches VALUES ($1, 0, $2)", bulk.id, kept)
    tasks[0].resume()
    run.close()
    again = start(team(), worker=False)
    again.call(running.carry_on(again.service))
    assert again.client.bulk_action(bulk.id).status == "done"
    assert {t.id for t in again.client.tasks(status="pending").items} == {tasks[0].id, late.id}


def test_a_stopped_action_does_no_more(start):
    run = start(team(), worker=False)
    run.client.submit("lead", "job")
    assert (
        run.client.stop_bulk_action(run.client.bulk("cancel", agent="lead").id).status == "stopped"
    )
    run.call(running.carry_on(run.service))
    assert count(run, status="pending") == 1


def test_an_empty_or_misspelt_filter_is_refused(loom):
    run = loom(team())
    for filters in ({}, {"q": " "}, {"label": []}, {"stauts": "failed"}):
        with pytest.raises(InvalidRequest):
            run.client.bulk("cancel", **filters)
    order = {"action": "cancel", "filter": {"agent": "lead"}}
    assert request(run, "POST", "/v1/tasks/bulk?dry_run=true", json=order).status_code == 422
