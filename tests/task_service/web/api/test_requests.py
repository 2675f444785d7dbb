"""Good and bad requests."""

import json

import pytest

from taskloom import Agent, App, tool
from taskloom.testing import call, say, use
from tests.task_service.team import lead, request, team

JOB = {"agent": "lead", "query": "job"}
JSON = {"Content-Type": "application/json"}


def post(run, body, **headers):
    return request(run, "POST", "/v1/tasks", json=body, headers=headers)


def test_an_idempotency_key_is_never_empty_and_names_one_job(start):
    run = start(team(), worker=False)
    body = {**JOB, "llm_context": {"a": 1, "b": 2}, "tool_context": {"token": "one"}}
    reordered = {**body, "llm_context": {"b": 2, "a": 1}}
    others = [{**body, "session_id": "s"}, {**body, "tool_context": {"token": "two"}}]
    replies = [post(run, each, **{"Idempotency-Key": "k"}) for each in (body, reordered, *others)]
    assert [reply.status_code for reply in replies] == [201, 200, 409, 409]
    assert replies[0].json() == replies[1].json()
    assert post(run, body, **{"Idempotency-Key": ""}).status_code == 422
    assert len(run.client.tasks().items) == 1


def test_a_budget_that_sets_the_default_is_not_the_same_job_as_one_that_does_not(loom):
    run = loom(team(), worker=False)
    budgets = [{"hop_budget": 1}, {"hop_budget": 1, "max_iters": 8}]
    replies = [post(run, {**JOB, "budget": each}, **{"Idempotency-Key": "k"}) for each in budgets]
    assert [reply.status_code for reply in replies] == [201, 409]


def test_each_bad_job_is_refused_with_its_cause_and_nothing_is_stored(loom):
    run = loom(team(), worker=False)
    deep = json.loads("[" * 40 + "]" * 40)
    causes = [
        ({**JOB, "agent": "leed"}, "Use one of: lead"),
        ({**JOB, "priorty": 1}, "priorty: there is no such field"),
        ({"agent": "lead"}, "Give either `query`, or `tool`"),
        ({**JOB, "query": ""}, "query: "),
        ({**JOB, "planner": "os:system"}, "reactive"),
        ({**JOB, "session_id": "a\x00b"}, "session_id: "),
        ({**JOB, "llm_context": {"a": deep}}, "32 levels"),
        ({**JOB, "background": True}, "needs the `session_id`"),
        ({**JOB, "merge_strategy": "append"}, "set `background`"),
        ({**JOB, "budget": {"max_iters": 0}}, "budget.max_iters: "),
        ({**JOB, "run_at": "2030-01-01T00:00:00"}, "timezone"),
        ({**JOB, "webhook_url": "http://127.0.0.1/"}, "TASKLOOM_WEBHOOK_ORIGINS"),
        ({"agent": "lead", "tool": "lokup"}, "Its tools: lookup"),
        ({"agent": "lead", "tool": "lookup", "args": {}}, "key"),
        ([JOB], "send a JSON object"),
    ]
    for body, cause in causes:
        reply = post(run, body)
        assert (reply.status_code, reply.headers["content-type"]) == (
            422,
            "application/problem+json",
        )
        assert cause in reply.json()["detail"] and reply.json()["code"]
    for content in (b"{", b"\xff\xfe\xfd", b"[" * 100_000, b""):
        assert request(run, "POST", "/v1/tasks", content=content, headers=JSON).status_code == 422
    assert run.client.tasks().items == []


def test_an_oversized_body_is_refused_whether_or_not_it_announces_its_size(loom):
    run = loom(team(), worker=False, max_body_bytes=1000)
    body = json.dumps({**JOB, "query": "x" * 1000}).encode()
    for content in (body, iter([body[:600], body[600:]])):
        reply = request(run, "POST", "/v1/tasks", content=content, headers=JSON)
        assert reply.status_code == 413 and "TASKLOOM_MAX_BODY_BYTES" in reply.text


