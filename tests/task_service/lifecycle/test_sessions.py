"""Turns, detached children and follow-ups."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from taskloom.testing import call, say, use
from taskloom_contract.errors import Overloaded
from taskloom_service.auth.callers import Caller
from taskloom_service.commands import intake
from taskloom_service.lifecycle import creation
from taskloom_service.lifecycle.settling import FOLLOW_UP_QUERY
from tests.task_service.team import children, request, spawn, team, types


def turns(run):
    return run.client.session("s").turns


def test_turns_run_one_at_a_time_in_order_whatever_their_priority(start):
    run = start(team())
    run.model.script("first", say("FOUND-first", gate="go"))
    run.model.script("second", say("FOUND-second"))
    third = run.model.script("third", say("done"))
    tasks = [
        run.client.submit("lead", query, session_id="s", priority=priority)
        for priority, query in enumerate(("first", "second", "third"))
    ]
    run.client.submit("lead", "second", session_id="other").result()
    assert [task.get().status for task in tasks[1:]] == ["pending", "pending"]
    run.model.open("go")
    tasks[2].result()
    assert third.seen().index("FOUND-first") < third.seen().index("FOUND-second")


def test_cancelling_a_turn_lets_the_next_one_run(start):
    run = start(team())
    run.model.script("stuck", say("never", gate="never"))
    run.model.script("next", say("done"))
    stuck, behind, last = (
        run.client.submit("lead", query, session_id="s") for query in ("stuck", "stuck", "next")
    )
    behind.cancel()
    stuck.cancel()
    assert last.result().answer == "done"


def test_a_scheduled_turn_runs_at_its_time_and_holds_up_no_other(start):
    run = start(team())
    run.model.default(say("done"))
    far = run.client.submit("lead", "far", session_id="s", run_at=datetime(2999, 1, 1, tzinfo=UTC))
    due = datetime.now(UTC) + timedelta(seconds=0.5)
    assert run.client.submit("lead", "soon", session_id="s", run_at=due).wait().started_at >= due
    assert far.get().status == "pending"


def test_a_detached_child_starts_a_follow_up_turn_with_the_jobs_secrets(start):
    run = start(team())
    run.model.script("a", say("FOUND-a", gate="go"))
    run.model.script("job", call(spawn("a", retain_turn=False)), say("started"))
    follow_up = run.model.script(FOLLOW_UP_QUERY, call(use("secret")), say("told"))
    job = run.client.submit("lead", "job", session_id="s", tool_context={"token": "x" * 9})
    assert job.result().answer == "started"
    run.model.open("go")
    run.until(lambda: [turn.status for turn in turns(run)] == ["complete", "complete"])
    assert follow_up.seen().count("FOUND-a") == 1 and "token-of-9" in follow_up.seen()
    assert job.get().tree_usage.model_calls == 5


def test_a_follow_up_runs_although_its_jobs_expires_has_passed(start):
    run = start(team())
    run.model.script("a", call(use("ask")), say("FOUND-a"))
    run.model.script("job", call(spawn("a", retain_turn=False)), say("started"))
    run.model.script(FOLLOW_UP_QUERY, say("told"))
    job = intake.parse_job({"agent": "lead", "query": "job", "session_id": "s"})
    accepted = run.call(intake.submit(run.service, Caller(), job, start_by=time.time() + 60))
    turn = run.client.task(accepted.task.id)
    turn.result()
    asking = run.reaches(children(run, turn)["a"], "paused")
    run.skip(61)
    run.client.resume(asking.pause.resume_token)
    [follow_up] = run.until(lambda: turns(run)[1:])
    assert run.client.task(follow_up.id).result().answer == "told"


@pytest.mark.parametrize("hops", [0, 2])
def test_follow_ups_that_detach_again_end_after_their_hops(start, hops):
    run = start(team(max_follow_ups=hops))
    run.model.script("a", call(use("ask")), say("FOUND"))
    for query in ("job", FOLLOW_UP_QUERY):
        run.model.script(query, call(spawn("a", retain_turn=False)), say("started"))
    run.client.submit("lead", "job", session_id="s")
    for hop in range(hops + 1):
        turn = run.client.task(run.until(lambda hop=hop: turns(run)[hop:])[0].id)
        turn.result()
        child = children(run, turn)["a"]
        run.client.resume(run.reaches(child, "paused").pause.resume_token)
        child.result()
    assert len(turns(run)) == hops + 1


def test_the_next_turn_and_only_that_one_hears_of_a_detached_failure(start):
    run = start(team())
    run.model.script("a", call(use("lookup", key="k"), gate="go"), say("never", fail=[400]))
    detach = spawn("a", retain_turn=False, notify_on_complete=False)
    run.model.script("job", call(detach), say("started"))
    job = run.client.submit("lead", "job", session_id="s")
    job.result()
    run.model.open("go")
    children(run, job)["a"].wait()
    assert len(turns(run)) == 1
    heard = []
    for query in ("second", "third"):
        script = run.model.script(query, say("ok"))
        run.client.submit("lead", query, session_id="s").result()
        heard.append(script.seen().count('"status":"failed"'))
    assert heard == [1, 0]


def test_a_result_posted_from_outside_reaches_the_running_turn_and_starts_none(start):
    run = start(team())
    run.model.script("outside", say("FOUND-outside"))
    script = run.model.script("job", call(use("lookup", key="k"), gate="go"), say("done"))
    job = run.client.submit("lead", "job", session_id="s")
    script.reached(0)
    run.client.submit("lead", "outside", session_id="s", background=True).result()
    run.model.open("go")
    job.result()
    run.client.submit("lead", "outside", session_id="s", background=True).result()
    assert script.seen().count("FOUND-outside") == 1 and len(turns(run)) == 1


def test_one_users_results_are_not_shown_to_another_in_the_same_session(start):
    run = start(team())
    run.model.script("private", say("FOUND-private"))
    run.client.submit("lead", "private", session_id="s", user_id="u1", background=True).result()
    seen = {}
    for user in ("u1", "u2"):
        script = run.model.script(user, call(use("tasks.list")), say("ok"))
        run.client.submit("lead", user, session_id="s", user_id=user).result()
        seen[user] = "FOUND-private" in script.seen()
    assert seen == {"u1": True, "u2": False}


def test_a_session_id_may_hold_any_printable_text(start):
    run = start(team(), worker=False)
    name = "a/b ?#%'; é"
    run.client.submit("lead", "job", session_id=name)
    assert run.client.session(name).id == run.client.sessions().items[0].id == name


def test_a_full_session_refuses_more(loom, monkeypatch):
    monkeypatch.setattr(creation, "MAX_UNSETTLED_PER_SESSION", 2)
    run = loom(team(), worker=False)
    job = {"agent": "lead", "query": "job", "session_id": "s"}
    replies = [request(run, "POST", "/v1/tasks", json=job) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [201, 201, Overloaded.status]


def test_what_a_cancelled_turn_had_not_read_is_accounted_for(start):
    run = start(team())
    stuck = run.model.script("stuck", say("never", gate="never"))
    run.model.script("outside", say("never", fail=[400]))
    turn = run.client.submit("lead", "stuck", session_id="s")
    stuck.reached(0)
    run.client.submit("lead", "outside", session_id="s", background=True).wait()
    turn.steer("Too late")
    turn.cancel()
    assert "steering.undelivered" in types(turn)
    script = run.model.script("next", say("ok"))
    run.client.submit("lead", "next", session_id="s").result()
    assert script.seen().count('"status":"failed"') == 1
