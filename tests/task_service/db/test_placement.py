"""Taskloom in a PostgreSQL database that it shares."""

import asyncio
import re
import secrets
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from taskloom import Agent, App
from taskloom.in_process.database import migrate, own_settings
from taskloom.testing import say
from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_service.db import tables
from taskloom_service.db.connect import connect
from taskloom_service.db.schema import VERSION, check_schema
from taskloom_service.db.store import open_store

APP = App(agents=[Agent("a", llm="any")])
MANUAL = (Path(__file__).parents[3] / "docs/operations/shared-database.md").read_text()
MOVE, GIVE_SCHEMA, GRANT = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
[ALEMBIC_FILTER] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def url(postgres):
    return postgres.create()


@pytest.fixture
def sql(postgres, url):
    return lambda statement: postgres.sql(url, statement)


@pytest.fixture
def new_role(sql, url):
    """Makes a role without rights, and gives its name and its URL."""

    def new_role():
        sql(f"CREATE ROLE {(name := f'role_{secrets.token_hex(4)}')} LOGIN")
        return name, url.replace("postgres@", f"{name}@")

    return new_role


def schemas_with(sql, table="taskloom_version"):
    return sql(f"SELECT schemaname FROM pg_tables WHERE tablename = '{table}' ORDER BY 1").split()


def run_a_job(loom, url):
    run = loom(APP, database_url=url)
    run.model.script("job", say("done"))
    assert run.client.submit("a", "job", session_id="s").result().answer == "done"
    return run


@pytest.mark.parametrize(("theirs", "ours"), [("public", "taskloom"), ("shop", "taskloom_shop")])
def test_tables_of_the_same_names_are_left_alone(loom, sql, url, theirs, ours):
    sql("CREATE SCHEMA shop")
    sql(";".join(f"CREATE TABLE {theirs}.{name} (x int)" for name in tables.metadata.tables))
    count = f"SELECT count(*) FROM pg_class WHERE relnamespace = '{theirs}'::regnamespace"
    before = sql(count)
    run_a_job(loom, f"{url}?search_path={theirs}")
    assert (schemas_with(sql), sql(count)) == ([ours], before)
    assert sql(f"SELECT state FROM {ours}.tasks") == "complete"
    options = f"SELECT reloptions FROM pg_class WHERE oid = '{ours}.tasks'::regclass"
    assert sql(options) == "{fillfactor=70}"


async def test_the_users_alembic_drops_nothing(postgres):
    engine = create_async_engine(
        "postgresql+asyncpg://", connect_args={"dsn": postgres.migrated()}, poolclass=NullPool
    )

    async def changes(**options):
        async with engine.connect() as connection:
            return await connection.run_sync(
                lambda c: compare_metadata(MigrationContext.configure(c, opts=options), MetaData())
            )

    exec(ALEMBIC_FILTER, manual := {})
    assert await changes() == []
    assert await changes(include_schemas=True) != []
    assert await changes(include_schemas=True, include_name=manual["include_name"]) == []


@pytest.mark.parametrize("chosen_by", ["default", "url", "role"])
def test_a_database_of_the_first_release_goes_on_where_it_is(
    loom, sql, url, new_role, first_release, chosen_by
):
    role, role_url = new_role()
    sql(f"CREATE SCHEMA jobs AUTHORIZATION {role}; ALTER ROLE {role} SET search_path = jobs")
    own_url = {"default": url, "url": f"{url}?search_path=jobs", "role": role_url}[chosen_by]
    first_release.migrate(own_url)
    run_a_job(loom, own_url)
    home = "public" if chosen_by == "default" else "jobs"
    assert schemas_with(sql) == schemas_with(sql, "kept_secrets") == [home]
    assert sql(f"SELECT version_num FROM {home}.taskloom_version") == VERSION


@pytest.mark.parametrize("name_is_taken", [False, True])
def test_tables_move_out_of_public_as_the_manual_says(loom, sql, url, first_release, name_is_taken):
    first_release.migrate(url)
    if name_is_taken:
        sql("CREATE TABLE kept_secrets (x int)")
        with pytest.raises(ConfigError, match=r"already exists.*a schema of its own"):
            migrate(url)
    else:
        run_a_job(loom, url).close()
    sql(MOVE)
    left = sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    assert left == ("kept_secrets" if name_is_taken else "")
    assert len(run_a_job(loom, url).client.tasks().items) == (1 if name_is_taken else 2)


def test_a_role_that_may_create_nothing_is_told_what_to_ask_for(sql, new_role):
    _, url = new_role()
    for wanted in ("CREATE SCHEMA", "GRANT USAGE, CREATE"):
        sql("DROP SCHEMA IF EXISTS taskloom CASCADE")
        if wanted != "CREATE SCHEMA":
            sql("CREATE SCHEMA taskloom")
        with pytest.raises(ConfigError, match=wanted) as raised:
            migrate(url)
        sql(re.search("run `(.*?)`", str(raised.value))[1])
        migrate(url)
        assert schemas_with(sql) == ["taskloom"]


