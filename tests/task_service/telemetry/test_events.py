"""Events: the stream, `on_event` and logs."""

import json
import threading

import pytest
import structlog

from taskloom import App
from taskloom.testing import call, say, stall, use
from taskloom_service.telemetry.logs import configure_logs
from tests.task_service.team import lead, request, team


def test_the_answer_streams_before_its_step_is_committed(start):
    run = start(team())
    run.model.script("job", call(use("ask")), stall("Hello, dear ", "reader", gate="go"))
    task = run.client.submit("lead", "job")
    token = run.reaches(task, "paused").pause.resume_token
    text, stored = "", []
    for event in task.events():
        if event.type == "task.paused":
            run.client.resume(token)
        if event.type == "chunk":
            assert stored.count("model.replied") == 1
            text += event.data["text"]
            run.model.open("go")
        else:
            stored.append(event.type)
    assert text == "Hello, dear reader" and stored[-1] == "task.ended"


def test_the_stream_resumes_after_the_last_event_seen(start):
    run = start(team())
    run.model.script("job", call(use("lookup", key="a\n\nid: 99")), say("done"))
    task = run.client.submit("lead", "job")
    task.result()

    def ids(**headers):
        lines = request(run, "GET", f"/v1/tasks/{task.id}/events", headers=headers).text.split("\n")
        return [int(line[3:]) for line in lines if line.startswith("id:")]

    assert ids() == [1, 2, 3, 4, 5, 6] and ids(**{"Last-Event-ID": "4"}) == [5, 6]


@pytest.mark.parametrize("kind", ["sync", "async"])
def test_on_event_gets_references_in_order_and_no_payload(loom, kind):
    events = []

    async def collect(event):
        events.append(event)

    run = loom(App(agents=[lead()], on_event=events.append if kind == "sync" else collect))
    run.model.script("PRIVATE", call(use("lookup", key="PRIVATE"), fail=[503]), say("PRIVATE"))
    run.client.submit("lead", "PRIVATE")
    run.until(lambda: events and events[-1].type == "task.ended")
    by_type = {event.type: event.details for event in reversed(events)}
    assert [event.id for event in events] == list(range(1, len(events) + 1))
    assert by_type["model.failed"]["error_class"] and by_type["model.replied"]["retries"] == 1
    assert by_type["tool.finished"]["latency_ms"] >= 0
    assert by_type["task.ended"]["finish_reason"] == "answer_complete"
    assert "PRIVATE" not in repr(events)


def test_an_on_event_that_blocks_or_raises_holds_up_no_task(loom):
    release, calls = threading.Event(), []

    def on_event(event):
        release.wait()
        calls.append(event.type)
        raise RuntimeError

    run = loom(App(agents=[lead()], on_event=on_event))
    run.model.script("job", say("done"))
    run.client.submit("lead", "job").result()
    release.set()
    run.until(lambda: "task.ended" in calls)


@pytest.mark.parametrize(("level", "lines"), [("info", 1), ("warning", 0)])
def test_a_log_entry_is_one_json_line_whatever_its_text(capsys, monkeypatch, level, lines):
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    configure_logs(level)
    try:
        structlog.get_logger().info("tool.finished", tool="a\nb\x1b[31m\ud800")
    finally:
        structlog.reset_defaults()
    logged = [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    assert [entry["tool"] for entry in logged] == ["a\nb\x1b[31m\ufffd"] * lines
