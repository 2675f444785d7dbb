"""How much a tenant has spent and reserved, as of one moment."""

from dataclasses import dataclass
from datetime import UTC, datetime
from math import inf

from taskloom_contract.spending import Caps
from taskloom_service.db.database import Queries
from taskloom_service.db.rows import DAY_S
from taskloom_service.db.states import in_state

SHARE_COUNTS = f"""(
    EXISTS (SELECT 1 FROM workers WHERE id = spend_shares.worker_id AND alive_until > now_s())
    OR EXISTS (SELECT 1 FROM tasks WHERE {in_state("running")}
               AND tasks.tenant_id = spend_shares.tenant_id
               AND tasks.worker_id = spend_shares.worker_id))"""
"""Whether a share counts. A silent worker can book a call until its tasks are taken from it."""

# One statement, so that nothing is missed on its way from a reservation to the entries to the sums.
_STANDING = f"""
    SELECT 'spent' AS kind, day, cost_usd AS amount FROM spend_days
    WHERE tenant_id = $1 AND day > CAST(now_s() / {DAY_S} AS integer) - 33
    UNION ALL SELECT 'spent', day, sum(cost_usd) FROM usage_entries WHERE tenant_id = $1
    GROUP BY day
    UNION ALL SELECT 'reserved', 0, sum(usd) FROM spend_shares
    WHERE tenant_id = $1 AND worker_id <> $2 AND {SHARE_COUNTS}
    UNION ALL SELECT 'reserved', 0, sum(reserved_usd) FROM queued_model_calls
    WHERE tenant_id = $1 AND state <> 'returned'
    UNION ALL SELECT 'wanted', 0, (
        SELECT usd FROM spend_waits WHERE tenant_id = $1
        AND (SELECT state FROM tasks WHERE id = task_id) = 'waiting' ORDER BY usd LIMIT 1)
    UNION ALL SELECT 'now', 0, now_s()"""


@dataclass(frozen=True)
class Standing:
    caps: Caps
    today_usd: float
    month_usd: float
    reserved_usd: float
    wanted_usd: float
    """By the smallest call that waits."""

    @property
    def _periods(self) -> list[tuple[str, float, float]]:
        both = (
            ("daily", self.caps.daily_usd, self.today_usd),
            ("monthly", self.caps.monthly_usd, self.month_usd),
        )
        return [(name, cap, spent) for name, cap, spent in both if cap is not None]

    @property
    def left_usd(self) -> float:
        return min((cap - spent for _, cap, spent in self._periods), default=inf)

    @property
    def room_usd(self) -> float:
        return self.left_usd - self.reserved_usd

    @property
    def spent_cap(self) -> str | None:
        """Calls stop short of a cap, so it counts as spent once none of those that wait can fit.

        That holds only past its half, and not for a call that could never fit, or one huge call
        could shut its tenant out.
        """
        for name, cap, spent in reversed(self._periods):
            if spent >= cap or (2 * spent >= cap and cap - spent < self.wanted_usd <= cap):
                return name
        return None


async def standing(db: Queries, tenant_id: str, caps: Caps, *, but_worker: str = "") -> Standing:
    rows = [row for row in await db.fetch(_STANDING, tenant_id, but_worker) if row["amount"]]

    def total(kind: str, since: int = 0) -> float:
        return float(
            sum(row["amount"] for row in rows if row["kind"] == kind and row["day"] >= since)
        )

    today = int(total("now") // DAY_S)
    first = today - datetime.fromtimestamp(total("now"), UTC).day + 1
    return Standing(
        caps, total("spent", today), total("spent", first), total("reserved"), total("wanted")
    )
