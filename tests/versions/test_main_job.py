"""The main job, which `make test-lowest` and `make test-newest` run on other versions."""

import json
import subprocess

import pytest
from celery import Celery

from taskloom import Agent, App
from taskloom.testing import call, say, use
from tests.harness.processes import require
from tests.harness.stack import TASKLOOM, Stack, own_environment


def test_the_demo_runs_with_no_server(tmp_path):
    (tmp_path / "billing.py").write_text("def total(items):\n    return eval(items)\n")
    command = [TASKLOOM, "demo", "--json"]
    done = subprocess.run(
        command, cwd=tmp_path, env=own_environment(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["status"] == "complete"
    assert "billing.py" in done.stdout


@pytest.fixture(scope="module")
def stack(postgres, tmp_path_factory):
    require("redis-server")
    with Stack(tmp_path_factory.mktemp("stack"), postgres.migrated()) as stack:
        stack.worker(concurrency=2)
        yield stack


def test_a_job_with_a_tool_and_a_child_runs_on_postgresql_and_redis(stack):
    stack.model.script("part", say("the child's answer"))
    steps = call(use("lookup", key="a"), use("tasks.spawn", query="part")), call(use("tasks.wait"))
    task, script = stack.submit("whole", *steps, say("done"))
    assert [event.type for event in task.events()][-1] == "task.ended"
    assert stack.answer(task) == "done"
    assert "value-of-a" in script.seen() and "the child's answer" in script.seen()
    for path in ("/metrics", "/openapi.json", "/readyz"):
        assert stack.http.get(path).status_code == 200, path


def test_a_job_sent_through_celery_runs(stack):
    stack.model.script("through Celery", say("done"))
    with Celery(broker=stack.broker.url, set_as_current=False) as celery:
        App(agents=[Agent("lead", llm="any")], celery=celery)
        sent = celery.send_task("taskloom.submit", (), {"agent": "lead", "query": "through Celery"})
    stack.until(lambda: stack.http.get(f"/v1/tasks/{sent.id}").is_success, "it is accepted")
    assert stack.answer(stack.client.task(sent.id)) == "done"
