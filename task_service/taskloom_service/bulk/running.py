"""Carrying out bulk actions, a batch at a time. Any worker goes on where another has stopped.

Each task's audit entry has an id of its own, so a batch that runs twice changes no task twice.
"""

import asyncio
from collections import Counter

from pydantic import TypeAdapter
from pydantic_core import from_json

from taskloom_contract.errors import TaskloomError, Unavailable
from taskloom_service.auth.callers import Caller
from taskloom_service.bulk.orders import BATCH
from taskloom_service.commands.tasks import Commands
from taskloom_service.db.database import Row, as_json
from taskloom_service.db.leases import take_due
from taskloom_service.service import Service

_MOVE_ON = """
    UPDATE bulk_actions SET next_batch = $2 + 1, changed = changed + $3, skipped = $4,
        next_at = CASE WHEN next_at IS NOT NULL AND $5 THEN now_s() END
    WHERE id = $1 AND next_batch = $2"""
_OF_BATCH = "FROM bulk_batches WHERE bulk_id = $1 AND number = $2"


async def carry_on(service: Service) -> None:
    """A chore. The actions take turns, so a large one holds up no other."""
    while bulk := await take_due(service.store.db, "bulk_actions", service.settings.lease_s):
        await run_batch(service, bulk)


async def run_batch(service: Service, bulk: Row) -> None:
    db, number = service.store.db, bulk["next_batch"]
    commands = Commands(service, TypeAdapter(Caller).validate_json(bulk["caller"]))

    async def outcome(task_id: str) -> str:
        try:
            has_changed = await commands.in_bulk(bulk["action"], task_id, bulk["id"])
        except Unavailable:
            raise
        except TaskloomError as refusal:
            return refusal.code
        return "changed" if has_changed else "unchanged"

    for batch in await db.fetch(f"SELECT task_ids {_OF_BATCH}", bulk["id"], number):
        outcomes = Counter(await asyncio.gather(*map(outcome, from_json(batch["task_ids"]))))
        changed = outcomes.pop("changed", 0)
        skipped = as_json(outcomes + Counter(from_json(bulk["skipped"])))
        has_more = (number + 1) * BATCH < bulk["matched"]
        async with db.transaction(durable=False) as tx:
            await tx.execute(_MOVE_ON, bulk["id"], number, changed, skipped, has_more)
            await tx.execute(f"DELETE {_OF_BATCH}", bulk["id"], number)
