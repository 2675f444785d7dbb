import pytest

from taskloom import Agent, App, BackgroundTasks, TaskloomError, ToolContext, tool
from taskloom.testing import call, say, use
from taskloom_service.scheduling import retention
from tests.harness.sql import sql

DAY = 86_400
OF_TASKS = ("tasks", "journal", "artifacts", "patches", "inbox", "summaries")


@tool(side_effects="read")
async def save(ctx: ToolContext) -> str:
    return (await ctx.artifacts.upload("text", name="note.txt")).id


APP = App(agents=[Agent("a", llm="any", tools=[save], background_tasks=BackgroundTasks())])


def scripted(run):
    spawn = call(*(use("tasks_spawn", query="child") for _ in range(3)))
    run.model.script("tree", spawn, call(use("tasks_wait")), say("done"))
    run.model.script("child", call(use("save")), say("saved"))
    run.model.script("job", say("done"))
    return run


@pytest.fixture
def run(loom_on_each_database):
    return scripted(loom_on_each_database(APP))


def finish(run, query="job", **fields):
    return run.client.submit("a", query, **fields).wait()


def age(run, where="true"):
    sql(run, f"UPDATE tasks SET ended_at = ended_at - {2 * DAY} WHERE {where}")


def expire(run):
    run.call(retention.remove_expired(run.service.store.db, DAY))
    return {task.id for task in run.client.tasks().items}


def filled(run, *tables):
    return {table for table in tables if sql(run, f"SELECT 1 FROM {table} LIMIT 1")}


def summarise(run, session_id):
    sql(run, "INSERT INTO summaries VALUES ('default', $1, '', '{\"text\": \"\"}', 0)", session_id)


def test_an_old_tree_goes_with_all_that_it_has(run):
    summarise(run, finish(run, "tree").session_id)
    assert filled(run, *OF_TASKS) == set(OF_TASKS)
    assert len(expire(run)) == 4
    age(run)
    expire(run)
    assert not filled(run, *OF_TASKS)


def test_workers_remove_tasks_only_when_retention_is_set(loom):
    keeping = scripted(loom(APP, lease_s=0.5))
    removing = scripted(loom(APP, lease_s=0.5, retention_days=1))
    for run in (keeping, removing):
        finish(run)
        age(run)
        sql(
            run,
            "INSERT INTO cache (tenant_id, key, value, expires_at) "
            "VALUES ('default', 'expired', '{}', 0)",
        )
    removing.until(lambda: not filled(removing, "tasks"))
    keeping.until(lambda: not filled(keeping, "cache"))
    assert filled(keeping, "tasks")


def test_a_tree_stays_until_its_last_task_is_old(run):
    finish(run, "tree")
    age(run, "parent_id IS NULL")
    assert len(expire(run)) == 4


def test_a_session_keeps_its_summary_while_it_has_a_younger_turn(run):
    finish(run, session_id="s")
    summarise(run, "s")
    age(run)
    younger = finish(run, session_id="s")
    assert (expire(run), filled(run, "summaries")) == ({younger.id}, {"summaries"})


def test_a_session_with_a_held_result_is_left_alone_and_holds_up_no_other(run):
    finish(run, session_id="s")
    held = finish(run, session_id="s", background=True, merge_strategy="human_gated")
    finish(run)
    age(run)
    assert len(expire(run)) == 2
    run.client.reject_patch(run.client.patches(task_id=held.id).items[0].id)
    assert not expire(run)


def test_a_session_with_a_pending_webhook_is_left_alone(loom_on_each_database):
    origin = "https://hooks.test"
    settings = {"webhook_origins": [origin], "webhook_secret": "whsec_" + "k" * 32}
    run = loom_on_each_database(APP, worker=False, **settings)
    run.client.submit("a", "job", session_id="s").cancel()
    run.client.submit("a", "job", session_id="s", webhook_url=origin).cancel()
    age(run)
    assert len(expire(run)) == 2
    sql(run, "UPDATE webhooks SET status = 'failed', next_at = NULL")
    assert not expire(run) and not filled(run, "webhooks")


def test_a_large_tree_goes_in_batches_and_cannot_be_forked_meanwhile(run, monkeypatch):
    root = finish(run, "tree")
    age(run)
    monkeypatch.setattr(retention, "ROWS_PER_BATCH", 1)
    whole, removed = retention._remove_batch, []

    async def stops_after_one(*args):
        removed.append(0 if removed else await whole(*args))
        return removed[-1]

    with monkeypatch.context() as patch:
        patch.setattr(retention, "_remove_batch", stops_after_one)
        left = expire(run)
    assert len(left) == 3 and root.id in left
    with pytest.raises(TaskloomError, match="Retention is removing"):
        run.client.task(root.id).fork(keep_iters=1)
    assert not expire(run) and not filled(run, "journal")


def test_an_idempotency_key_starts_a_new_job_once_its_task_is_gone(run):
    script = run.model.script("once", say("done"))
    first = finish(run, "once", idempotency_key="k")
    age(run)
    expire(run)
    second = finish(run, "once", idempotency_key="k")
    assert (second.id, second.status, len(script.requests)) == (first.id, "complete", 2)


def test_only_expired_cache_rows_dead_workers_and_stale_permits_are_litter(run):
    script = run.model.script("runs", say("done", gate="never"))
    running = run.client.submit("a", "runs")
    script.reached(0)
    entries = "('t', 'old', '{}', 0), ('t', 'new', '{}', now_s() + 999)"
    sql(run, f"INSERT INTO cache (tenant_id, key, value, expires_at) VALUES {entries}")
    sql(run, "INSERT INTO workers VALUES ('w', 'dead', '[]', 1, 0, 0)")
    sql(run, "INSERT INTO permits VALUES ('p', 'held', $1, 1), ('p', 'stale', $1, 0)", running.id)
    run.call(retention.clear_litter(run.service.store.db))
    left = "SELECT key FROM cache UNION SELECT name FROM workers UNION SELECT id FROM permits"
    assert {row["key"] for row in sql(run, left)} == {"new", "loom", "held"}


def test_kept_secrets_go_when_they_expire_and_with_their_task(run):
    expired, fresh = finish(run), finish(run)
    keep = "INSERT INTO kept_secrets VALUES ($1, 'default', $2, now_s() + $3)"
    sql(run, keep, expired.id, b"sealed", -1.0)
    sql(run, keep, fresh.id, b"sealed", 999.0)
    run.call(retention.clear_litter(run.service.store.db))
    assert sql(run, "SELECT task_id FROM kept_secrets") == [{"task_id": fresh.id}]
    age(run)
    expire(run)
    assert not filled(run, "kept_secrets")
