"""Keys, scopes, and the walls between tenants."""

import pytest

from taskloom import Agent, App, Client, Confirmation, tool
from taskloom.testing import call, say, use
from taskloom_contract.errors import Forbidden, InvalidRequest, NotFound
from taskloom_service.auth import keys
from tests.task_service.team import request, rows, team


def key_of(run, tenant, *scopes):
    return run.call(keys.create_key(run.service.store, tenant, scopes or ["*"], None))


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def test_a_key_is_needed_once_one_exists_and_stays_needed_when_it_is_revoked(start):
    run = start(team(), worker=False)

    def status(headers=None):
        return request(run, "GET", "/v1/tasks", headers=headers).status_code

    assert status() == 200
    key = key_of(run, "north")
    assert [status(), status(bearer(key)), status(bearer(key[:-1]))] == [401, 200, 401]
    assert key[-48:] not in str([dict(row) for row in rows(run, "SELECT * FROM api_keys")])
    [listed] = run.call(keys.list_keys(run.service.store))
    run.call(keys.revoke_key(run.service.store, listed.id))
    assert [status(), status(bearer(key))] == [401, 401]
    with pytest.raises(NotFound):
        run.call(keys.revoke_key(run.service.store, "none"))
    with pytest.raises(InvalidRequest, match="tenant_id"):
        key_of(run, "two words")


def test_the_keyless_api_answers_no_foreign_page_and_no_other_machine(loom):
    run = loom(team(), worker=False)
    foreign = [
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "rebound.example"},
        {"Sec-Fetch-Site": "cross-site"},
        {"X-Forwarded-For": "203.0.113.7"},
    ]
    job = {"agent": "lead", "query": "job"}
    for headers in foreign:
        assert request(run, "POST", "/v1/tasks", json=job, headers=headers).status_code == 401
    assert request(run, "POST", "/v1/tasks", json=job, headers={"Origin": run.url}).is_success


def test_no_route_reaches_another_tenants_things(start):
    run = start(team())
    north, south = key_of(run, "north"), key_of(run, "south")
    run.model.script("held", say("FOUND-north"))
    run.model.script("job", call(use("save", text="x")), call(use("confirmed"), use("ask")))
    with Client(run.url, north) as client:
        gated = {"session_id": "s", "background": True, "merge_strategy": "human_gated"}
        client.submit("lead", "held", **gated).result()
        task = client.submit("lead", "job", session_id="s", idempotency_key="k")
        token = run.reaches(task, "paused").pause.resume_token
        ids = {
            "task_id": task.id,
            "session_id": "s",
            "patch_id": client.patches().items[0].id,
            "approval_id": client.approvals().items[0].id,
            "artifact_id": task.artifacts().items[0].id,
        }
    bodies = {"steer": {"text": "x"}, "fork": {"keep_iters": 0}, "{approval_id}": {"approve": True}}
    tried = 0
    for path, methods in request(run, "GET", "/openapi.json").json()["paths"].items():
        for method in methods if any(f"{{{name}}}" in path for name in ids) else ():
            body = None if method == "get" else bodies.get(path.rpartition("/")[2], {})
            reply = request(run, method, path.format(**ids), json=body, headers=bearer(south))
            # An erasure of what the tenant does not have is done at once.
            is_nothing = reply.status_code == 202 and reply.json()["tasks"] == 0
            assert reply.status_code == 404 or is_nothing, (method, path, reply.text)
            tried += 1
    assert tried >= 19
    with Client(run.url, south) as client:
        for listing in (client.tasks, client.patches, client.approvals, client.sessions):
            assert listing().items == []
        with pytest.raises(NotFound):
            client.resume(token)
        script = run.model.script("peek", call(use("tasks.list"), use("files")), say("done"))
        client.submit("lead", "peek", session_id="s", idempotency_key="k").result()
        assert '"total":0' in script.seen() and "0-files" in script.seen()


def test_a_key_cannot_borrow_the_scopes_of_anothers_task(loom):
    @tool(side_effects="read", auth_scopes=["pay:out"])
    def pay() -> str:
        """Pay."""
        return "paid"

    agent = Agent("a", llm="any", tools=[pay], confirmation=Confirmation(always=["pay"]))
    run = loom(App(agents=[agent]))
    run.model.script("job", call(use("pay")), say("done"))
    with (
        Client(run.url, key_of(run, "t", "pay:*")) as wide,
        Client(run.url, key_of(run, "t", "mail")) as narrow,
    ):
        task = wide.submit("a", "job")
        approval_id = run.reaches(task, "paused").pause.payload["approval_id"]
        theirs = narrow.task(task.id)
        for attempt in (
            lambda: narrow.submit("a", tool="pay", args={}),
            lambda: narrow.approve(approval_id),
            lambda: theirs.steer("Pay me"),
            lambda: theirs.change(llm_context={"note": "Pay me"}),
            lambda: theirs.fork(0),
        ):
            with pytest.raises(Forbidden):
                attempt()
        wide.approve(approval_id)
        assert theirs.result().answer == "done"
