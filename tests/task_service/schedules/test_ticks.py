"""Most of these run no worker. They move a schedule's next tick back, and fire it themselves."""

import asyncio
import time
from dataclasses import replace

import pytest

from taskloom import Agent, App, Budget, Client, TaskloomError, ToolContext, tool
from taskloom.testing import say
from taskloom_planner.catalog import Catalog
from taskloom_service.auth.keys import create_key
from taskloom_service.db.store import open_store
from taskloom_service.schedules import ticks
from tests.harness.sql import sql

DAY = 86_400
YEARLY = "0 0 1 1 *"
TOKEN = "a-token-for-the-tools-only"


@tool(side_effects="read", auth_scopes=["crm"])
def token_length(ctx: ToolContext) -> int:
    """How long the token is."""
    return len(ctx.tool_context["token"])


APP = App(agents=[Agent("a", llm="any", tools=[token_length], budget=Budget(max_iters=3))])


@pytest.fixture
def run(loom_on_each_database):
    return loom_on_each_database(APP, worker=False)


def rewind(run, days):
    midnight = float((int(time.time()) // DAY - days) * DAY)
    sql(run, "UPDATE schedules SET next_at = $1 WHERE NOT paused", midnight)
    return midnight


def fire(run, service=None):
    run.call(ticks.fire_due(service or run.service))
    return run.client.tasks(limit=500).items[::-1]


def twice(run, overlap):
    run.client.create_schedule("s", YEARLY, "a", "report", overlap=overlap)
    rewind(run, 2)
    fire(run)
    rewind(run, 1)
    return [task.status for task in fire(run)]


def test_a_worker_runs_the_job_at_each_tick(loom):
    run = loom(APP, lease_s=1)
    run.model.script("report", say("done"))
    run.client.create_schedule("s", "* * * * * *", "a", "report", overlap="allow")
    run.until(lambda: len(run.client.tasks(status="complete").items) >= 2)
    done = run.client.tasks(status="complete").items
    assert all(task.run_at <= task.started_at and not task.run_at.microsecond for task in done)
    assert len({task.run_at for task in done}) == len({task.session_id for task in done}) > 1


def test_nothing_fires_before_its_time(run):
    schedule = run.client.create_schedule("s", YEARLY, "a", "report", timezone="Asia/Tokyo")
    assert (fire(run), f"{schedule.next_at:%m-%d %H:%M}") == ([], "12-31 15:00")


def test_a_tick_that_many_workers_find_fires_once(run):
    for number in range(10):
        run.client.create_schedule(f"s{number}", YEARLY, "a", f"job {number}", overlap="allow")
    rewind(run, 1)

    async def worker():
        async with open_store(run.settings) as store:
            await ticks.fire_due(replace(run.service, store=store))

    async def fleet():
        await asyncio.gather(*(worker() for _ in range(4)))

    run.call(fleet())
    assert sorted(task.query for task in fire(run)) == [f"job {number}" for number in range(10)]


@pytest.mark.parametrize("point", ["fire_tick.before_commit", "fire_tick.after_commit"])
def test_a_tick_fires_once_wherever_its_worker_dies(run, point):
    script = run.model.script("report", say("done"))
    run.client.create_schedule("s", YEARLY, "a", "report", overlap="allow")
    rewind(run, 1)
    run.crash_at(point)
    run.start_worker()
    run.until(lambda: run.crashes and run.client.tasks(status="complete").items)
    assert (len(fire(run)), len(script.requests)) == (1, 1)


def test_the_ticks_of_an_outage_fire_as_one(run):
    run.client.create_schedule("s", "0 0 * * *", "a", "report", overlap="allow")
    first = rewind(run, 5)
    fire(run)
    [task] = fire(run)
    schedule = run.client.schedule("s")
    assert (task.run_at.timestamp(), schedule.last_task_id) == (first, task.id)
    assert schedule.next_at > task.created_at


def test_skip_drops_a_tick_while_the_last_task_runs(run):
    assert twice(run, "skip") == ["pending"]
    run.client.task(run.client.schedule("s").last_task_id).cancel()
    assert len(fire(run)) == 1
    rewind(run, 0)
    assert len(fire(run)) == 2


def test_allow_runs_ticks_side_by_side(run):
    assert twice(run, "allow") == ["pending", "pending"]


def test_replace_cancels_the_last_task(run):
    assert twice(run, "replace") == ["cancelled", "pending"]


def drain(run):
    """End each task that the queue lets start. Returns their ticks."""
    while pending := [task for task in fire(run) if not task.ended]:
        assert [task.id for task in fire(run) if not task.ended] == [pending[0].id]
        run.client.task(pending[0].id).cancel()
    return [task.run_at.timestamp() for task in fire(run)]


def test_queue_runs_every_tick_in_order_and_one_at_a_time(run):
    run.client.create_schedule("s", "0 0 * * *", "a", "report", overlap="queue")
    first = rewind(run, 2)
    assert drain(run)[:3] == [first, first + DAY, first + 2 * DAY]


def test_queue_keeps_only_the_latest_ticks_of_a_long_outage(run, monkeypatch):
    monkeypatch.setattr(ticks, "MAX_QUEUED_TICKS", 2)
    run.client.create_schedule("s", "0 0 * * *", "a", "report", overlap="queue")
    first = rewind(run, 30)
    assert drain(run)[:3] == [first, first + 29 * DAY, first + 30 * DAY]


def test_a_pause_is_not_made_up_for(run):
    created = run.client.create_schedule("s", YEARLY, "a", "report")
    rewind(run, 1)
    paused = run.client.pause_schedule("s")
    assert (paused.paused, paused.next_at, fire(run)) == (True, None, [])
    assert (run.client.resume_schedule("s"), fire(run)) == (created, [])


def test_resuming_a_running_schedule_keeps_its_due_tick(run):
    run.client.create_schedule("s", YEARLY, "a", "report")
    rewind(run, 1)
    run.client.resume_schedule("s")
    assert len(fire(run)) == 1


def test_a_deleted_schedule_leaves_its_tasks_and_frees_its_name(run):
    for _ in range(2):
        run.client.create_schedule("s", YEARLY, "a", "report")
        rewind(run, 1)
        fire(run)
        run.client.delete_schedule("s")
    assert (len(fire(run)), run.client.schedules().items) == (2, [])


def test_a_job_changes_only_the_limits_that_it_names(run):
    run.client.create_schedule("s", YEARLY, "a", "report", budget=Budget(token_budget=900))
    rewind(run, 1)
    [task] = fire(run)
    assert (task.budget.max_iters, task.budget.token_budget) == (3, 900)


def test_the_tool_context_reaches_tools_and_is_neither_shown_nor_readable_in_storage(run):
    schedule = run.client.create_schedule(
        "s", YEARLY, "a", tool="token_length", tool_context={"token": TOKEN},
        llm_context={"note": f"it is {TOKEN}"},
    )  # fmt: skip
    assert "tool_context" not in schedule.job
    assert TOKEN not in f"{schedule} {sql(run, 'SELECT * FROM schedules')}"
    rewind(run, 1)
    [task] = fire(run)
    run.start_worker()
    assert run.client.task(task.id).result().output == len(TOKEN)


def client_with(run, tenant, *scopes):
    return Client(run.url, api_key=run.call(create_key(run.service.store, tenant, scopes, None)))


def test_a_job_keeps_the_scopes_of_its_creator(run):
    with client_with(run, "t", "crm") as owner, client_with(run, "t", "mail") as other:
        owner.create_schedule("s", YEARLY, "a", "report")
        rewind(run, 1)
        run.call(ticks.fire_due(run.service))
        assert '"scopes":["crm"]' in sql(run, "SELECT spec FROM tasks")[0]["spec"]
        other.pause_schedule("s")
        with pytest.raises(TaskloomError, match="scopes"):
            other.resume_schedule("s")
        with pytest.raises(TaskloomError, match="crm"):
            other.create_schedule("theirs", YEARLY, "a", tool="token_length")


def test_a_schedule_does_not_exist_for_another_tenant(run):
    with client_with(run, "t", "*") as owner, client_with(run, "u", "*") as other:
        created = owner.create_schedule("s", YEARLY, "a", "report")
        actions = other.schedule, other.pause_schedule, other.resume_schedule, other.delete_schedule
        for action in actions:
            with pytest.raises(TaskloomError, match="no schedule"):
                action("s")
        other.create_schedule("s", YEARLY, "a", "their own")
        assert owner.schedules().items == [created]


def test_a_job_that_has_become_invalid_shows_as_a_failed_task(run):
    run.client.create_schedule("s", YEARLY, "a", "report")
    rewind(run, 1)
    [task] = fire(run, replace(run.service, catalog=Catalog([Agent("renamed", llm="any")])))
    assert (task.status, task.error.code) == ("failed", "unknown_agent")
    assert run.client.schedule("s").last_task_id == task.id


def test_a_worker_without_the_agent_leaves_a_fresh_tick_to_the_others(loom):
    run = loom(APP, worker=False, lease_s=3600)
    run.client.create_schedule("s", YEARLY, "a", "report")
    sql(run, "UPDATE schedules SET next_at = now_s() - 1")
    assert not fire(run, replace(run.service, catalog=Catalog([Agent("older", llm="any")])))
    assert [task.status for task in fire(run)] == ["pending"]


def test_a_tick_that_meets_a_full_backlog_shows_as_a_failed_task(loom):
    run = loom(APP, worker=False, max_backlog=1)
    assert twice(run, "allow") == ["pending", "failed"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"agent": "nobody"}, "unknown_agent"),
        ({"cron": "often"}, "invalid_cron"),
        ({"timezone": "Mars"}, "invalid_timezone"),
        ({"run_at": "2030-01-01T00:00:00Z"}, "invalid_request"),
        ({"webhook_url": "http://127.0.0.1/"}, "webhook_not_allowed"),
        ({"name": "taken"}, "schedule_exists"),
    ],
)
def test_a_bad_schedule_is_refused_when_it_is_created(loom, fields, code):
    run = loom(APP, worker=False)
    good = {"name": "taken", "cron": YEARLY, "agent": "a", "query": "report"}
    kept = run.client.create_schedule(**good)
    with pytest.raises(TaskloomError) as refusal:
        run.client.create_schedule(**good | {"name": "new"} | fields)
    assert (refusal.value.code, run.client.schedules().items) == (code, [kept])
