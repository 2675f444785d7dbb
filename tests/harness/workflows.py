"""Workflows on the in-process service."""

from taskloom import App, Workflow, workflow
from tests.harness.sql import sql


def begin(loom, function, *others, given=None, **options):
    """Run an app with this workflow and the others, and submit a job. Returns the run and it."""
    main = function if isinstance(function, Workflow) else workflow(function)
    run = loom(App(agents=[main, *others]), **options)
    return run, run.client.submit(main.name, input=given)


def output_of(task):
    return task.result(timeout=30).output


def error_of(task):
    ended = task.wait(timeout=30)
    assert ended.status == "failed", ended
    return ended.error


def waits_for(run, task, *names):
    """Wait until the task has left its worker, and waits for just these."""
    __tracebackhide__ = True

    def is_there():
        now = task.get()
        assert not now.ended, now
        return (
            now.status == "waiting" and sorted(w.name for w in now.waits) == sorted(names) and now
        )

    return run.until(is_there, f"it waits for {names}")


def count(run, table):
    return sql(run, f"SELECT count(*) AS n FROM {table}")[0]["n"]
