"""Long work that any process may go on with. Its row's `next_at` says from when."""

from typing import Literal

from taskloom_service.db.database import Database, Row


async def take_due(
    db: Database, table: Literal["bulk_actions", "erasures"], lease_s: float
) -> Row | None:
    """The row that has been due the longest, which is then not due for a lease."""
    due = f"SELECT id FROM {table} WHERE next_at <= now_s() ORDER BY next_at LIMIT 1"
    if not await db.fetch(due):
        return None
    take = f"UPDATE {table} SET next_at = now_s() + $1 WHERE id = ({due} FOR UPDATE SKIP LOCKED)"
    async with db.transaction(durable=False) as tx:
        return next(iter(await tx.fetch(f"{take} RETURNING *", float(lease_s))), None)
