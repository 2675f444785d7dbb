"""Group commit."""

import asyncio

import pytest

from taskloom.in_process.database import own_settings
from taskloom.testing import call, say, use
from taskloom_contract.errors import Conflict, Unavailable
from taskloom_planner.journal.halts import LeaseLost
from taskloom_service.db.connect import connect
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import _Operation, open_store
from taskloom_service.ids import lock_key
from taskloom_service.lifecycle.creation import create
from tests.task_service.team import WAIT, digests, rows, spawn, team


def caching(key, then=None):
    async def operation(unit):
        unit.insert("cache", tenant_id="t", key=key, value="{}", expires_at=0.0)
        if then:
            raise then
        return key

    return operation


async def test_operations_that_arrive_together_share_a_commit(database_url):
    async with open_store(own_settings(database_url)) as store:
        commits = []
        store.on_commit = commits.append
        keys = [str(number) for number in range(30)]
        writes = (store.write(SessionKey("t", key), caching(key)) for key in keys)
        assert await asyncio.gather(*writes) == keys and len(commits) == 1


@pytest.mark.parametrize("fault", [Conflict("no"), ZeroDivisionError(), None])
async def test_an_operation_that_fails_writes_nothing_and_spares_its_batch(database_url, fault):
    async with open_store(own_settings(database_url)) as store:
        operations = caching("a"), caching("b" if fault else "a", fault), caching("c")
        writes = (store.write(SessionKey("t", "s"), operation) for operation in operations)
        first, failed, last = await asyncio.gather(*writes, return_exceptions=True)
        assert (first, last) == ("a", "c") and isinstance(failed, Exception)
        assert sorted(row["key"] for row in await store.db.fetch("SELECT key FROM cache")) == [
            "a",
            "c",
        ]


async def test_a_frozen_transaction_delays_only_its_session_and_is_timed_out(postgres):
    settings = own_settings(postgres.migrated(), lease_s=1)
    frozen = await connect(settings)
    async with open_store(settings) as store:
        with pytest.raises(Unavailable):
            async with frozen.transaction() as tx:
                await tx.lock([lock_key("t", "held")])
                held = asyncio.create_task(store.write(SessionKey("t", "held"), caching("held")))
                await store.write(SessionKey("t", "free"), caching("free"))
                assert not held.done()
                assert await held == "held"
    await frozen.close()


def fan_out(run):
    scripts = [run.model.script(name, call(use("lookup", key=name)), say(name)) for name in "ab"]
    scripts.append(run.model.script("job", call(spawn("a"), spawn("b")), WAIT, say("done")))
    return scripts, run.client.submit("lead", "job", session_id="s")


def test_a_commit_whose_answer_is_lost_is_not_made_twice(start, monkeypatch):
    run = start(team())
    resolve = _Operation.resolve

    def lose_first_answers(operation, outcome):
        lost = not operation.repeat and operation.name in ("claim", "commit_step", "delegate")
        resolve(operation, Unavailable("The connection broke.") if lost else outcome)

    monkeypatch.setattr(_Operation, "resolve", lose_first_answers)
    scripts, task = fan_out(run)
    assert task.wait().tree_usage.model_calls == 7
    assert [script.steps for script in scripts] == [[0, 1], [0, 1], [0, 1, 2]]
    assert sorted(digests(run)) == ["a", "b"]


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("operation", ["claim", "commit_step", "delegate", "finish"])
def test_a_crash_around_any_commit_repeats_no_committed_step(loom, operation, when):
    run = loom(team())
    run.crash_at(f"{operation}.{when}_commit")
    scripts, task = fan_out(run)
    assert task.result().answer == "done"
    run.until(lambda: run.crashes == 1)
    assert sorted(digests(run)) == ["a", "b"] and task.get().tree_usage.model_calls == 7
    assert [scripts[2].seen().count(f'"digest":"{name}"') for name in "ab"] == [1, 1]


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("operation", ["ask", "park"])
def test_a_crash_around_a_pause_asks_once(loom, operation, when):
    run = loom(team())
    run.crash_at(f"{operation}.{when}_commit")
    script = run.model.script("job", call(use("ask")), say("done"))
    task = run.client.submit("lead", "job")
    run.until(lambda: run.crashes == 1)
    run.client.resume(run.reaches(task, "paused").pause.resume_token, "ANSWER")
    task.result()
    assert script.steps == [0, 1] and "ANSWER" in script.seen()
    assert len(rows(run, "SELECT id FROM questions")) == 1


def test_a_step_costs_one_commit_and_storage_grows_linearly(loom):
    run = loom(team())
    stored = {}
    for turns in (10, 40):
        run.model.script(f"{turns}", call(use("lookup", key="k"), times=turns), say("done"))
        run.crash_points.clear()
        task = run.client.submit("lead", f"{turns}")
        task.result()
        commits = [point for point in run.crash_points if point.endswith("after_commit")]
        assert len(commits) <= (2 * turns + 1) + 2  # The claim and the end are the other two.
        sql = "SELECT sum(length(data)) AS size FROM journal WHERE task_id = $1"
        stored[turns] = rows(run, sql, task.id)[0]["size"]
    assert stored[40] < 4.2 * stored[10]


@pytest.mark.parametrize("refusal", [Conflict("no"), LeaseLost()])
def test_an_assignment_that_a_refusal_follows_is_not_committed(start, refusal):
    run = start(team(), worker=False)
    task = run.client.submit("lead", "job", session_id="s")

    async def change_and_refuse(unit):
        (await unit.find(task.id)).precedence = -7
        raise refusal

    async def in_one_batch():
        operations = change_and_refuse, caching("kept")
        writes = (run.service.store.write(SessionKey("default", "s"), op) for op in operations)
        return await asyncio.gather(*writes, return_exceptions=True)

    assert run.call(in_one_batch()) == [refusal, "kept"]
    assert task.get().priority == 0


def test_a_task_call_that_is_refused_half_way_changes_nothing(start, monkeypatch):
    async def create_and_refuse(unit, new):
        await create(unit, new)
        raise Conflict("Too late.")

    monkeypatch.setattr("taskloom_service.lifecycle.children.create", create_and_refuse)
    run = start(team())
    script = run.model.script("job", call(spawn("child")), say("done"))
    run.client.submit("lead", "job").result()
    assert "Too late." in script.seen() and len(run.client.tasks().items) == 1
