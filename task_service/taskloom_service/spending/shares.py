"""Reserving from a tenant's cap, on any number of workers, without a commit for each call.

A worker takes a share of the cap under the tenant's lock, and hands it out to its own calls. Its
row never has less than those calls may yet book, so the ledger and the rows stay within the cap.
"""

import time
from dataclasses import dataclass, field
from functools import partial

from taskloom_contract.spending import Caps
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.db.store import Store
from taskloom_service.ids import lock_key
from taskloom_service.shared_work import SharedWork
from taskloom_service.spending.standing import standing

_PART_OF_ROOM = 4
"""Beyond what its waiting calls need, a worker takes at most what is free divided by this."""

_TAKE = """
    INSERT INTO spend_shares (tenant_id, worker_id, usd) VALUES ($1, $2, $3)
    ON CONFLICT (tenant_id, worker_id) DO UPDATE SET usd = $3"""


@dataclass
class Share:
    stored: float = 0
    in_use: float = 0
    calls: int = 0
    free: float = 0
    good_until: float = 0
    is_all: bool = False
    """The cap had no more to give."""
    wanted: list[float] = field(default_factory=list)
    changing: SharedWork = field(default_factory=SharedWork)

    def hand_out(self, usd: float) -> bool:
        if fits := usd <= self.free and time.monotonic() < self.good_until:
            self.free, self.in_use, self.calls = self.free - usd, self.in_use + usd, self.calls + 1
        return fits

    def take_back(self, usd: float, spent_usd: float) -> None:
        """Call this once what was spent is in the ledger."""
        self.calls -= 1
        self.in_use = self.in_use - usd if self.calls else 0
        self.free += usd - spent_usd


class Shares:
    def __init__(self, store: Store, lease_s: float) -> None:
        self._store = store
        self._good_s = min(lease_s / 3, 1)
        self._shares: dict[tuple[str, str], Share] = {}

    async def reserve(self, tenant_id: str, worker_id: str, caps: Caps, usd: float) -> Share | None:
        """`None` if the cap has no room."""
        if (share := self._shares.get(key := (tenant_id, worker_id))) is None:
            share = self._shares[key] = Share()
        if share.hand_out(usd):
            return share
        share.wanted.append(usd)
        renew = partial(retry_while_unavailable, partial(self._renew, key, share, caps))
        try:
            while not share.hand_out(usd):
                if share.is_all and time.monotonic() < share.good_until - 0.8 * self._good_s:
                    return None
                await share.changing.do_or_wait(renew)
            return share
        finally:
            share.wanted.remove(usd)

    async def give_back(self) -> None:
        """A chore, for what this worker's calls no longer use."""
        for key, share in list(self._shares.items()):
            await share.changing.do_or_wait(partial(self._give_back, key, share))

    async def _give_back(self, key: tuple[str, str], share: Share) -> None:
        if time.monotonic() < share.good_until or share.wanted:
            return
        if not share.calls:
            sql = "DELETE FROM spend_shares WHERE tenant_id = $1 AND worker_id = $2"
            await self._store.db.statement(sql, *key)
            share.stored = share.free = 0
            if not share.wanted:
                del self._shares[key]
        elif (kept := share.in_use) < share.stored:
            await self._store.db.statement(_TAKE, *key, kept)
            share.stored, share.free = kept, 0

    async def _renew(self, key: tuple[str, str], share: Share, caps: Caps) -> None:
        tenant_id, worker_id = key
        share.good_until = 0
        async with self._store.fleet_locks.holding(lock_key("cap", tenant_id)) as tx:
            # Before the ledger is read, so that a call that ends meanwhile counts twice, not never.
            in_use, share.free = share.in_use, 0
            room = (await standing(tx, tenant_id, caps, but_worker=worker_id)).room_usd - in_use
            needed = sum(share.wanted)
            more = max(min(room, max(needed, min(in_use + 2 * needed, room / _PART_OF_ROOM))), 0)
            share.stored = max(share.stored, in_use + more)
            await tx.execute(_TAKE, tenant_id, worker_id, float(in_use + more))
        share.stored, share.is_all = in_use + more, room < needed
        share.free += min(more, room)
        share.good_until = time.monotonic() + self._good_s
