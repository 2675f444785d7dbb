"""Waking a waiter for a signal.

The one that is woken may yet be cancelled, or take another signal. So a signal is offered again
until it is taken, or nobody waits for it.
"""

from functools import partial

from taskloom_service.db.rows import SessionKey
from taskloom_service.db.store import Prefetch, Store
from taskloom_service.lifecycle import signals

FIRST_PAUSE_S = 1.0

_TRIED = 20
_OFFER = """
    SELECT tenant_id, name, task_id, due_at, now_s() - created_at AS age_s,
           taken_by IS NULL AND expires_at > now_s() AS is_unclaimed
    FROM signal_offers JOIN signals ON id = signal_id WHERE signal_id = $1"""
_WAITERS = """
    SELECT waits.task_id, waits.session_id FROM signal_waits waits
    WHERE waits.tenant_id = $1 AND name = $2 AND {} AND EXISTS (
        SELECT 1 FROM tasks WHERE id = waits.task_id AND control IS NULL AND {})
    ORDER BY created_at LIMIT {}"""


async def offer(store: Store, signal_id: str, lease_s: float) -> None:
    db = store.db
    for signal in await db.statement(_OFFER, signal_id):
        args = signal["tenant_id"], signal["name"], signal["task_id"]
        target = "waits.task_id = $3" if signal["task_id"] else "$3 = ''"
        anyone = _WAITERS.format(target, "finish_reason IS NULL", 1)
        if not (signal["is_unclaimed"] and await db.statement(anyone, *args)):
            # Unless it has been given back meanwhile, and so offered anew.
            done = "DELETE FROM signal_offers WHERE signal_id = $1 AND due_at = $2"
            await db.statement(done, signal_id, signal["due_at"])
            return
        parked = _WAITERS.format(target, "state || '' IN ('waiting', 'paused')", _TRIED)
        for row in await db.statement(parked, *args):
            wake = partial(signals.wake_waiter, task_id=row["task_id"])
            session = SessionKey(signal["tenant_id"], row["session_id"])
            if await store.write(session, wake, Prefetch([row["task_id"]])):
                break
        if signal["age_s"] >= FIRST_PAUSE_S:
            again = "UPDATE signal_offers SET due_at = now_s() + $2 WHERE signal_id = $1"
            await db.statement(again, signal_id, min(signal["age_s"] / 2, float(lease_s)))
