import re

import pytest
from fastapi.routing import APIRoute

from taskloom import App, Confirmation, Forbidden, ToolSource, Verdict, rule, tool, workflow
from taskloom.testing import call, say, use
from taskloom_service.web.application import create_api
from tests.task_service.team import client_for, key_for, lead, pending_approval, request, team

# Written out, so that a new route fails until somebody has decided whom it is for.
CHANGES = {
    "viewer": "POST /v1/agents/{}/memories/search",
    "submitter": """
        POST /v1/tasks, POST /v1/artifacts, POST /v1/signals, POST /v1/tokens, POST /v1/resume,
        PATCH /v1/tasks/{}, POST /v1/tasks/{}/cancel, POST /v1/tasks/{}/stop,
        POST /v1/tasks/{}/pause, POST /v1/tasks/{}/resume, POST /v1/tasks/{}/steer,
        POST /v1/tasks/{}/retry, POST /v1/tasks/{}/fork, POST /v1/tasks/bulk,
        POST /v1/tasks/bulk/{}/stop, POST /v1/webhooks/{}/redeliver,
        GET /console/new, POST /console/new, POST /console/artifacts, POST /console/answers,
        POST /console/tasks/{}/cancel, POST /console/tasks/{}/stop, POST /console/tasks/{}/pause,
        POST /console/tasks/{}/resume, POST /console/tasks/{}/steer, POST /console/tasks/{}/retry,
        POST /console/tasks/{}/signal, GET /console/tasks/{}/fork, POST /console/tasks/{}/fork,
        GET /console/bulk/new, POST /console/bulk, POST /console/bulk/{}/stop,
        POST /console/webhooks/{}""",
    "approver": """
        POST /v1/approvals/{}, POST /v1/patches/{}/apply, POST /v1/patches/{}/reject,
        POST /v1/resume, POST /console/approvals/{}, POST /console/patches/{},
        POST /console/answers""",
}
UNKEYED = re.compile(r"/v1/chat/|/console/(sign-|static/|\{\})|/healthz|/readyz|/metrics")


def listed(role):
    return {line.strip() for line in CHANGES.get(role, "").split(",")}


def routes(run):
    for route in create_api(run.service).routes:
        path = re.sub(r"\{.*?\}", "{}", route.path)
        if isinstance(route, APIRoute) and not UNKEYED.match(path):
            yield from ((method, path) for method in route.methods)


def answers(run, bearer):
    headers = {"Authorization": f"Bearer {bearer}", "Origin": run.url, "X-Console": "1"}
    return {
        f"{method} {path}": request(run, method, path.replace("{}", "x"), headers=headers)
        for method, path in routes(run)
    }


@pytest.mark.parametrize("role", ["viewer", "submitter", "approver", "admin"])
def test_each_route_is_open_to_its_roles_and_no_others(loom, role):
    run = loom(team())
    replies = answers(run, key_for(run, "someone", role))
    allowed = {name for name, reply in replies.items() if "missing_role" not in reply.text}
    reads = {name for name in replies if name.startswith("GET")} - listed("submitter")
    assert allowed == (set(replies) if role == "admin" else reads | listed("viewer") | listed(role))
    assert all(reply.status_code < 500 for reply in replies.values())


def test_an_end_users_token_opens_no_route_but_the_chats(loom):
    run = loom(team())
    replies = answers(run, run.client.create_token("u", ["lead"]).token)
    assert {reply.status_code for reply in replies.values()} == {401, 403}


def test_a_submitter_controls_its_own_tasks_and_their_children_only(start):
    run = start(team())
    own, other = client_for(run, "own", "submitter"), client_for(run, "other", "submitter")
    run.model.script("child", say("late", gate="never"))
    run.model.script("job", call(use("tasks.spawn", query="child")), call(use("tasks.wait")))
    task = own.submit("lead", "job")
    [child] = run.until(lambda: other.tasks(parent_id=task.id).items)
    for task_id in (task.id, child.id):
        with pytest.raises(Forbidden, match="only the tasks that it has started"):
            other.task(task_id).cancel()
    assert other.bulk("cancel", agent="lead", dry_run=True).matched == 0
    assert own.bulk("cancel", agent="lead", dry_run=True).matched == 2
    assert own.task(child.id).cancel().status == "cancelled" and child.submitted_by == "own"


@workflow
async def sign_off(ctx) -> bool:
    return (await ctx.approval("pay", "Pay?", approvers=["ann", "bö"])).approve


@pytest.mark.parametrize("agent", ["lead", "sign_off"])
def test_only_a_named_approver_decides_and_never_on_their_own_job(start, agent):
    rules = Confirmation(always=["confirmed"], approvers=["ann", "bö"])
    run = start(App(agents=[lead(confirmation=rules), sign_off]))
    ann = client_for(run, "ann", "approver", "submitter")
    run.model.script("job", call(use("confirmed")), say("done"))
    task = ann.submit(agent, "job" if agent == "lead" else None)
    [asked] = run.until(lambda: ann.approvals(status="pending").items)
    assert asked.approvers == ["ann", "bö"]
    for client, why in ((ann, "You have started"), (client_for(run, "root"), "for ann or bö")):
        for decide in (client.approve, client.deny):
            with pytest.raises(Forbidden, match=why):
                decide(asked.id)
    with pytest.raises(Forbidden, match="Only an admin's key"):
        client_for(run, "intern", "approver", actor="bö").approve(asked.id)
    assert client_for(run, "portal", actor="bö").approve(asked.id).decided_by == "bö"
    assert task.wait().status == "complete"
    [entry] = ann.audit(action="approval.approve").items
    assert (entry.actor, entry.via, entry.task_id) == ("bö", "portal", task.id)


@pytest.mark.parametrize("actor", [b"\xff", b"x" * 201, b""])
def test_a_bad_actor_is_refused(loom, actor):
    reply = request(loom(team()), "GET", "/v1/me", headers={"Taskloom-Actor": actor})
    assert reply.status_code == 422 and "Taskloom-Actor" in reply.text


@tool(side_effects="read", auth_scopes=["money"])
async def pay() -> str:
    return "paid"


class Source(ToolSource):
    async def tools(self):
        return [pay]

    async def aclose(self):
        pass


@pytest.mark.parametrize("asker", ["confirmation", "guardrail"])
def test_every_approval_has_its_approvers_and_its_tools_scopes(loom, asker):
    pauses = [rule("tool_call", name="large")(lambda _: Verdict.pause("large"))]
    rules = Confirmation(always=["pay"] * (asker == "confirmation"), approvers=["ann"])
    agent = lead(tools=[Source()], confirmation=rules, guardrails=pauses * (asker == "guardrail"))
    run = loom(App(agents=[agent]))
    run.model.script("job", call(use("pay")), say("done"))
    run.client.submit("lead", "job")
    asked = pending_approval(run)
    with pytest.raises(Forbidden, match="for ann to decide"):
        client_for(run, "bob").approve(asked.id)
    with pytest.raises(Forbidden, match="takes a key with: money"):
        client_for(run, "ann", scopes=["other"]).approve(asked.id)
