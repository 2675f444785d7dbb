"""Sending a signal, and taking one back."""

import hashlib
import json
from contextlib import suppress

from taskloom_contract.errors import Conflict, Overloaded, Unavailable
from taskloom_contract.requests import NewSignal
from taskloom_contract.resources import Signal
from taskloom_service.auth.audit import Action
from taskloom_service.auth.callers import Caller
from taskloom_service.db.database import Row, as_json
from taskloom_service.ids import derived_id, new_id
from taskloom_service.reads.queries import not_found
from taskloom_service.reads.views import signal_view
from taskloom_service.scheduling import signal_offers
from taskloom_service.service import Service

_FIND = "SELECT * FROM signals WHERE id = $1 AND tenant_id = $2"
_STORE = """
    INSERT INTO signals (id, tenant_id, name, task_id, digest, payload, created_at, expires_at)
    VALUES ($1, $2, $3, $4, $5, $6, now_s(), now_s() + $7) ON CONFLICT DO NOTHING RETURNING *"""
_OFFER = "INSERT INTO signal_offers (signal_id, due_at) VALUES ($1, now_s() + $2)"


async def send(service: Service, caller: Caller, new: NewSignal) -> tuple[Signal, bool]:
    """The signal, and whether it is new."""
    db, settings, tenant_id = service.store.db, service.settings, caller.tenant_id
    once = new.id or caller.idempotency_key
    signal_id = new_id() if once is None else derived_id("signal", tenant_id, once)
    content = json.dumps([new.name, new.task_id, new.payload], sort_keys=True)
    digest = hashlib.sha256(content.encode()).hexdigest()[:32]
    try:
        await _check(service, tenant_id, new)
    except (Conflict, Overloaded):
        if not (earlier := await db.fetch(_FIND, signal_id, tenant_id)):
            raise
        return _repeated(earlier[0], digest), False
    values = signal_id, tenant_id, new.name, new.task_id or "", digest, as_json(new.payload)
    async with db.transaction() as tx:
        if not (stored := await tx.fetch(_STORE, *values, settings.keep_signals_days * 86_400.0)):
            return _repeated((await tx.fetch(_FIND, signal_id, tenant_id))[0], digest), False
        await tx.execute(_OFFER, signal_id, signal_offers.FIRST_PAUSE_S)
        await Action.plain(caller, "signal.send").store(tx, new.task_id, signal_id=signal_id)
    with suppress(Unavailable):  # It is stored, and a sweep will offer it.
        await signal_offers.offer(service.store, signal_id, settings.lease_s)
    return signal_view(stored[0]), True


async def delete(service: Service, caller: Caller, signal_id: str) -> Signal:
    tenant_id = caller.tenant_id
    async with service.store.db.transaction() as tx:
        sql = (
            "DELETE FROM signals WHERE id = $1 AND tenant_id = $2 AND taken_by IS NULL RETURNING *"
        )
        for row in await tx.fetch(sql, signal_id, tenant_id):
            await Action.plain(caller, "signal.delete").store(tx, signal_id=signal_id)
            return signal_view(row)
        for row in await tx.fetch(_FIND, signal_id, tenant_id):
            raise Conflict(
                f"Task {row['taken_by']} has taken the signal, and that cannot be undone.",
                code="signal_taken",
            )
    raise not_found("signal", signal_id)


async def _check(service: Service, tenant_id: str, new: NewSignal) -> None:
    if new.task_id is not None:
        state = (await service.reads(tenant_id).task_state(new.task_id)).state
        if state in ("complete", "cancelled"):  # A failed task may be retried.
            raise Conflict(
                f"Task {new.task_id} is {state}, so it will take no signal. Leave out `task_id` to "
                "keep the signal for any task.",
                code="task_ended",
            )
    await service.unclaimed_signals.reserve(tenant_id, service.settings.max_signals)


def _repeated(earlier: Row, digest: str) -> Signal:
    if earlier["digest"] != digest:
        raise Conflict(
            "This `id` has been used for another signal. Use a new id for a new signal.",
            code="idempotency_conflict",
        )
    return signal_view(earlier)
