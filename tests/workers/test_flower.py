import contextlib

import httpx2
import pytest

from taskloom.testing import say
from tests.harness.processes import free_port


@pytest.fixture(scope="module")
def stack(new_stack):
    with new_stack() as stack:
        yield stack


@pytest.fixture(scope="module")
def flower(stack):
    def sees_the_worker():
        with contextlib.suppress(httpx2.TransportError):
            return http.get("/api/workers", params={"refresh": 1}).json()

    port = free_port()
    stack.spawn("flower", "--port", port)
    stack.worker()
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http:
        stack.until(sees_the_worker, "Flower sees the worker")
        yield http


@pytest.fixture
def shown(stack, flower):
    def shown(task, state):
        def runs():
            listed = flower.get("/api/tasks", params={"state": state}).json().values()
            return [run for run in listed if task.id in f"{run['args']} {run['kwargs']}"]

        [run] = stack.until(runs, f"Flower shows the run as {state}")
        return run

    return shown


def test_a_run_is_shown_with_its_agent_and_outcome_and_without_its_secrets(stack, shown):
    task, _ = stack.submit("private query", say("done"), tool_context={"token": "tok-3f9a1c77b2"})
    run = shown(task, "SUCCESS")
    assert "lead" in run["name"]
    assert "complete" in run["result"]
    assert "tok-3f9a1c77b2" not in str(run) and "private query" not in str(run)


def test_a_failed_task_is_shown_as_failed(stack, shown):
    task, _ = stack.submit("refused", say("never", fail=[401]))
    assert task.wait().error.code in shown(task, "FAILURE")["exception"]


@pytest.mark.parametrize("terminate", ["false", "true"], ids=["revoke", "terminate"])
def test_revoke_and_terminate_cancel_the_task(stack, flower, shown, terminate):
    task, script = stack.submit(f"endless {terminate}", say("late", gate="never"))
    script.reached(0)
    run = shown(task, "STARTED")
    flower.post(f"/api/task/revoke/{run['uuid']}", params={"terminate": terminate})
    assert stack.reaches(task, "cancelled").finish_reason == "cancelled"
    stack.until(lambda: stack.model.in_flight == 0, "the worker hangs up on the model")
    assert script.steps == [0]


def test_without_a_password_no_other_sites_page_can_use_flower(flower):
    foreign = [{"Origin": "https://evil.example"}, {"Host": "rebound.example"}]
    refused = [flower.post("/api/task/revoke/any", headers=headers) for headers in foreign]
    assert [reply.status_code for reply in refused] == [403, 403]
    assert "access-control-allow-origin" not in flower.get("/api/tasks").headers


def test_a_workflow_that_sleeps_is_shown_as_a_run_that_has_ended(stack, shown):
    run = shown(stack.client.submit("hibernate"), "SUCCESS")
    assert "hibernate" in run["name"] and "waiting" in run["result"]