def test_requests_past_the_rate_are_refused(loom):
    run = loom(team(), worker=False, requests_per_s=1)
    run.until(lambda: request(run, "GET", "/v1/tasks").json().get("code") == "rate_limited")
    assert request(run, "GET", "/healthz").is_success


def test_a_tool_context_needs_the_secret_key(loom):
    run = loom(team(), worker=False, secret_key=None)
    assert "TASKLOOM_SECRET_KEY" in post(run, {**JOB, "tool_context": {"a": "b"}}).json()["detail"]


def test_text_that_databases_dislike_is_stored_wherever_it_comes(start):
    @tool(side_effects="pure")
    def odd(text: str) -> object:
        """Return what databases dislike."""
        return {"text": text, "nan": float("nan"), "bytes": b"\xff\x00", "lone\ud800": "\udfff"}

    run = start(App(agents=[Agent("lead", llm="any", tools=[odd])]))
    steps = call(use("odd", text="a\x00b"), use("no\x00such"), gate="go"), say("c\x00d")
    script = run.model.script("q\x00\ufffd", *steps)
    body = b'{"agent": "lead", "query": "q\\u0000\\ud800", "llm_context": {"\\u0000": NaN}}'
    created = request(run, "POST", "/v1/tasks", content=body, headers=JSON).json()
    task = run.client.task(created["id"])
    script.reached(0)
    task.steer("e\x00f")
    run.model.open("go")
    assert task.result().answer == "c\x00d" and task.get().llm_context == {"\x00": None}
    assert '"nan":null,"bytes":"/wA="' in script.seen() and "e\x00f" in script.seen()


def test_listings_filter_search_and_page_without_gaps(start):
    run = start(App(agents=[lead("a"), lead("b")]), worker=False)
    tasks = [
        run.client.submit("ab"[n % 2], f"Job {n}{'%' * (n == 3)}", session_id=f"s{n % 3}")
        for n in range(7)
    ]
    tasks[5].cancel()

    def listed(**filters):
        numbers, cursor = "", None
        while True:
            page = run.client.tasks(limit=2, cursor=cursor, **filters)
            numbers += "".join(task.query[4] for task in page.items)
            if not (cursor := page.next_cursor):
                return numbers

    assert listed() == listed(q="jOB") == "6543210"
    assert (listed(status="pending"), listed(status="cancelled")) == ("643210", "5")
    assert (listed(agent="b"), listed(session_id="s0", agent="a")) == ("531", "60")
    assert (listed(q="%"), listed(q=tasks[2].id), listed(root_id=tasks[1].id)) == ("3", "2", "1")
    assert [session.id for session in run.client.sessions().items] == ["s0", "s2", "s1"]
    for query in ("cursor=rubbish", "limit=501", "status=done"):
        assert request(run, "GET", f"/v1/tasks?{query}").status_code == 422


@pytest.mark.parametrize("limit", [1000, 3])
def test_an_artifact_is_only_ever_a_download_and_has_a_size_limit(start, limit):
    run = start(team(), max_artifact_bytes=limit)
    script = run.model.script("job", call(use("save", text="<script>")), say("done"))
    artifacts = run.client.submit("lead", "job").result().artifacts
    assert ("TASKLOOM_MAX_ARTIFACT_BYTES" in script.seen()) == (limit == 3) == (not artifacts)
    for artifact in artifacts:
        reply = request(run, "GET", f"/v1/artifacts/{artifact.id}")
        assert reply.text == "<script>" and reply.headers["x-content-type-options"] == "nosniff"
        assert reply.headers["content-disposition"].startswith("attachment;")


def test_an_unknown_route_or_method_is_a_problem_too(loom):
    run = loom(team(), worker=False)
    replies = request(run, "GET", "/tasks"), request(run, "DELETE", "/v1/tasks")
    assert [reply.json()["code"] for reply in replies] == ["not_found", "method_not_allowed"]
