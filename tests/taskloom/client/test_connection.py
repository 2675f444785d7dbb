"""The client against a server that misbehaves on cue."""

import asyncio
import inspect
import json
import pickle
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from taskloom.client import AsyncClient, Client, TaskFailed, WaitTimeout
from taskloom_contract import errors
from taskloom_contract.restrictions import Budget
from tests.taskloom.samples import task

DROP = None


def reply(status="pending", **fields):
    return 200, "application/json", task("t1", status, **fields).model_dump_json()


def problem(status, code="some_code"):
    body = {"type": "about:blank", "title": "-", "status": status, "detail": "Why.", "code": code}
    return status, "application/problem+json", json.dumps(body)


def events(*entries, broken=False):
    at = "2030-01-01T00:00:00Z"
    bodies = ({"id": n, "task_id": "t1", "type": t, "data": {}, "at": at} for n, t in entries)
    text = ": ping\n\n" + "".join(f"data: {json.dumps(body)}\n\n" for body in bodies)
    return 200, "text/event-stream", text, broken


@pytest.fixture
def api():
    """Gives `replies` in order, repeats the last, and keeps `requests`."""
    state = SimpleNamespace(replies=[], requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            state.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
            if cue := state.replies.pop(0) if len(state.replies) > 1 else state.replies[0]:
                status, kind, text, *broken = cue
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(text.encode()) + any(broken)))
                self.end_headers()
                self.wfile.write(text.encode())

        do_POST = do_PATCH = do_DELETE = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        yield state
        server.shutdown()


@pytest.fixture(params=[Client, AsyncClient])
def style(request, api):
    """Makes clients of one style, and takes any call's result."""

    async def drain(items):
        return [item async for item in items]

    def take(result):
        if inspect.isasyncgen(result):
            result = drain(result)
        if inspect.iscoroutine(result):
            return runner.run(result)
        return list(result) if inspect.isgenerator(result) else result

    def connect(**options):
        made.append(request.param(api.url, **options))
        return made[-1]

    made = []
    with asyncio.Runner() as runner:
        yield SimpleNamespace(connect=connect, take=take)
        for client in made:
            take(client.close())


def test_a_submit_is_repeated_with_one_key_and_only_the_fields_given(api, style):
    api.replies = [DROP, problem(408), problem(503), (502, "text/html", "<h1>"), reply()]
    handle = style.take(style.connect().submit("a", "q", budget=Budget(cost_usd=2), user_id=None))
    assert handle.id == "t1"
    assert len(api.requests) == 5
    assert len({request.headers["Idempotency-Key"] for request in api.requests}) == 1
    sent = json.loads(api.requests[-1].body)
    assert sent == {"agent": "a", "query": "q", "budget": {"cost_usd": 2}}


def test_two_submits_get_two_keys(api, style):
    api.replies = [reply()]
    client = style.connect()
    for key in (None, None, "order-7"):
        style.take(client.submit("a", "q", idempotency_key=key))
    first, second, third = (request.headers["Idempotency-Key"] for request in api.requests)
    assert first != second and third == "order-7"


def test_a_fork_is_repeated_with_one_key_and_a_deletion_not_at_all(api, style):
    api.replies = [DROP, reply(), DROP]
    style.take(style.connect().task("t1").fork(1))
    assert len({request.headers["Idempotency-Key"] for request in api.requests}) == 1
    with pytest.raises(errors.TaskloomError, match="may have taken effect"):
        style.take(style.connect().delete_schedule("s"))
    assert len(api.requests) == 3


def test_steering_is_repeated_with_one_id(api, style):
    api.replies = [DROP, reply()]
    style.take(style.connect().task("t1").steer("left"))
    assert api.requests[0].body == api.requests[1].body and json.loads(api.requests[0].body)["id"]


def test_retry_s_bounds_a_request_and_outage_s_a_wait(api, style):
    api.replies = [reply(), DROP, DROP, problem(429), reply("complete", result={"answer": "yes"})]
    handle = style.take(style.connect(retry_s=0).submit("a", "q"))
    with pytest.raises(errors.Unavailable, match="taskloom dev"):
        style.take(handle.get())
    assert style.take(handle.result()).answer == "yes"

    api.replies = [reply(), DROP, reply("complete")]
    with pytest.raises(errors.Unavailable):
        style.take(style.take(style.connect(outage_s=0).submit("a", "q")).wait())


