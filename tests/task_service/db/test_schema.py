"""Migrations, and the invariants that the schema itself holds."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from taskloom.in_process.database import own_settings
from taskloom_contract.errors import ConfigError, Unavailable
from taskloom_service.db import migrate, schema
from taskloom_service.db.database import VERSION_TABLE
from taskloom_service.db.store import open_store
from taskloom_service.db.tables import metadata
from tests.task_service.team import team


async def test_the_migrated_schema_is_the_declared_one(database_url):
    def differences(connection):
        head = ScriptDirectory.from_config(migrate.alembic_config(connection)).get_current_head()
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        return head, compare_metadata(context, metadata)

    found = await migrate.with_connection(own_settings(database_url), differences)
    assert found == (schema.VERSION, [])


def test_every_table_of_tenants_data_has_a_tenant():
    shared = {name for name, table in metadata.tables.items() if "tenant_id" not in table.c}
    by_their_owner = {"signal_offers", "artifact_parts", "loose_content"}
    by_their_owner |= {"bulk_batches", "ended_passes", "typed_secrets"}
    assert shared - by_their_owner == {"workers", "permits", "model_paces", "model_batches"}


async def test_an_unmigrated_database_is_refused_with_the_remedy(tmp_path):
    settings = own_settings(f"sqlite:///{tmp_path}/new.db")
    with pytest.raises(ConfigError, match="Run `taskloom migrate`"):
        async with open_store(settings):
            pass
    for _ in range(2):
        await migrate.migrate(settings)
    async with open_store(settings) as store:
        assert await store.db.fetch("SELECT * FROM tasks") == []


async def test_migrations_may_start_together(postgres):
    settings = own_settings(postgres.create())
    await asyncio.gather(*(asyncio.to_thread(asyncio.run, migrate.migrate(settings)) for _ in "ab"))
    async with open_store(settings) as store:
        assert await store.db.fetch("SELECT * FROM tasks") == []


async def test_an_unreachable_database_is_named_without_its_password(postgres):
    url = postgres.create().replace("postgres@", "postgres:hunter2@") + "_missing"
    with pytest.raises(Unavailable, match="does not exist") as raised:
        await migrate.migrate(own_settings(url))
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "change", ["state = 'ready'", "state = 'lost'", "state = 'complete'", "worker_id = 'w'"]
)
def test_the_schema_refuses_a_second_turn_and_impossible_rows(start, change):
    run = start(team(), worker=False)
    _, second = (run.client.submit("lead", "job", session_id="s") for _ in range(2))

    async def corrupt():
        async with run.service.store.db.transaction() as tx:
            await tx.execute(f"UPDATE tasks SET {change} WHERE id = $1", second.id)

    with pytest.raises(Exception, match=r"(?i)constraint"):
        run.call(corrupt())
