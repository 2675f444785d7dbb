"""What a released version stored opens whole, and its tasks finish."""

import json
import sqlite3
import threading
from contextlib import closing

import pytest

from taskloom import Budget, Client
from taskloom.testing import ScriptedModel
from taskloom_planner.providers.client import ModelClient
from taskloom_service.batches import poller
from taskloom_service.db.schema import VERSION
from tests.harness.later_fields import add_later_fields
from tests.harness.sql import sql
from tests.releases import adopted_app, customer_app, workflow_app
from tests.releases.app import build, scripts
from tests.releases.record import ADOPTED_DUMPS, CUSTOMER_DUMPS, DUMPS, SECRET_KEY, WORKFLOW_DUMPS


def restore(dump, request, folder):
    if dump.stem.endswith("sqlite"):
        with closing(sqlite3.connect(folder / "old.db")) as connection:
            connection.executescript("PRAGMA journal_mode = WAL;" + dump.read_text())
        return f"sqlite:///{folder}/old.db"
    postgres = request.getfixturevalue("postgres")
    url = postgres.create()
    statements = dump.read_text().split(";\n")
    for start in range(0, len(statements), 50):  # An argument's length is limited.
        postgres.sql(url, ";\n".join(statements[start : start + 50]))
    return url


def has_all_of(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(has_all_of(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


def test_this_schema_has_its_dumps():
    assert len(list(DUMPS.rglob(f"{VERSION}.*.sql"))) == 8, "Run `python -m tests.releases.record`."


def put_off_expiry(run):
    """A dump may be years old, and what it holds is kept for days."""
    for table in ("kept_secrets", "signals"):
        sql(run, f"UPDATE {table} SET expires_at = 1e11")


@pytest.mark.parametrize("dump", sorted(DUMPS.glob("*.sql")), ids=lambda dump: dump.stem)
@pytest.mark.parametrize("later_fields", [False, True], ids=["as_released", "with_later_fields"])
def test_a_released_database_opens_and_finishes_its_tasks(
    loom, request, tmp_path, monkeypatch, dump, later_fields
):
    monkeypatch.setattr(poller, "ORPHANED_AFTER_S", 0)  # The dump's model had another address.
    then = json.loads(dump.with_suffix(".json").read_text())
    app, runs = build(threading.Event())
    url = restore(dump, request, tmp_path)
    run = loom(app, database_url=url, secret_key=SECRET_KEY, worker=False, lease_s=2)
    put_off_expiry(run)
    if later_fields:
        add_later_fields(run)
    told = scripts(run.model)
    run.model.open("restored")
    with Client(run.url, then["api_key"]) as client:
        tasks = client.tasks().items
        assert has_all_of([task.model_dump(mode="json") for task in tasks], then["tasks"])
        [old] = client.session("old").turns
        assert client.download(old.result.artifacts[0].id) == b"FILE"
        again = {
            "session_id": "old",
            "idempotency_key": "kept",
            "tool_context": {"token": "x" * 11},
        }
        assert client.submit("lead", "complete", **again).id == old.id
        assert client.schedules().items[0].name == "nightly"
        run.start_worker()
        for task in tasks:
            if task.status == "failed":
                client.task(task.id).retry(budget=Budget(max_iters=2))
            elif task.pause and task.pause.resume_token:
                client.resume(task.pause.resume_token, "ANSWER")
            elif task.pause and task.pause.reason == "requested":
                client.task(task.id).resume()
        client.apply_patch(client.patches(status="pending").items[0].id)

        def all_have_ended():
            for approval in client.approvals(status="pending").items:
                decide = client.deny if approval.reason == "uncertain_effect" else client.approve
                decide(approval.id)
            return all(task.ended for task in client.tasks().items)

        run.until(all_have_ended, timeout_s=90)
        statuses = sorted(task.status for task in client.tasks().items)
    assert statuses == ["cancelled"] + ["complete"] * (len(tasks) - 1)
    assert runs == ["mail"]
    assert all(0 not in script.steps for query, script in told.items() if query != "quick")
    assert "STEERED" in str(told["running"].requests) and "ANSWER" in told["asking"].seen()
    assert told["running"].requests[-1]["messages"][-1]["content"] == "11"


@pytest.mark.parametrize("dump", sorted(WORKFLOW_DUMPS.glob("*.sql")), ids=lambda dump: dump.stem)
def test_a_workflow_with_every_kind_of_wait_goes_on(loom, request, tmp_path, dump):
    then = json.loads(dump.with_suffix(".json").read_text())
    app, runs = workflow_app.build()
    url = restore(dump, request, tmp_path)
    run = loom(app, database_url=url, secret_key=SECRET_KEY, worker=False, lease_s=2)
    put_off_expiry(run)
    with Client(run.url, then["api_key"]) as client:
        tasks = client.tasks().items
        assert has_all_of([task.model_dump(mode="json") for task in tasks], then["tasks"])
        run.start_worker()
        client.approve(client.approvals(status="pending").items[0].id)
        for name in ("paid", *(f"part {number}" for number in range(2, 6))):
            client.signal(name, 10)
        output = client.task(tasks[-1].id).result(60).output
    assert output == [[1, 2], [10, 20, 30, 40], 50, True, 10, "FILE", 10] and not runs


@pytest.mark.parametrize("dump", sorted(ADOPTED_DUMPS.glob("*.sql")), ids=lambda dump: dump.stem)
def test_an_adopted_agent_of_each_framework_goes_on(loom, request, tmp_path, monkeypatch, dump):
    monkeypatch.setattr(ModelClient, "is_scripted", False)
    then, url = json.loads(dump.with_suffix(".json").read_text()), restore(dump, request, tmp_path)
    with ScriptedModel() as model:
        app, runs = adopted_app.build(model)
        run = loom(app, database_url=url, secret_key=SECRET_KEY, lease_s=2)
        with Client(run.url, then["api_key"]) as client:
            for approval in client.approvals(status="pending").items:
                client.approve(approval.id)
                answer = client.task(approval.task_id).result(60).answer
                assert all(part in answer for part in ("A", "B", "refunded"))
        assert runs == [5, 5, 5] and model.calls == 6


@pytest.mark.parametrize("dump", sorted(CUSTOMER_DUMPS.glob("*.sql")), ids=lambda dump: dump.stem)
def test_a_tenants_ledger_audit_and_unfinished_orders_go_on(loom, request, tmp_path, dump):
    then, url = json.loads(dump.with_suffix(".json").read_text()), restore(dump, request, tmp_path)
    run = loom(customer_app.build(), database_url=url, secret_key=SECRET_KEY, worker=False)
    told = customer_app.script(run.model)
    with Client(run.url, then["api_key"]) as client:
        tasks = client.tasks().items
        assert has_all_of([task.model_dump(mode="json") for task in tasks], then["tasks"])
        day = tasks[0].created_at.date()
        [billed] = client.usage("user_id", start=day, end=day, label="plan:pro").items
        assert (billed.key, billed.cost_usd) == ("u", pytest.approx(tasks[-1].usage.cost_usd))
        assert client.audit(actor="manager").items and client.caps().monthly_usd == 0.1
        client.reset_caps()
        run.start_worker()
        run.until(lambda: [task.status for task in client.tasks().items] == ["complete"] * 3)
    assert f"{len(customer_app.TYPED)} characters" in told.seen()