def test_a_role_that_may_create_no_schema_uses_the_empty_one_that_it_has(loom, sql, new_role):
    role, url = new_role()
    sql(f"CREATE SCHEMA AUTHORIZATION {role}")
    run_a_job(loom, url)
    assert schemas_with(sql) == [role]


def test_one_role_migrates_and_another_runs_with_the_manuals_grants(loom, sql, new_role):
    (migrator, migrator_url), (runner, runner_url) = new_role(), new_role()
    sql(GIVE_SCHEMA.replace("migrator", migrator))
    migrate(migrator_url)
    with pytest.raises(ConfigError, match='GRANT USAGE ON SCHEMA "taskloom"'):
        migrate(runner_url)
    sql(GRANT.replace("migrator", migrator).replace("runner", runner))
    run_a_job(loom, runner_url)


@pytest.mark.parametrize("option", ["taskloom_schema", "search_path"])
def test_two_installations_share_a_database_and_no_rows(loom, sql, url, option):
    sql("CREATE SCHEMA second")
    runs = [run_a_job(loom, each) for each in (url, f"{url}?{option}=second")]
    assert schemas_with(sql) == ["second", "taskloom"]
    assert [len(run.client.session("s").turns) for run in runs] == [1, 1]


def test_no_second_installation_is_started_by_accident(loom, sql, url):
    run_a_job(loom, f"{url}?taskloom_schema=Odd%20%22one%22:%25&application_name=x")
    with pytest.raises(ConfigError, match=r"tables in .Odd.*taskloom_schema=Odd"):
        migrate(url)
    assert sql("SELECT nspname FROM pg_namespace WHERE nspname = 'taskloom'") == ""


@pytest.mark.parametrize("name", ["", "x" * 64, "%00"])
def test_a_name_that_no_schema_can_have_is_refused(url, name):
    with pytest.raises(ConfigError, match="1 to 63 bytes"):
        migrate(f"{url}?taskloom_schema={name}")


async def test_a_process_that_started_early_finds_the_tables_wherever_they_come(url, first_release):
    db = await connect(own_settings(url))
    with pytest.raises(ConfigError, match="no Taskloom tables"):
        await check_schema(db)
    first_release.migrate(url)
    with pytest.raises(ConfigError, match="has schema 0001"):
        await check_schema(db)
    migrate(url)
    await check_schema(db)
    await db.close()


async def test_migrations_take_turns_whatever_the_default_isolation(sql, url):
    name = url.rpartition("/")[2]
    sql(f"ALTER DATABASE {name} SET default_transaction_isolation = serializable")
    await asyncio.gather(*(asyncio.to_thread(migrate, url) for _ in range(4)))
    assert sql("SELECT version_num FROM taskloom.taskloom_version") == VERSION


async def test_a_column_that_a_later_release_adds_costs_one_retry(postgres):
    url = postgres.migrated()
    async with open_store(own_settings(url)) as store:

        async def read():
            async with store.db.transaction() as tx:
                return await tx.fetch("SELECT * FROM workers")

        await read()
        postgres.sql(url, "ALTER TABLE workers ADD COLUMN later int")
        with pytest.raises(Unavailable, match="just been migrated"):
            await read()
        assert await read() == []


def test_a_dump_of_the_schema_alone_restores_beside_other_tables(loom, postgres, sql, url):
    sql("CREATE TABLE tasks (x int)")
    run_a_job(loom, url).close()
    postgres.run("pg_dump", "--format=custom", "--schema=taskloom", "--file=part.dump", url)
    postgres.sql(target := postgres.create(), "CREATE TABLE tasks (y int)")
    postgres.run("pg_restore", "--no-owner", "--single-transaction", "-d", target, "part.dump")
    assert len(run_a_job(loom, target).client.session("s").turns) == 2


def test_urls_that_differ_in_their_search_path_stay_apart_beside_the_users_tables(loom, sql, url):
    for name in ("prod", "stage"):
        sql(f"CREATE SCHEMA {name}; CREATE TABLE {name}.orders (x int)")
        assert len(run_a_job(loom, f"{url}?search_path={name}").client.session("s").turns) == 1
    assert schemas_with(sql) == ["taskloom_prod", "taskloom_stage"]


def test_tables_that_appear_in_public_do_not_take_over(loom, url, first_release):
    run_a_job(loom, url).close()
    first_release.migrate(url)
    with pytest.raises(ConfigError, match=r'"public" and "taskloom"\. Say which'):
        migrate(url)
    assert len(run_a_job(loom, f"{url}?taskloom_schema=taskloom").client.session("s").turns) == 2


async def test_a_role_without_rights_on_a_new_table_is_told_at_the_start(
    sql, url, new_role, first_release
):
    role, role_url = new_role()
    first_release.migrate(url)
    sql(f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role}")
    await asyncio.to_thread(migrate, url)
    added = set(tables.metadata.tables) - set(
        sql(
            f"SELECT table_name FROM information_schema.table_privileges WHERE grantee = '{role}'"
        ).split()
    )
    with pytest.raises(ConfigError, match=f"may not use {', '.join(sorted(added))}.*GRANT"):
        async with open_store(own_settings(role_url)):
            pass
