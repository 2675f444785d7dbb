import pytest

from taskloom import Agent, App
from taskloom.testing import say
from taskloom_contract.errors import Unavailable
from taskloom_service.reads.figures import COUNT_ALL
from taskloom_service.telemetry import gauges
from tests.harness.metrics import Scrape
from tests.harness.sql import sql

APP = App(agents=[Agent("a", llm="any"), Agent("b", llm="any", queue="gpu")])


@pytest.fixture
def uncached(monkeypatch):
    monkeypatch.setattr(gauges, "TRUST_S", 0)
    monkeypatch.setattr(gauges, "_REST_FACTOR", 0)


def test_the_gauges_follow_the_backlog_onto_a_worker(loom_on_each_database, uncached):
    run = loom_on_each_database(APP, worker=False, concurrency=2)
    run.model.default(say("done", gate="go"))
    tasks = [run.client.submit("a", "q") for _ in range(3)]
    sql(run, "UPDATE tasks SET ready_at = ready_at - 600 WHERE id = $1", tasks[0].id)
    metric = Scrape(run.url)
    assert [metric("backlog_tasks", queue=queue) for queue in ("default", "gpu")] == [3, 0]
    assert 600 <= metric("backlog_age_seconds", queue="default") < 900
    assert metric("workers") == metric("slots") == 0

    run.start_worker()
    run.until(lambda: Scrape(run.url)("tasks", state="running") == 2)
    metric = Scrape(run.url)
    assert metric("backlog_tasks") == metric("tasks", state="ready") == 1
    assert metric("backlog_age_seconds") < 600
    assert (metric("workers", queue="gpu"), metric("slots", queue="gpu")) == (1, 2)

    run.model.open("go")
    assert [task.result().answer for task in tasks] == ["done"] * 3
    assert Scrape(run.url)("tasks") == Scrape(run.url)("backlog_age_seconds") == 0


def test_scrapes_in_quick_succession_share_one_count(loom, monkeypatch):
    monkeypatch.setattr(gauges, "TRUST_S", 3600)
    run = loom(APP, worker=False)
    Scrape(run.url)
    run.client.submit("a", "q")
    metric = Scrape(run.url)
    assert (metric("tasks_submitted_total"), metric("backlog_tasks")) == (1, 0)


def test_without_the_database_there_is_no_gauge_but_the_one_that_says_so(
    loom, uncached, monkeypatch
):
    async def away(*_):
        raise Unavailable("away")

    run = loom(APP, worker=False)
    assert Scrape(run.url)("database_up") == 1
    monkeypatch.setattr(run.service.store.db, "fetch", away)
    metric = Scrape(run.url)
    assert (metric("database_up"), metric("backlog_tasks")) == (0, None)


def test_counting_does_not_read_the_ended_tasks(loom_on_each_database):
    run = loom_on_each_database(APP)
    run.model.default(say("done"))
    run.client.submit("a", "q").result()
    [row] = sql(run, "SELECT * FROM tasks")
    others = ", ".join(column for column in row if column != "id")
    for n in range(12):
        sql(run, f"INSERT INTO tasks (id, {others}) SELECT id || '.{n}', {others} FROM tasks")
    sql(run, "ANALYZE tasks")
    db = run.service.store.db
    explain = "EXPLAIN QUERY PLAN" if db.dialect == "sqlite" else "EXPLAIN"
    plan = [list(step.values()) for step in run.call(db.fetch(f"{explain} {COUNT_ALL}"))]
    assert "tasks_by_state" in str(plan)
