"""Finding out whether prepared statements are safe on the way to PostgreSQL."""

import secrets

import asyncpg


async def keeps_prepared_statements(connection: asyncpg.Connection) -> bool:
    """False behind a pooler that passes their names through, as PgBouncer did before 1.21.

    Waiting for an error would not do: one process could run another's statement of the same name.
    """
    # A pooler makes up the process id that it gives its clients.
    if await _holds(connection, f"pg_backend_pid() = {connection.get_server_pid()}"):
        return True
    name = statement_name()
    async with connection.transaction():
        await connection.prepare("SELECT 1", name=name)
        if await _holds(connection, f"'{name}' IN (SELECT name FROM pg_prepared_statements)"):
            await connection.execute(f"DEALLOCATE {name}")
            return False
    return True


def statement_name() -> str:
    """One that no other client of the same pooler has."""
    return f"taskloom_{secrets.token_hex(12)}"


async def _holds(connection: asyncpg.Connection, condition: str) -> bool:
    # Without arguments, `execute` prepares nothing.
    return bool(await connection.execute(f"SELECT WHERE {condition}") == "SELECT 1")
