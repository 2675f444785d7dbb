"""The bound on each tenant's pending tasks."""

import time
from collections import OrderedDict
from dataclasses import dataclass

from taskloom_contract.errors import Overloaded
from taskloom_service.db.database import Queries
from taskloom_service.db.states import PENDING, in_state

_MAX_TENANTS = 20_000
_COUNT = f"SELECT count(*) AS tasks FROM tasks WHERE {in_state(*PENDING)} AND tenant_id = $1"


@dataclass
class _Estimate:
    tasks: int = 0
    counted_at: float = float("-inf")
    took_s: float = 0.0


class BacklogLimit:
    """Counts now and then, and adds what this process has accepted since.

    Several API processes can so overshoot by what the others accept between two counts.
    """

    def __init__(self, db: Queries) -> None:
        self._db = db
        self._estimates: OrderedDict[str, _Estimate] = OrderedDict()

    async def reserve(self, tenant_id: str, limit: int) -> None:
        estimate = self._estimates.setdefault(tenant_id, _Estimate())
        self._estimates.move_to_end(tenant_id)
        if len(self._estimates) > _MAX_TENANTS:
            self._estimates.popitem(last=False)
        if estimate.tasks >= limit:
            trust_s = 0.0 if estimate.took_s < 0.05 and limit <= 1000 else 20 * estimate.took_s
        else:
            trust_s = max(1.0 if 2 * estimate.tasks >= limit else 10.0, 200 * estimate.took_s)
        if (started := time.monotonic()) - estimate.counted_at >= trust_s:
            estimate.counted_at, before = started, estimate.tasks
            [row] = await self._db.fetch(_COUNT, tenant_id)
            estimate.tasks = row["tasks"] + max(estimate.tasks - before, 0)
            estimate.took_s = time.monotonic() - started
        if estimate.tasks >= limit:
            raise Overloaded(
                f"The backlog is at its limit of {limit:,} pending tasks. Submit again later, "
                "add workers, or raise `max_backlog`.",
                code="backlog_full",
            )
        estimate.tasks += 1
