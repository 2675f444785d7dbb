"""Each tenant's caps: the app's, unless an operator has set others."""

import asyncio
import time
from functools import partial
from weakref import WeakValueDictionary

from pydantic_core import from_json

from taskloom_contract.errors import Overloaded
from taskloom_contract.spending import Caps, Spending
from taskloom_contract.values import known_fields
from taskloom_planner.catalog import Catalog
from taskloom_service.auth.audit import Action
from taskloom_service.db.database import Database, as_json
from taskloom_service.shared_work import SharedWork
from taskloom_service.spending.standing import standing

TRUST_S = 1
"""A process trusts what it has read for this long. A change waits as long before it returns."""

_STANDING_TRUST_S = 0.2
_MAX_KNOWN = 10_000
_SLOW_COMMIT_S = 120
_NONE = Caps()

_SET = """
    INSERT INTO spend_caps (tenant_id, caps, changed_at) VALUES ($1, $2, now_s())
    ON CONFLICT (tenant_id) DO UPDATE SET caps = $2, changed_at = now_s()"""


class TenantCaps:
    def __init__(self, db: Database, catalog: Catalog) -> None:
        self._db = db
        self._of_app = {
            name: Caps(daily_usd=tenant.daily_usd, monthly_usd=tenant.monthly_usd)
            for name, tenant in catalog.tenants.items()
        }
        self._of_operator: dict[str, Caps | None] = {}
        self._through = 0.0
        self._read_at = float("-inf")
        self._reading = SharedWork()
        self._has_room: dict[str, tuple[float, Caps]] = {}
        self._checking = WeakValueDictionary[str, SharedWork]()

    async def of(self, tenant_id: str) -> Caps | None:
        asked_at = time.monotonic()
        while asked_at - self._read_at >= TRUST_S:
            await self._reading.do_or_wait(self._read_changes)
        return self.known(tenant_id)

    @property
    def are_stale(self) -> bool:
        return time.monotonic() - self._read_at >= TRUST_S

    def known(self, tenant_id: str) -> Caps | None:
        caps = self._of_operator.get(tenant_id) or self._of_app.get(tenant_id) or self._of_app["*"]
        return None if caps.daily_usd is None and caps.monthly_usd is None else caps

    async def set(self, action: Action, caps: Caps | None) -> None:
        """`None` goes back to the app's."""
        async with self._db.transaction() as tx:
            if await action.store(tx, caps=caps and caps.model_dump()):
                await tx.execute(_SET, action.caller.tenant_id, caps and as_json(caps))
        await asyncio.sleep(TRUST_S)

    async def spending(self, tenant_id: str) -> Spending:
        now = await standing(self._db, tenant_id, await self.of(tenant_id) or _NONE)
        return Spending(
            **now.caps.model_dump(),
            set_by_operator=self._of_operator.get(tenant_id) is not None,
            spent_today_usd=now.today_usd,
            spent_this_month_usd=now.month_usd,
            reserved_usd=now.reserved_usd,
            wanted_usd=now.wanted_usd,
            is_spent=now.spent_cap is not None,
        )

    async def refuse_if_spent(self, tenant_id: str) -> None:
        if (caps := await self.of(tenant_id)) is None:
            return
        since = time.monotonic() - _STANDING_TRUST_S
        while not (
            (known := self._has_room.get(tenant_id)) and known[0] > since and known[1] == caps
        ):
            checking = self._checking.setdefault(tenant_id, SharedWork())
            await checking.do_or_wait(partial(self._check_room, tenant_id, caps))

    async def _check_room(self, tenant_id: str, caps: Caps) -> None:
        asked_at = time.monotonic()
        if len(self._has_room) >= _MAX_KNOWN:
            self._has_room.clear()
        if period := (await standing(self._db, tenant_id, caps)).spent_cap:
            raise Overloaded(
                f"The tenant has reached its {period} spending cap. Submit again in the next "
                f"{'day' if period == 'daily' else 'month'} (UTC), or have an operator raise "
                "the cap.",
                code="spend_limit",
            )
        self._has_room[tenant_id] = asked_at, caps

    async def _read_changes(self) -> None:
        began_at = time.monotonic()
        sql = """SELECT tenant_id, caps, now_s() AS now FROM (SELECT 1) one
                 LEFT JOIN spend_caps ON changed_at > $1"""
        for row in await self._db.fetch(sql, self._through):
            given = row["caps"] and known_fields(Caps)(from_json(row["caps"]))
            self._of_operator[row["tenant_id"]] = Caps.model_validate(given) if given else None
            self._through = row["now"] - _SLOW_COMMIT_S
        self._read_at = began_at
