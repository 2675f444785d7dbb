"""Finding what no event will move on: lost tasks, lost messages, and times that have come.

Every worker sweeps. Each finding is checked again under its session's lock, so they need no leader.
"""

import asyncio
from collections.abc import Awaitable
from functools import partial

from taskloom_service.db.database import Row
from taskloom_service.db.rows import SessionKey
from taskloom_service.db.states import in_state
from taskloom_service.db.store import Prefetch, Store
from taskloom_service.lifecycle import attempts, questions, timers
from taskloom_service.scheduling.signal_offers import offer

BATCH = 1000

_DUE = f"""
    SELECT * FROM (SELECT 'wake' AS kind, id, tenant_id, session_id, attempt FROM tasks
                   WHERE wake_at <= now_s() ORDER BY wake_at LIMIT {BATCH}) woken
    UNION ALL
    SELECT * FROM (SELECT 'deadline', id, tenant_id, session_id, attempt FROM tasks
                   WHERE deadline_at <= now_s() ORDER BY deadline_at LIMIT {BATCH}) late
    UNION ALL
    SELECT * FROM (SELECT 'expiry', id, tenant_id, session_id, 0 FROM questions
                   WHERE status = 'pending' AND expires_at <= now_s() LIMIT {BATCH}) expired
    UNION ALL
    SELECT * FROM (SELECT 'unclaimed', id, tenant_id, session_id, attempt FROM tasks
                   WHERE {in_state("admitted")} AND admitted_at < now_s() - $1
                   LIMIT {BATCH}) unclaimed
    UNION ALL
    SELECT * FROM (SELECT 'lost', id, tenant_id, session_id, attempt FROM tasks
                   WHERE $2 AND {in_state("running")} AND worker_id NOT IN
                       (SELECT id FROM workers WHERE alive_until > now_s())
                   LIMIT {BATCH}) lost
    UNION ALL
    SELECT * FROM (SELECT 'signal', signal_id, '', '', 0 FROM signal_offers
                   WHERE due_at <= now_s() ORDER BY due_at LIMIT {BATCH // 2}) offered"""


async def sweep(store: Store, lease_s: float, *, recover: bool) -> int:
    """Returns how many things it found. `recover` lets it take tasks from silent workers."""
    due = await store.db.fetch(_DUE, float(lease_s), recover)
    outcomes = await asyncio.gather(
        *(_act(store, row, lease_s) for row in due), return_exceptions=True
    )
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
    return len(due)


def _act(store: Store, row: Row, lease_s: float) -> Awaitable[None]:
    match row["kind"]:
        case "signal":
            return offer(store, row["id"], lease_s)
        case "wake":
            action = partial(timers.wake_on_time, task_id=row["id"])
        case "deadline":
            action = partial(timers.enforce_deadline, task_id=row["id"])
        case "expiry":
            action = partial(questions.expire, tenant_id=row["tenant_id"], question_id=row["id"])
        case "unclaimed":
            action = partial(timers.readmit, task_id=row["id"])
        case _:
            action = partial(attempts.recover, task_id=row["id"], attempt=row["attempt"])
    return store.write(
        SessionKey(row["tenant_id"], row["session_id"]), action, Prefetch([row["id"]])
    )
