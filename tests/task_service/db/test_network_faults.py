"""PostgreSQL behind a bad network, read-only, or held by a frozen process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest

from taskloom import Agent, App
from taskloom.in_process.database import own_settings
from taskloom.testing import call, say, use
from taskloom_contract.errors import Unavailable
from taskloom_service.db.connect import connect
from taskloom_service.db.database import check_writable
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Store, open_store
from taskloom_service.ids import lock_key
from tests.harness.proxy import Proxy
from tests.task_service.db.test_store import caching
from tests.task_service.team import request, rows, team
from tests.taskloom.terminal import taskloom

pytestmark = pytest.mark.slow

NINE_STEPS = call(use("lookup", key="k"), times=4), say("done")


@pytest.fixture
def url(postgres, last_of_all):
    last_of_all.callback(postgres.drop, url := postgres.migrated())
    return url


@pytest.fixture
def proxy(postgres, last_of_all):
    return last_of_all.enter_context(Proxy(postgres.port))


@pytest.fixture
async def db(url, proxy):
    db = await connect(own_settings(proxy.in_url(url), lease_s=1))
    yield db
    await db.close()


async def fill_pool(db):
    await asyncio.gather(*(db.fetch("SELECT pg_sleep(0.1)") for _ in range(4)))
    await check_writable(db)


async def test_one_silent_connection_costs_one_error_and_takes_the_others_with_it(db, proxy):
    await fill_pool(db)
    proxy.silence()
    with pytest.raises(Unavailable):
        await db.fetch("SELECT 1")
    await fill_pool(db)


async def test_a_slow_statement_is_not_taken_for_silence(db):
    assert await db.fetch("SELECT pg_sleep(3.5)")


async def test_a_black_hole_gives_errors_and_then_no_restart_is_needed(db, proxy):
    await fill_pool(db)
    proxy.black_hole()
    with pytest.raises(Unavailable):
        await check_writable(db)
    proxy.silence()
    proxy.restore()
    await fill_pool(db)


def test_a_read_only_spell_shows_in_the_probe_and_ends_by_itself(loom, postgres, url, tmp_path):
    run = loom(team(), database_url=url)
    run.model.script("job", call(use("lookup", key="k"), gate="go"), say("done"))
    name = url.rpartition("/")[2]
    task, admin = run.client.submit("lead", "job"), url.replace(name, "postgres")
    run.until(lambda: run.model.in_flight)
    postgres.sql(admin, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.sql(
        admin, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    run.until(lambda: "read-only" in request(run, "GET", "/readyz").text)
    run.until(lambda: "taskloom_database_up 0" in request(run, "GET", "/metrics").text)
    checked = taskloom("check", "--no-models", TASKLOOM_DATABASE_URL=url, cwd=tmp_path)
    assert "is read-only" in checked.stdout
    run.model.open("go")
    assert task.get().status == "running" and request(run, "GET", "/readyz").status_code == 503
    postgres.sql(admin, f"ALTER DATABASE {name} RESET ALL")
    assert task.result().answer == "done" and run.model.calls == 2
    run.until(lambda: request(run, "GET", "/readyz").status_code == 200)


@pytest.mark.parametrize("silently", [False, True])
@pytest.mark.parametrize(
    "record", [b"task.submitted", b"task.started", b"model.replied", b"task.ended"]
)
def test_a_lost_acknowledgement_repeats_nothing(loom, url, proxy, record, silently):
    run = loom(team(), database_url=proxy.in_url(url), lease_s=3)
    script = run.model.script("job", *NINE_STEPS)
    lost = proxy.drop_reply(record, silently=silently)
    task = run.client.submit("lead", "job")
    assert task.result().answer == "done" and lost.is_set()
    assert script.steps == [0, 1, 2, 3, 4] and len(run.client.tasks().items) == 1
    assert task.get().usage.model_calls == 5


def test_a_step_that_meets_no_contention_is_one_statement(loom, url, monkeypatch):
    run = loom(team(), database_url=url)
    run.model.script("job", *NINE_STEPS)
    commit, locked = Store._commit, []

    async def noting(store, batch, **options):
        locked.extend(operation.name for operation in batch)
        return await commit(store, batch, **options)

    monkeypatch.setattr(Store, "_commit", noting)

    def locks_only_to_finish():
        locked.clear()
        run.client.submit("lead", "job").result()
        return locked == ["finish"]

    run.until(locks_only_to_finish)  # On a busy machine, the estimate of the time can be too old.


def test_a_remembered_row_hides_no_change_from_another_process(loom, url):
    run, other = loom(team(), database_url=url), loom(team(), database_url=url, worker=False)
    script = run.model.script("job", call(use("lookup", key="k"), gate="go"), say("done"))
    task = run.client.submit("lead", "job")
    script.reached(0)
    other.client.task(task.id).steer("STEERED")
    run.model.open("go")
    assert task.result().answer == "done" and "STEERED" in script.seen()
    seqs = [row["seq"] for row in rows(run, "SELECT seq FROM journal ORDER BY seq")]
    assert seqs == list(range(1, len(seqs) + 1))


def test_steps_that_a_lagging_standby_lacks_are_made_again_in_order(loom, postgres, url):
    run = loom(team(), database_url=url)
    script = run.model.script("job", call(use("lookup", key="k")), say("done", gate="go"))
    task = run.client.submit("lead", "job")
    script.reached(1)
    postgres.sql(url, "DELETE FROM journal WHERE seq > 2; UPDATE tasks SET last_seq = 2")
    run.model.open("go")
    assert task.result().answer == "done"
    keys = rows(run, "SELECT key FROM journal WHERE key IS NOT NULL ORDER BY seq")
    assert [row["key"] for row in keys] == ["model:0", "tool:0", "model:1"]


async def test_sessions_that_a_frozen_process_holds_delay_no_other_contended_one(url):
    settings = own_settings(url, lease_s=600)
    other = await connect(settings)
    async with open_store(settings) as store, AsyncExitStack() as frozen:
        frozen.push_async_callback(other.close)
        stuck = [f"stuck-{n}" for n in range(50)]
        await (await frozen.enter_async_context(other.transaction())).lock(
            [lock_key("t", name) for name in stuck]
        )
        held = [asyncio.create_task(store.write(SessionKey("t", s), caching(s))) for s in stuck]
        async with other.transaction() as tx:
            await tx.lock([lock_key("u", "busy")])
            busy = asyncio.create_task(store.write(SessionKey("u", "busy"), caching("busy")))
            await store.write(SessionKey("u", "free"), caching("free"))
        assert await busy == "busy" and not any(write.done() for write in held)
        await frozen.aclose()
        assert await asyncio.gather(*held) == stuck


def test_a_process_that_freezes_in_admission_holds_up_only_caps_and_only_briefly(loom, url):
    agents = [Agent("free", llm="any"), Agent("capped", llm="any", max_concurrent=1)]
    run = loom(App(agents=agents), database_url=url, lease_s=600)
    run.model.default(say("done"))

    async def freeze(brief):
        tx = await frozen.enter_async_context(run.service.store.db.transaction(brief=brief))
        await tx.lock([lock_key("admission")])

    frozen = AsyncExitStack()
    run.call(freeze(brief=False))
    capped = run.client.submit("capped", "job")
    assert run.client.submit("free", "job").result() and capped.get().status == "pending"
    run.call(frozen.aclose())
    capped.result()
    run.call(freeze(brief=True))
    run.client.submit("capped", "job").result()
    with pytest.raises(Unavailable):
        run.call(frozen.aclose())


def test_a_process_that_is_lost_in_the_middle_of_a_statement_loses_its_locks(loom, url, proxy):
    """The server counts the time between a statement's preparation and its run as work."""
    run = loom(team(), database_url=url, lease_s=1)
    run.model.script("job", say("done"))

    async def vanish():
        db = await connect(own_settings(proxy.in_url(url), lease_s=1))
        with pytest.raises(Unavailable):
            async with db.transaction() as tx:
                await tx.lock([lock_key("default", "held")])
                proxy.drop_reply(b"never prepared before", silently=True)
                await tx.fetch("SELECT 'never prepared before'")

    run.call(vanish())
    with ThreadPoolExecutor(1) as thread:
        try:
            submitted = thread.submit(run.client.submit, "lead", "job", session_id="held")
            assert submitted.result(10).result().answer == "done"
        finally:
            proxy.cut()


