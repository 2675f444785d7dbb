import pytest

from taskloom import InvalidRequest
from taskloom.testing import call, say
from taskloom_contract.requests import Submission
from taskloom_service.commands.intake import _digests
from taskloom_service.lifecycle.settling import FOLLOW_UP_QUERY
from tests.task_service.team import children, request, rows, spawn, team


def test_children_follow_ups_and_forks_have_the_jobs_tier(loom):
    run = loom(team())
    run.model.script("a", say("found", gate="go"))
    run.model.script("job", call(spawn("a", retain_turn=False)), say("started"))
    run.model.script(FOLLOW_UP_QUERY, say("told"))
    job = run.client.submit("lead", "job", session_id="s", tier="flex")
    job.result()
    run.model.open("go")
    follow_up = run.until(lambda: run.client.session("s").turns[1:])[0]
    family = job.get(), children(run, job)["a"].get(), follow_up, job.fork(0).get()
    assert [task.tier for task in family] == ["flex"] * 4


def test_a_job_without_a_tier_leaves_no_trace_of_one(loom):
    run = loom(team(), worker=False, secret_key="k" * 44)
    assert run.client.submit("lead", "q", tier=None).get().tier is None
    assert "tier" not in rows(run, "SELECT spec FROM tasks")[0]["spec"]
    assert "tier" not in run.client.create_schedule("s", "0 0 1 1 *", "lead", "q", tier=None).job
    of_first_release = "76673b1ee8837d75c8b78b670f3a6c9b"
    assert _digests(run.service, Submission(agent="lead", query="q")) == (of_first_release,)


def test_another_tier_is_another_job_and_an_unknown_one_is_refused(loom):
    run = loom(team(), worker=False)

    def post(tier):
        job = {"agent": "lead", "query": "q", "tier": tier}
        return request(run, "POST", "/v1/tasks", json=job, headers={"Idempotency-Key": "k"})

    statuses = [post(tier).status_code for tier in ("batch", "batch", "flex", "slow")]
    assert statuses == [201, 200, 409, 422]
    with pytest.raises(InvalidRequest, match="'background' or 'batch'"):
        run.client.submit("lead", "q", tier="slow")
