"""Bringing a database to this release's schema."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from taskloom_contract.errors import ConfigError
from taskloom_service.db.connect import connect
from taskloom_service.db.opening import open_connection
from taskloom_service.db.placement import locate
from taskloom_service.db.pooler import statement_name
from taskloom_service.db.qualify import quoted
from taskloom_service.db.schema import check_schema
from taskloom_service.db.sqlite import sqlite_path
from taskloom_service.postgres_address import parse_postgres_url
from taskloom_service.settings import Settings, without_password

T = TypeVar("T")

_MIGRATION_LOCK = 0x7461736B6C6F6F6D


async def migrate(settings: Settings) -> None:
    """Apply all missing migrations in one transaction. Several processes may do so at once."""
    db = await connect(settings)
    try:
        return await check_schema(db)
    except ConfigError as error:
        if error.code != "unmigrated":
            raise
    finally:
        await db.close()
    try:
        await with_connection(settings, lambda c: command.upgrade(alembic_config(c), "head"))
    except (DBAPIError, CommandError) as error:
        raise ConfigError(
            f"The migration of {without_password(settings.database_url)} failed, and changed "
            f"nothing: {getattr(error, 'orig', error)}. Migrate as the role that owns "
            "Taskloom's tables. If a name is taken by a table of yours, give Taskloom a schema of "
            "its own, as the manual's page on sharing a database shows."
        ) from None


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")))
    return config


async def with_connection(settings: Settings, action: Callable[[Connection], T]) -> T:
    """Run `action` in a SQLAlchemy transaction that no other migration runs beside."""
    url = settings.database_url
    if url.startswith("sqlite"):
        file = f"sqlite:///{sqlite_path(url)}"
        engine = create_engine(file, poolclass=NullPool, connect_args={"timeout": 60})
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return action(connection)
    address = parse_postgres_url(url)
    # Behind a pooler, the usual numbered statements would meet those of other clients.
    options = {
        "async_creator_fn": lambda: open_connection(address, prepare=False),
        "prepared_statement_name_func": statement_name,
    }
    async with create_async_engine(
        "postgresql+asyncpg://",
        connect_args=options,
        poolclass=NullPool,
        isolation_level="READ COMMITTED",
    ).begin() as remote:
        await remote.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        await _enter_schema(remote, address.schema)
        return await remote.run_sync(action)


async def _enter_schema(remote: AsyncConnection, named: str | None) -> None:
    """Until the transaction ends, a name without a schema is one of Taskloom's."""
    driver = (await remote.get_raw_connection()).driver_connection
    placement = (await locate(driver, named)).checked()
    schema = quoted(placement.schema)
    # IF NOT EXISTS would need the right to create schemas even for one that exists.
    if not placement.exists:
        await remote.exec_driver_sql(f"CREATE SCHEMA {schema}")
    # Unless it is listed, pg_temp comes first, and behind a pooler it has other clients' tables.
    await remote.exec_driver_sql(f"SET LOCAL search_path = {schema}, pg_temp")