def test_calls_that_wait_for_a_fleets_lock_take_one_connection_and_do_not_queue_on_the_server(
    loom, url, proxy
):
    """Each silent connection in the server's queue would get the lock in turn, and sit on it."""
    cut_off = loom(team(), database_url=proxy.in_url(url), lease_s=600, worker=False)
    other = loom(team(), database_url=url, worker=False)
    key, holding = lock_key("permit", "scarce"), AsyncExitStack()

    async def take(run):
        async with run.service.store.fleet_locks.holding(key):
            pass

    async def queue_up():
        return [asyncio.create_task(take(cut_off)) for _ in range(20)]

    def waiting():
        return len(rows(other, "SELECT 1 FROM pg_catalog.pg_locks WHERE NOT granted"))

    tx = other.call(holding.enter_async_context(other.service.store.db.transaction()))
    other.call(tx.lock([key]))
    callers = cut_off.call(queue_up())
    assert other.until(waiting) == 1
    assert cut_off.client.tasks().items == []
    proxy.silence()
    other.until(lambda: not waiting())
    other.call(holding.aclose())
    other.call(take(other))

    async def give_up():
        for caller in callers:
            caller.cancel()
        await asyncio.gather(*callers, return_exceptions=True)

    proxy.cut()
    cut_off.call(give_up())
