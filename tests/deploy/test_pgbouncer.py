"""A real PgBouncer in transaction mode, with fewer server connections than clients."""

import asyncio
import os
import re
import subprocess
import tempfile
from pathlib import Path

import asyncpg
import pytest

from taskloom import Agent, App, BackgroundTasks, tool
from taskloom.in_process.database import migrate, own_settings
from taskloom.testing import call, say, until, use
from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_service.db.connect import connect
from tests.harness.processes import Process, free_port, listening, require

POOL_SIZE = 3


@pytest.fixture
def direct_url(postgres):
    return postgres.create()


@pytest.fixture
def pooled_url(postgres, direct_url, tmp_path, last_of_all):
    """An empty database behind a pooler that keeps no prepared statements, whatever its version."""
    program, port = require("pgbouncer"), free_port()
    version = re.search(r"(\d+)\.(\d+)", subprocess.check_output([program, "-V"], text=True))
    tracking = (
        "max_prepared_statements = 0" if (int(version[1]), int(version[2])) >= (1, 21) else ""
    )
    name = direct_url.rpartition("/")[2]
    folder = Path(last_of_all.enter_context(tempfile.TemporaryDirectory()))
    folder.chmod(0o755)
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\npooled = host=127.0.0.1 port={postgres.port} dbname={name} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = transaction\ndefault_pool_size = {POOL_SIZE}\n"
        f"server_round_robin = 1\n{tracking}\n"
    )
    user = "postgres" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root.
    pooler = Process([program, "pgbouncer.ini"], tmp_path / "log", cwd=folder, user=user)
    last_of_all.callback(pooler.kill)
    until(lambda: listening(port), "PgBouncer listens")
    return f"postgresql://postgres@127.0.0.1:{port}/pooled"


@tool(side_effects="read")
def lookup(key: str) -> str:
    """Look a key up."""
    return key


def test_trees_of_tasks_migrate_run_and_recover_with_no_setting(loom, pooled_url):
    agent = Agent("lead", llm="any", tools=[lookup], background_tasks=BackgroundTasks())
    run = loom(App(agents=[agent]), database_url=pooled_url)
    run.model.script("child", call(use("lookup", key="a")), say("found"))
    spawns = [use("tasks_spawn", query="child")] * 3
    run.model.script("parent", call(*spawns), call(use("tasks_wait")), say("merged"))
    run.crash_at(nth=6)
    tasks = [run.client.submit("lead", "parent") for _ in range(5)]
    assert [task.result(90).answer for task in tasks] == ["merged"] * 5
    assert len(run.client.tasks(status="complete").items) == 20
    assert run.crashes == 1


async def on_every_server_connection(url, *statements):
    """The status of each one's last statement. An open transaction keeps its server connection."""
    clients = [await asyncpg.connect(url) for _ in range(POOL_SIZE)]
    statuses = [await client.execute(";".join(["BEGIN", *statements])) for client in clients]
    for client in clients:
        await client.execute("COMMIT")
        await client.close()
    return statuses


@pytest.mark.parametrize("schema", ["taskloom", "public", "named"])
def test_a_pool_is_shared_with_an_app_that_leaves_its_own_search_path_behind(
    loom, postgres, direct_url, pooled_url, first_release, schema
):
    if schema == "public":
        first_release.migrate(direct_url)
    postgres.sql(direct_url, "CREATE SCHEMA shop; CREATE TABLE shop.tasks (x int)")
    habits = ("SET search_path = shop", "CREATE TEMPORARY TABLE tasks (x int)")
    asyncio.run(on_every_server_connection(pooled_url, *habits))
    url = f"{pooled_url}?taskloom_schema=named" if schema == "named" else pooled_url
    run = loom(App(agents=[Agent("a", llm="any")]), database_url=url)
    run.model.script("job", say("done"))
    assert run.client.submit("a", "job").result().answer == "done"
    assert postgres.sql(direct_url, f"SELECT state FROM {schema}.tasks") == "complete"
    unchanged = "SELECT WHERE current_setting('search_path') = 'shop'"
    statuses = asyncio.run(on_every_server_connection(pooled_url, unchanged))
    assert statuses == ["SELECT 1"] * POOL_SIZE


async def test_a_search_path_left_behind_does_not_choose_another_installation(
    direct_url, pooled_url
):
    for url in (direct_url, f"{direct_url}?taskloom_schema=staging"):
        await asyncio.to_thread(migrate, url)
    await on_every_server_connection(pooled_url, "SET search_path = staging")
    with pytest.raises(ConfigError, match="Say which are meant"):
        await asyncio.to_thread(migrate, pooled_url)


async def chatter(url, **settings):
    db = await connect(own_settings(url, **settings))
    try:
        for _ in range(5):
            asked = [db.fetch("SELECT $1::int AS n", n) for n in range(10)]
            answers = await asyncio.gather(*asked, return_exceptions=True)
            if errors := [answer for answer in answers if isinstance(answer, Exception)]:
                raise errors[0]
            assert [row["n"] for [row] in answers] == list(range(10))
        [row] = await db.fetch("SELECT count(*) AS kept FROM pg_prepared_statements")
        return row["kept"]
    finally:
        await db.close()


async def test_insisting_on_prepared_statements_fails_with_the_remedy_which_works(pooled_url):
    with pytest.raises(Unavailable, match="TASKLOOM_DATABASE_PREPARED_STATEMENTS=false"):
        await chatter(pooled_url, database_prepared_statements=True)
    await chatter(pooled_url, database_prepared_statements=False)


async def test_without_a_pooler_statements_are_prepared_unless_that_is_turned_off(postgres):
    url = postgres.create()
    assert await chatter(url) > 0
    assert await chatter(url, database_prepared_statements=False) == 0
