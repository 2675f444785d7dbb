"""Which PostgreSQL schema holds Taskloom's tables, or is to hold them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import asyncpg

from taskloom_contract.errors import ConfigError
from taskloom_service.db.database import VERSION_TABLE
from taskloom_service.db.qualify import quoted
from taskloom_service.postgres_address import MAX_NAME_BYTES, SCHEMA_OPTION

DEFAULT_SCHEMA = "taskloom"

_PATH = "SELECT unnest(current_schemas(false)) AS name"
_SESSION = """
    SELECT current_user AS role, has_database_privilege(current_database(), 'CREATE') AS may_create,
           (SELECT source = 'client' FROM pg_catalog.pg_settings WHERE name = 'search_path')
           AS path_is_from_url"""
_SCHEMAS = f"""
    SELECT nspname AS name,
           EXISTS (SELECT FROM pg_catalog.pg_class
                   WHERE relnamespace = n.oid AND relname = '{VERSION_TABLE}') AS installed,
           NOT EXISTS (SELECT FROM pg_catalog.pg_class WHERE relnamespace = n.oid) AS empty,
           has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE') AS writable
    FROM pg_catalog.pg_namespace n
    WHERE nspname IN ($1, current_schema()) OR nspname LIKE '{DEFAULT_SCHEMA}%'
       OR oid IN (SELECT relnamespace FROM pg_catalog.pg_class WHERE relname = '{VERSION_TABLE}')"""
_DENIED = """
    SELECT relname AS name FROM pg_catalog.pg_class c
    JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
    WHERE nspname = $1 AND relname = ANY($2) AND NOT (
        has_table_privilege(c.oid, 'SELECT') AND has_table_privilege(c.oid, 'INSERT')
        AND has_table_privilege(c.oid, 'UPDATE') AND has_table_privilege(c.oid, 'DELETE'))
    ORDER BY 1"""


@dataclass(frozen=True)
class Placement:
    schema: str = DEFAULT_SCHEMA
    exists: bool = False
    installed: bool = False
    """The schema has Taskloom's tables."""
    obstacle: str | None = None
    """Why they cannot be made there, and what to do about it."""

    def checked(self) -> Self:
        if self.obstacle:
            raise ConfigError(self.obstacle, code="unmigrated")
        return self


@dataclass(frozen=True)
class _Schema:
    name: str
    installed: bool
    empty: bool
    writable: bool


@dataclass(frozen=True)
class _Session:
    role: str
    may_create: bool
    path_is_from_url: bool


async def locate(connection: asyncpg.Connection, named: str | None) -> Placement:
    """Call this in a transaction. It changes the search path until that ends."""
    path = [row["name"] for row in await connection.fetch(_PATH)]
    # Behind a pooler, another client may have left its own path on this server connection.
    await connection.execute("SET LOCAL search_path TO DEFAULT")
    default_path = [row["name"] for row in await connection.fetch(_PATH)]
    session = _Session(**await connection.fetchrow(_SESSION))
    rows = await connection.fetch(_SCHEMAS, named or DEFAULT_SCHEMA)
    schemas = {row["name"]: _Schema(**row) for row in rows}
    if named:
        return _place_in(named, schemas, session)
    installed = sorted(name for name, schema in schemas.items() if schema.installed)
    # The first release put its tables where the search path led, and they stay there.
    found = next((name for name in default_path if name in installed), None)
    if found == "public" and DEFAULT_SCHEMA in installed and not session.path_is_from_url:
        return _undecided(installed)
    if found:
        return _place_in(found, schemas, session)
    # A pooler can set the path for its clients, and that looks like one that was left behind.
    if found := next((name for name in path if name in installed), None):
        return _place_in(found, schemas, session) if installed == [found] else _undecided(installed)
    return _place_off_path(schemas, session, default_path)


async def check_grants(connection: asyncpg.Connection, schema: str, tables: Sequence[str]) -> None:
    """A migration may have added a table since the role was given its rights."""
    if rows := await connection.fetch(_DENIED, schema, tables):
        raise lacking_grants(schema, f"it may not use {', '.join(row['name'] for row in rows)}")


def lacking_grants(schema: str, refusal: object) -> ConfigError:
    name = quoted(schema)
    return ConfigError(
        f"The database refuses this role: {refusal}. It needs CONNECT on the database, and: "
        f"GRANT USAGE ON SCHEMA {name} TO ...; "
        f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {name} TO ...;"
    )


def _place_off_path(
    schemas: dict[str, _Schema], session: _Session, path: Sequence[str]
) -> Placement:
    first = schemas.get(path[0]) if path and path[0] != "public" else None
    spare = first.name if first and first.empty and first.writable else None
    # URLs that differ only in their `search_path` have always been separate installations.
    if first and session.path_is_from_url:
        own = f"{DEFAULT_SCHEMA}_{first.name}".encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        return _place_in(spare or own, schemas, session)
    default = _place_in(DEFAULT_SCHEMA, schemas, session)
    if default.installed:
        return default
    if elsewhere := sorted(name for name, schema in schemas.items() if schema.installed):
        return Placement(
            obstacle=f"This database has Taskloom's tables in {', '.join(map(quoted, elsewhere))}, "
            f"which is not on this role's search path. Add `?{SCHEMA_OPTION}={elsewhere[0]}` to "
            "TASKLOOM_DATABASE_URL to use them, or name a new schema for a second installation."
        )
    return _place_in(spare, schemas, session) if spare and default.obstacle else default


def _undecided(installed: Sequence[str]) -> Placement:
    return Placement(
        obstacle=f"This database has Taskloom's tables in {' and '.join(map(quoted, installed))}. "
        f"Say which are meant, with `?{SCHEMA_OPTION}=NAME` in TASKLOOM_DATABASE_URL."
    )


def _place_in(name: str, schemas: dict[str, _Schema], session: _Session) -> Placement:
    schema, role = schemas.get(name), quoted(session.role)
    if schema and (schema.installed or schema.writable):
        return Placement(name, exists=True, installed=schema.installed)
    if not schema and session.may_create:
        return Placement(name)
    remedy = (
        f"GRANT USAGE, CREATE ON SCHEMA {quoted(name)} TO {role}"
        if schema
        else f"CREATE SCHEMA {quoted(name)} AUTHORIZATION {role}"
    )
    return Placement(
        name,
        obstacle=f"The database has no Taskloom tables, and the role {role} may not create them. "
        f"Have an administrator run `{remedy}`, or name another schema with "
        f"`?{SCHEMA_OPTION}=NAME` in TASKLOOM_DATABASE_URL. Then run `taskloom migrate`.",
    )
