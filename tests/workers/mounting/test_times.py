"""`eta` and `expires`, from the request to the task's row."""

from datetime import UTC, datetime

import pytest
from celery.app.task import Context

from taskloom import Agent, App
from taskloom.testing import say
from taskloom_workers.mounting.submissions import store_submission

APP = App(agents=[Agent("a", llm="any")])
PAST = "2001-01-01T00:00:00+00:00"


def store(run, job=(), **options):
    request = Context(
        id="sent", args=(), kwargs={"agent": "a", "query": "q", **dict(job)}, **options
    )
    run.model.default(say("done"))
    run.call(store_submission(run.service, None, request))
    return run.client.task("sent")


@pytest.mark.parametrize(
    ("eta", "run_at", "year"),
    [
        ("2101-01-01T02:00:00+02:00", None, 2101),
        ("2101-01-01T00:00:00", "2100-01-01T00:00:00Z", 2101),
        ("2101-01-01T00:00:00", "2102-01-01T00:00:00Z", 2102),
    ],
)
def test_the_later_of_eta_and_run_at_counts(loom, eta, run_at, year):
    task = store(loom(APP), {"run_at": run_at}, eta=eta)
    assert task.get().run_at == datetime(year, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize("options", [{"eta": "soon"}, {"expires": "9999-01-01T00:00:00"}])
def test_a_time_that_cannot_be_used_fails_the_job_by_name(loom, options):
    [name] = options
    assert f"The Celery option `{name}`" in store(loom(APP), **options).get().error.message


def test_an_expired_job_never_starts_unless_it_is_retried(loom_on_each_database):
    task = store(run := loom_on_each_database(APP), expires=PAST)
    failed = run.reaches(task, "failed")
    assert (failed.error.code, failed.started_at) == ("job_expired", None)
    task.retry()
    assert task.result().answer == "done"
