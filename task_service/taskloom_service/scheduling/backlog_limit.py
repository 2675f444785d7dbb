"""The bounds on each tenant's pending tasks and unclaimed signals."""

import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import NamedTuple

from taskloom_contract.errors import Overloaded
from taskloom_service.db.database import Queries
from taskloom_service.db.states import PENDING, in_state

_MAX_TENANTS = 20_000


class Counted(NamedTuple):
    rows: str
    refusal: str
    code: str


TASKS = Counted(
    f"tasks WHERE {in_state(*PENDING)}",
    "The backlog is at its limit of {:,} pending tasks. Submit again later, add workers, or raise "
    "`max_backlog`.",
    "backlog_full",
)
SIGNALS = Counted(
    "signals WHERE taken_by IS NULL AND expires_at > now_s()",
    "The tenant has {:,} unclaimed signals, which is the limit. Delete those that nothing will "
    "wait for, or raise TASKLOOM_MAX_SIGNALS.",
    "too_many_signals",
)


@dataclass
class _Estimate:
    rows: int = 0
    counted_at: float = float("-inf")
    took_s: float = 0.0


class BacklogLimit:
    """Counts now and then, and adds what this process has accepted since.

    Several API processes can so overshoot by what the others accept between two counts.
    """

    def __init__(self, db: Queries, counted: Counted = TASKS) -> None:
        self._db = db
        self._counted = counted
        self._count = f"SELECT count(*) AS n FROM {counted.rows} AND tenant_id = $1"
        self._estimates: OrderedDict[str, _Estimate] = OrderedDict()

    async def reserve(self, tenant_id: str, limit: int) -> None:
        estimate = self._estimates.setdefault(tenant_id, _Estimate())
        self._estimates.move_to_end(tenant_id)
        if len(self._estimates) > _MAX_TENANTS:
            self._estimates.popitem(last=False)
        # A slow count is repeated less often, and one that is near the limit more often.
        if estimate.rows >= limit:
            trust_s = 0.0 if estimate.took_s < 0.05 and limit <= 1000 else 20 * estimate.took_s
        else:
            trust_s = max(1.0 if 2 * estimate.rows >= limit else 10.0, 200 * estimate.took_s)
        if (started := time.monotonic()) - estimate.counted_at >= trust_s:
            estimate.counted_at, before = started, estimate.rows
            [row] = await self._db.fetch(self._count, tenant_id)
            estimate.rows = row["n"] + max(estimate.rows - before, 0)
            estimate.took_s = time.monotonic() - started
        if estimate.rows >= limit:
            raise Overloaded(self._counted.refusal.format(limit), code=self._counted.code)
        estimate.rows += 1
