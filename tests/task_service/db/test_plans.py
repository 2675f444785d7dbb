"""A burst stays fast, although PostgreSQL's statistics and cached plans are from a quiet time."""

import asyncio
import json

import asyncpg
import pytest

from taskloom import App
from taskloom.testing import call, say, use
from taskloom_service.db import postgres_pool
from taskloom_service.db.postgres import _TUNING
from tests.harness.sql import sql
from tests.releases import workflow_app
from tests.task_service.team import WAIT, lead, spawn

pytestmark = pytest.mark.slow

GROWING = {"tasks": "id", "patches": "id task_id", "questions": "id", "signals": "id name"}
"""With the columns that are unique."""
FIRST_COLUMNS = (
    "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid, 1, true) FROM pg_index"
)


@pytest.fixture
def run(loom, postgres, last_of_all):
    last_of_all.callback(postgres.drop, url := postgres.migrated())
    workflows = workflow_app.build()[0].catalog.agents.values()
    run = loom(App(agents=[lead(children={"max_concurrent": 1}), *workflows]), database_url=url)
    run.psql = lambda statement: postgres.sql(url, f"SET search_path = taskloom; {statement}")
    return run


@pytest.fixture
def statements(run, monkeypatch):
    """Those with cached plans that two turns with children, and a workflow, have needed."""
    found, fetch = set(), postgres_pool.Link.fetch

    def noting(link, statement, *args):
        if link.is_tuned:
            found.add((statement, len(args)))
        return fetch(link, statement, *args)

    with monkeypatch.context() as patched:
        patched.setattr(postgres_pool.Link, "fetch", noting)
        run.model.script("child", call(use("save", text="a")), say("done"))
        asks = call(spawn("child"), spawn("child"), use("confirmed"))
        run.model.script("q", asks, WAIT, say("done"))
        first, second = (run.client.submit("lead", "q", session_id="s") for _ in range(2))
        run.reaches(first, "paused")
        first.cancel()
        run.reaches(second, "paused")
        run.client.approve(run.client.approvals(status="pending").items[0].id)
        second.result()
        order = run.client.submit("order", files=[run.client.upload(b"a", name="a.txt")])
        run.reaches(order, "paused")
        run.client.approve(run.client.approvals(status="pending").items[0].id)
        for name in (*(f"part {n}" for n in range(1, 6)), "paid", "early", "unclaimed"):
            run.client.signal(name, 1)
        order.result()
    run.psql("DELETE FROM tasks WHERE state <> 'complete'; REINDEX TABLE tasks")
    return found


def grow(run):
    """By copies of the rows, each in a session of its own."""
    run.psql("ALTER TABLE patches DISABLE TRIGGER ALL")
    for table, unique in GROWING.items():
        [row] = sql(run, f"SELECT * FROM {table} LIMIT 1")
        own = {*unique.split(), "session_id"}
        values = ", ".join(f"{name} || n" if name in own else name for name in row)
        copies = f"SELECT {values} FROM {table}, generate_series(1, 1000) n"
        run.psql(f"INSERT INTO {table} ({', '.join(row)}) {copies} ON CONFLICT DO NOTHING")


def burst(run):
    run.psql("""UPDATE tasks SET state = 'ready', finish_reason = NULL, ended_at = NULL,
                unsettled = true, is_turn = false, lane = repeat(id, 5)
                WHERE length(session_id) > 1""")


def scans(plan):
    if (
        plan.get("Relation Name") in (*GROWING, "map_items", "signal_waits")
        and "Scan" in plan["Node Type"]
    ):
        yield plan
    for below in plan.get("Plans", ()):
        yield from scans(below)


async def wide_scans(url, statements):
    """Those that do not begin at their index's first column, or search a whole state."""
    connection = await asyncpg.connect(url, server_settings={"search_path": "taskloom"})
    await connection.execute("".join(f"SET {name} = {value};" for name, value in _TUNING.items()))
    first_columns, found = dict(await connection.fetch(FIRST_COLUMNS)), []
    for number, (statement, args) in enumerate(statements):
        await connection.execute(f"PREPARE p{number} AS {statement}")
        nulls = f"({', '.join(['NULL'] * args)})" if args else ""
        explained = await connection.fetchval(f"EXPLAIN (FORMAT JSON) EXECUTE p{number}{nulls}")
        for scan in scans(json.loads(explained)[0]["Plan"]):
            index, used = scan.get("Index Name"), scan.get("Index Cond", "")
            is_searched = "'ready'" in used and "Filter" in scan
            if is_searched or first_columns.get(index, "no index") not in used:
                found.append((index, used, " ".join(statement.split())[-250:]))
    await connection.close()
    return found


@pytest.mark.parametrize("analysed", ["never", "while small", "while quiet"])
def test_no_statement_reads_a_whole_table_or_the_whole_backlog(run, statements, analysed):
    run.psql("ANALYZE") if analysed == "while small" else None
    grow(run)
    run.psql("ANALYZE") if analysed == "while quiet" else None
    run.close()
    burst(run)
    assert len(statements) > 20
    assert asyncio.run(wide_scans(run.settings.database_url, statements)) == []


def test_a_busy_connection_plans_its_statements_afresh(run, monkeypatch):
    monkeypatch.setattr(postgres_pool, "_REPLAN_AFTER_S", 0)
    body = "BEGIN RETURN clock_timestamp(); END"  # A plan holds the value that it gave.
    run.psql(
        f"CREATE FUNCTION public.planned() RETURNS text IMMUTABLE LANGUAGE plpgsql AS '{body}'"
    )

    def planned_at():
        return run.call(run.service.store.db.statement("SELECT public.planned() AS at"))[0]["at"]

    assert len({planned_at() for _ in range(30)}) <= run.settings.database_connections
    monkeypatch.setattr(postgres_pool, "_REPLAN_AFTER_BUSY_S", 0)
    assert len({planned_at() for _ in range(30)}) == 30
