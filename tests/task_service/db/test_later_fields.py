"""What is stored is read tolerantly, and what callers send is not."""

import json

import httpx2

from taskloom import Budget, ToolPolicy
from taskloom.testing import call, say, use
from taskloom_service.schedules.ticks import fire_due
from tests.harness.later_fields import add_later_fields
from tests.harness.sql import sql
from tests.task_service.web.console.office import asking, holding, job, office

LIMITS = {"budget": Budget(max_iters=2), "tool_visibility": ToolPolicy(denied_tools={"mail"})}


def test_every_route_and_page_shows_the_same(loom_on_each_database):
    run = loom_on_each_database(office())
    done, _ = job(run, "keep it", call(use("keep")), say("kept"), session_id="s", **LIMITS)
    done.result()
    job(run, "fail", call(use("keep")), budget=Budget(max_iters=1))[0].wait()
    mailer, _ = asking(run, "mail it", use("mail", to="ada"))
    run.client.approve(run.client.approvals().items[0].id)
    mailer.result()
    asking(run, "mail again", use("mail", to="bob"))
    asking(run, "ask", use("inquire"))[0].steer("Hurry.")
    parent, _ = holding(run, "draft")
    run.reaches(parent, "waiting")
    run.client.create_schedule("nightly", "0 0 1 1 *", "clerk", "report", **LIMITS)
    ids = [task.id for task in run.client.tasks().items]
    routes = ["tasks", "sessions", "sessions/s", "patches", "approvals"]
    pages = ["tasks", "inbox", "sessions", "session?id=s", "schedules", "system"]
    with httpx2.Client(base_url=run.url, trust_env=False) as web:
        before = [web.get(f"/v1/{route}").raise_for_status().json() for route in routes]
        assert add_later_fields(run) >= {
            *(f"tasks.{name}" for name in ("spec", "budget", "usage", "tree_usage", "waits")),
            *(f"tasks.{name}" for name in ("input", "pause", "result", "error")),
            *("questions.question", "questions.answer", "patches.content", "schedules.job"),
            *("journal.data", "inbox.body"),
        }
        # A field of a patch's content may one day have the name of a column.
        [patch] = sql(run, "SELECT content FROM patches")
        content = json.loads(patch["content"]) | {"status": "later"}
        sql(run, "UPDATE patches SET content = $1", json.dumps(content))
        assert [web.get(f"/v1/{route}").json() for route in routes] == before
        for page in (*pages, *(f"tasks/{task_id}" for task_id in ids)):
            assert web.get(f"/console/{page}").status_code == 200, page


def test_a_schedule_fires_with_the_limits_that_this_release_knows(loom_on_each_database):
    run = loom_on_each_database(office(), worker=False)
    run.client.create_schedule("nightly", "0 0 1 1 *", "clerk", "report", **LIMITS)
    add_later_fields(run)
    sql(run, "UPDATE schedules SET next_at = now_s() - 1")
    run.call(fire_due(run.service))
    script = run.model.script("report", say("done"))
    run.start_worker()
    [task] = run.client.tasks().items
    assert (run.client.task(task.id).result().answer, task.budget.max_iters) == ("done", 2)
    offered = {tool["function"]["name"] for tool in script.requests[0]["tools"]}
    assert "echo" in offered and "mail" not in offered


def test_a_callers_unknown_field_is_still_refused(loom):
    run = loom(office(), worker=False)
    for unknown in ({"later": 1}, {"budget": {"later": 1}}, {"tool_visibility": {"later": 1}}):
        body = {"name": "s", "cron": "0 0 1 1 *", "job": {"agent": "clerk", "query": "q"} | unknown}
        reply = httpx2.post(f"{run.url}/v1/schedules", json=body, trust_env=False)
        assert reply.status_code == 422 and "no such field" in reply.text
