"""Ending the transactions of processes that froze or were cut off in the middle of a statement.

PostgreSQL ends a transaction that is idle for too long. But between a statement's preparation and
its run, or while a result goes unread, it is not idle, and would keep its locks for hours. So each
of our transactions bears a mark that says how long it may wait, and the workers enforce that.
"""

from contextlib import suppress

from taskloom_contract.errors import ConfigError
from taskloom_service.db.database import Database

_OURS = int.from_bytes(b"loom")

_END = f"""
    SELECT pg_terminate_backend(pid) FROM pg_catalog.pg_stat_activity a
    WHERE state = 'active' AND wait_event_type = 'Client' AND usename = current_user
      AND datname = current_database() AND state_change < statement_timestamp() - (
        SELECT max(objid::bigint) * interval '1 ms' FROM pg_catalog.pg_locks l
        WHERE l.pid = a.pid AND locktype = 'advisory' AND classid = {_OURS} AND objsubid = 2)"""


def mark(patience_ms: int) -> str:
    """A statement. Its lock is shared, so it holds up nobody, and other sessions can see it."""
    return f"SELECT pg_advisory_xact_lock_shared({_OURS}, {patience_ms});"


async def end_abandoned_transactions(db: Database) -> None:
    if db.dialect == "postgresql":
        with suppress(ConfigError):  # This role may not end even its own sessions.
            await db.statement(_END)
