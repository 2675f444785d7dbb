import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from celery import Celery
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from taskloom.testing import call, say, use
from tests.harness.metrics import Scrape, get, status
from tests.harness.processes import free_port
from tests.harness.stack import TASKLOOM


@pytest.fixture
def collector():
    """An OTLP endpoint. Its `spans` are pairs of a service's name and a span."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            for batch in ExportTraceServiceRequest.FromString(body).resource_spans:
                about = {a.key: a.value.string_value for a in batch.resource.attributes}
                for scope in batch.scope_spans:
                    server.spans += [(about["service.name"], span) for span in scope.spans]
            self.send_response_only(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.spans = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_worker_is_ready_only_while_it_can_take_work_and_alive_unless_its_loop_is_stuck(
    new_stack, tmp_path
):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with new_stack("tests.workers.stuck_app:app") as stack:
        worker = stack.worker("--metrics-port", port)
        stack.until(lambda: status(f"{url}/readyz") == 200, "the worker is ready")
        assert status(f"{url}/other") == 404

        freed = tmp_path / "freed"
        task, _ = stack.submit("stuck", call(use("hog", until_file=str(freed))), say("done"))
        stack.until(lambda: "event loop is blocked" in get(f"{url}/healthz").text)
        freed.touch()
        assert stack.answer(task) == "done"
        stack.until(lambda: Scrape(url)("tasks_ended_total") == 1)
        here, api = Scrape(url), Scrape(stack.url)
        assert (here("tasks_submitted_total"), here("model_calls_total")) == (0, 2)
        assert (api("tasks_submitted_total"), api("tasks_ended_total")) == (1, 0)

        stack.broker.stop()
        stack.until(lambda: "Redis" in get(f"{url}/readyz").text)
        stack.until(lambda: Scrape(stack.url)("redis_up") == 0)
        assert status(f"{url}/healthz") == 200
        stack.broker.start()
        stack.until(lambda: status(f"{url}/readyz") == 200 and Scrape(stack.url)("redis_up"))

        command = [TASKLOOM, "worker", "--metrics-port", str(port)]
        second = subprocess.run(command, env=stack.env, capture_output=True, text=True)
        assert second.returncode and "--metrics-port" in second.stderr
        assert "Traceback" not in second.stderr

        _, script = stack.submit("slow", say("done", gate="go"))
        script.reached(0)
        worker.terminate()
        stack.until(lambda: "draining" in get(f"{url}/readyz").text)
        assert (status(f"{url}/readyz"), status(f"{url}/healthz")) == (503, 200)
        stack.model.open("go")
        assert worker.wait(60) == 0


def test_stopping_processes_send_their_spans_and_a_celery_senders_trace_goes_on(
    new_stack, collector
):
    variables = {
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.server_port}",
        "OTEL_BSP_SCHEDULE_DELAY": "3600000",
    }
    with new_stack(**variables) as stack, Celery(broker=stack.broker.url) as sender:
        worker = stack.worker()
        stack.model.script("by celery", call(use("lookup", key="a")), say("done"))
        sent = sender.send_task(
            "taskloom.submit",
            kwargs={"agent": "lead", "query": "by celery"},
            queue="taskloom",
            headers={"traceparent": f"00-{'a' * 32}-{'b' * 16}-01"},
        )
        stack.answer(stack.submit("by http", say("done"))[0])
        stack.until(lambda: stack.http.get(f"/v1/tasks/{sent.id}").json()["status"] == "complete")
        assert not collector.spans
        for process in (worker, stack.api):
            process.terminate()
            assert process.wait(60) == 0, process.output()
    traces = {}
    for service, span in collector.spans:
        traces.setdefault(span.trace_id.hex(), set()).add((service, span.name))
    run = {("taskloom-worker", "invoke_agent lead"), ("taskloom-worker", "chat scripted")}
    assert traces.pop("a" * 32) == run | {("taskloom-worker", "execute_tool lookup")}
    assert list(traces.values()) == [run | {("taskloom-api", "submit lead")}]
