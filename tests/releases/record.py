"""Dump a database with tasks in every state, once for each schema that is released.

python -m tests.releases.record
"""

import json
import sqlite3
import tempfile
import threading
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch

from taskloom import Budget, Client
from taskloom.in_process.database import new_sqlite
from taskloom.testing import Loom, ScriptedModel
from taskloom_planner.providers.client import ModelClient
from taskloom_planner.providers.route import Route
from taskloom_service.auth import keys
from taskloom_service.db.schema import VERSION
from taskloom_service.db.states import TRANSITIONS
from tests.harness.postgres import Postgres
from tests.releases import adopted_app, customer_app, workflow_app
from tests.releases.app import build, scripts

DUMPS = Path(__file__).with_name("dumps")
WORKFLOW_DUMPS = DUMPS / "workflows"
ADOPTED_DUMPS = DUMPS / "adopted"
CUSTOMER_DUMPS = DUMPS / "customers"
SECRET_KEY = "the key of the released dumps"


def fill(run, client, runs):
    told = scripts(run.model)

    def submit(query, agent="lead", **fields):
        return client.submit(agent, query, tool_context={"token": "x" * 11}, **fields)

    submit("complete", session_id="old", idempotency_key="kept").result()
    submit("failed", budget=Budget(max_iters=1)).wait()
    run.reaches(cancelled := submit("approval"), "paused")
    cancelled.cancel()
    for query in ("approval", "asking"):
        run.reaches(submit(query), "paused")
    for query in ("parent", "gated"):
        run.reaches(submit(query), "waiting")
    with patch.object(Route, "batch_wait_s", return_value=20):  # Its call is not yet sent.
        run.reaches(submit("quick", tier="batch"), "waiting")
    submit("charging")
    submit("running", "single", session_id="busy").steer("STEERED")
    submit("quick", session_id="busy")
    run.until(lambda: told["running"].steps.count(1) == 2 and "charge" in runs)
    run.until(lambda: client.patches(status="pending").items)
    submit("quick", "single")
    submit("quick", "single").pause()
    client.create_schedule("nightly", "0 3 29 2 *", "lead", "quick")
    run.service.admission._dispatch = lambda _: None
    admitted = submit("quick")

    def states():
        rows = run.call(run.service.store.db.fetch("SELECT id, state FROM tasks"))
        return {row["id"]: row["state"] for row in rows}

    run.until(lambda: states()[admitted.id] == "admitted")
    submit("quick", run_at=datetime.now(UTC) + timedelta(seconds=10))
    assert set(states().values()) == set(TRANSITIONS), states()


def fill_with_workflows(run, client):
    task = client.submit("order", files=[client.upload(b"FILE", name="file.txt")])
    for name in ("part 1", "early"):
        client.signal(name, 10)
    run.until(lambda: len(client.tasks(status="waiting").items) == 3 and len(task.get().waits) == 4)
    run.until(lambda: task.get().maps[0].complete and task.get().status == "paused")


def fill_with_adopted(run, client):
    for agent in client.agents().items:
        run.reaches(client.submit(agent.name, "q"), "paused")


def record(path, url, dump):
    (recording := threading.Event()).set()
    with ExitStack() as held:
        if path.parent == ADOPTED_DUMPS:
            held.enter_context(patch.object(ModelClient, "is_scripted", False))
            app, filler = (
                adopted_app.build(held.enter_context(ScriptedModel()))[0],
                fill_with_adopted,
            )
        elif path.parent == CUSTOMER_DUMPS:
            app, filler = customer_app.build(), customer_app.fill
        elif path.parent == WORKFLOW_DUMPS:
            app, filler = workflow_app.build()[0], fill_with_workflows
        else:
            app, runs = build(recording)
            filler = partial(fill, runs=runs)
        run = held.enter_context(Loom(app, database_url=url, secret_key=SECRET_KEY))
        key = run.call(keys.create_key(run.service.store, "acme", ["*"], None))
        with Client(run.url, key) as client:
            filler(run, client)
            text = dump()
            tasks = [task.model_dump(mode="json") for task in client.tasks().items]
    path.write_text(text)
    path.with_suffix(".json").write_text(
        json.dumps({"api_key": key, "tasks": tasks}, indent=1) + "\n"
    )


def record_both(dumps):
    dumps.mkdir(exist_ok=True)
    if any(dumps.glob(f"{VERSION}.*")):
        raise SystemExit(f"Schema {VERSION} has its dumps, and a released dump never changes.")
    with tempfile.TemporaryDirectory() as folder:
        url = new_sqlite(Path(folder))
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            record(
                dumps / f"{VERSION}.sqlite.sql",
                url,
                lambda: "\n".join(connection.iterdump()) + "\n",
            )
    with Postgres() as postgres:
        url = postgres.migrated()

        def dump():
            lines = postgres.run("pg_dump", "--no-owner", "--inserts", url).splitlines()
            return "".join(f"{line}\n" for line in lines if line and line[0] not in "-\\")

        record(dumps / f"{VERSION}.postgresql.sql", url, dump)


if __name__ == "__main__":
    for kind in (DUMPS, WORKFLOW_DUMPS, ADOPTED_DUMPS, CUSTOMER_DUMPS):
        record_both(kind)