def test_a_broken_event_stream_resumes_after_the_last_stored_event(api, style):
    api.replies = [
        events((1, "task.submitted"), (None, "chunk"), broken=True),
        problem(503),
        events((2, "task.started")),
        reply("running"),
        events((3, "task.ended")),
    ]
    assert [event.id for event in style.take(style.connect().task("t1").events())] == [
        1,
        None,
        2,
        3,
    ]
    streams = [request for request in api.requests if request.path.endswith("/events")]
    assert [request.headers["Last-Event-ID"] for request in streams] == [None, "1", "1", "2"]


def test_events_past_the_end_finish(api, style):
    api.replies = [events(), reply("complete"), events()]
    assert style.take(style.connect().task("t1").events(after=9)) == []


def test_a_timeout_and_a_failure_carry_the_task(api, style):
    api.replies = [reply("running"), reply("failed", error={"code": "no_path", "message": "Lost."})]
    handle = style.connect().task("t1")
    with pytest.raises(WaitTimeout) as late:
        style.take(handle.wait(timeout=0))
    with pytest.raises(TaskFailed, match="t1 failed: Lost") as failed:
        style.take(handle.result())
    assert isinstance(late.value, TimeoutError) and late.value.task.status == "running"
    assert pickle.loads(pickle.dumps(failed.value)).code == "no_path"


@pytest.mark.parametrize(
    "kind",
    [errors.Unauthorized, errors.NotFound, errors.Conflict, errors.TooLarge, errors.Overloaded],
)
def test_a_problem_becomes_its_error(api, kind):
    api.replies = [problem(kind.status)]
    with Client(api.url) as client, pytest.raises(kind, match="Why") as refused:
        client.submit("a", "q")
    assert refused.value.code == "some_code" and len(api.requests) == 1


@pytest.mark.parametrize(
    "cue", [(200, "text/html", "<html>"), (404, "application/json", '{"detail": "Not Found"}')]
)
def test_another_server_is_told_from_the_api(api, style, cue):
    api.replies = [cue]
    handle = style.connect().task("t1")
    for call in (handle.get, handle.wait, handle.events):
        with pytest.raises(errors.ConfigError, match="does not look like a Taskloom API"):
            style.take(call())


def test_an_id_stays_one_path_segment(api):
    api.replies = [reply()]
    with Client(f"{api.url}/behind/proxy/") as client:
        client.task("..").get()
        client.task("a/b?c#d").get()
    assert [request.path for request in api.requests] == [
        "/behind/proxy/v1/tasks/%2E%2E",
        "/behind/proxy/v1/tasks/a%2Fb%3Fc%23d",
    ]


def test_the_environment_names_the_api_and_the_key(api, monkeypatch):
    monkeypatch.setenv("TASKLOOM_URL", api.url)
    monkeypatch.setenv("TASKLOOM_API_KEY", "key\n")
    api.replies = [reply()]
    with Client() as client:
        client.task("t1").get()
    assert api.requests[0].headers["Authorization"] == "Bearer key"


@pytest.mark.parametrize("url", ["127.0.0.1:8000", "ftp://127.0.0.1", "http://", "http://[::1"])
def test_a_malformed_url_is_refused_at_once(url):
    with pytest.raises(errors.ConfigError, match="http or https URL"):
        Client(url)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"sesion_id": "s"}, "sesion_id"),
        ({"tool": "t"}, "either `query`"),
        ({"idempotency_key": ""}, "idempotency key"),
        ({"idempotency_key": "a\r\nb"}, "idempotency key"),
    ],
)
def test_a_wrong_job_is_refused_before_it_is_sent(api, fields, said):
    with Client(api.url) as client, pytest.raises(errors.InvalidRequest, match=said):
        client.submit("a", "q", **fields)
    assert api.requests == []


async def test_the_blocking_client_works_inside_an_event_loop(api):
    api.replies = [events((1, "task.started"), (2, "task.ended"))]
    with Client(api.url) as client:
        assert next(client.task("t1").events()).id == 1


def test_the_client_loads_nothing_of_the_server():
    code = "import sys, taskloom.client; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "taskloom_contract" in loaded
    assert {"planner", "task_service", "workers", "celery", "openai"}.isdisjoint(loaded)
