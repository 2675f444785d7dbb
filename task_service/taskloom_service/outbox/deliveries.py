"""The outbox as its senders see it: a row is claimed under a lease, and each try is recorded."""

import random
from dataclasses import dataclass

from taskloom_service.db.database import Database, Queries
from taskloom_service.ids import new_id
from taskloom_service.outbox.receivers import Receiver

RETRY_AFTER_S = (2, 10, 60, 300, 1800, 2 * 3600, 5 * 3600, 8 * 3600, 10 * 3600)
LONGEST_ASKED_WAIT_S = RETRY_AFTER_S[-1]

# Hops from receiver to receiver in the index, so that one's long backlog costs the others nothing.
_RECEIVERS_WITH_DUE = """
    WITH RECURSIVE receivers (name) AS (
        SELECT min(receiver) FROM webhooks WHERE next_at IS NOT NULL
        UNION ALL
        SELECT (SELECT min(receiver) FROM webhooks WHERE next_at IS NOT NULL AND receiver > name)
        FROM receivers WHERE name IS NOT NULL)
    SELECT name FROM receivers
    WHERE (SELECT min(next_at) FROM webhooks WHERE next_at IS NOT NULL AND receiver = name)
          <= now_s()"""

_CLAIM = """
    WITH due AS MATERIALIZED (
        SELECT id FROM webhooks WHERE receiver = $1 AND next_at <= now_s()
        ORDER BY next_at LIMIT $2 FOR UPDATE SKIP LOCKED)
    UPDATE webhooks SET claim = $3, tries = tries + 1, next_at = now_s() + $4
    WHERE id IN (SELECT id FROM due)
    RETURNING id, task_id, url, body, callbacks, tries, claim"""


@dataclass(frozen=True)
class ClaimedDelivery:
    """A claimed row. `tries` counts this one."""

    id: str
    task_id: str
    receiver: Receiver
    url: str
    """Where a webhook goes."""
    body: str
    callbacks: bytes | None
    """Those of a Celery reply, encrypted."""
    tries: int
    claim: str


class Undelivered(Exception):
    """This try has failed. The message is shown to the job's tenant."""

    def __init__(self, message: str, *, final: bool = False, wait_s: float = 0) -> None:
        super().__init__(message)
        self.final = final
        self.wait_s = min(wait_s, LONGEST_ASKED_WAIT_S)
        """How long the receiver has asked to be left alone."""


async def receivers_with_due(db: Queries) -> list[Receiver]:
    return [Receiver.from_stored(row["name"]) for row in await db.fetch(_RECEIVERS_WITH_DUE)]


async def claim(
    db: Database, receiver: Receiver, at_most: int, lease_s: float
) -> list[ClaimedDelivery]:
    async with db.transaction(durable=False) as tx:
        rows = await tx.fetch(_CLAIM, receiver.stored, at_most, new_id(), float(lease_s))
    return [ClaimedDelivery(receiver=receiver, **row) for row in rows]


async def renew_claim(db: Database, delivery: ClaimedDelivery, lease_s: float) -> None:
    await _update(db, delivery, "next_at = now_s() + $3", float(lease_s))


async def record_try(db: Database, delivery: ClaimedDelivery, failure: Undelivered | None) -> None:
    """Mark it delivered, or failed for good, or due again later."""
    if failure is None:
        delivered = "status = 'delivered', last_error = NULL, callbacks = NULL"
        await _update(db, delivery, f"claim = NULL, next_at = NULL, {delivered}")
    elif failure.final or delivery.tries > len(RETRY_AFTER_S):
        failed = "status = 'failed', last_error = $3"
        await _update(db, delivery, f"claim = NULL, next_at = NULL, {failed}", str(failure))
    else:
        planned_s = RETRY_AFTER_S[delivery.tries - 1] * random.uniform(0.9, 1.1)
        wait_s = max(planned_s, failure.wait_s * random.uniform(1, 1.1))
        later = "next_at = now_s() + $3, last_error = $4"
        await _update(db, delivery, f"claim = NULL, {later}", wait_s, str(failure))


async def _update(db: Database, delivery: ClaimedDelivery, changes: str, *args: object) -> None:
    """Does nothing once another worker has taken the row over."""
    async with db.transaction(durable=False) as tx:
        sql = f"UPDATE webhooks SET {changes} WHERE id = $1 AND claim = $2"
        await tx.execute(sql, delivery.id, delivery.claim, *args)
