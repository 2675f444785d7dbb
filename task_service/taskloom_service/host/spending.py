"""One attempt's reservations, from its task's budgets and its tenant's cap.

A task that shares its budget with no other, and makes one call at a time, needs no commit for that.
Its reservation is stored only if something else is written meanwhile, such as a spawn.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from taskloom_contract.spending import Caps
from taskloom_planner.journal.halts import ForCap, Halted
from taskloom_planner.journal.host import Allowance
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.spending import Amount, Grant, Need
from taskloom_planner.turns.budgets import grant
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.host.fence import FencedWrite
from taskloom_service.lifecycle import budgets, transitions
from taskloom_service.lifecycle.attempts import Claim
from taskloom_service.service import Service
from taskloom_service.spending.shares import Share

_numbers = count()


@dataclass(eq=False, slots=True)
class Hold:
    """What one call has reserved."""

    id: str = field(default_factory=lambda: str(next(_numbers)))
    unstored: Amount | None = None
    share: Share | None = None
    cap_usd: float = 0
    spent_usd: float | None = None
    """If that is not known, all of `cap_usd` counts as spent."""


@dataclass
class Holds:
    open: dict[StepKey, Hold] = field(default_factory=dict)
    ended: list[Hold] = field(default_factory=list)
    """The next write releases these, as it books what they have cost."""
    writes: int = 0
    """How many of the attempt's writes are under way."""
    caps: Caps | None = None

    def end(self, step: StepKey, spent_usd: float | None) -> None:
        if hold := self.open.pop(step, None):
            hold.spent_usd = spent_usd
            self.ended.append(hold)

    async def store(self, unit: Unit, task: TaskRow, ended: list[Hold]) -> None:
        if ended and task.reserved:
            await transitions.release_holds(unit, task, {hold.id for hold in ended})
        for hold in list(self.open.values()):
            if hold.unstored:
                await budgets.hold(unit, task, hold.id, hold.unstored)

    def released(self, ended: list[Hold]) -> None:
        for hold in ended:
            if hold in self.ended:
                self.ended.remove(hold)
                if hold.share:
                    spent = hold.cap_usd if hold.spent_usd is None else hold.spent_usd
                    hold.share.take_back(hold.cap_usd, spent)

    def close(self) -> None:
        for step in list(self.open):
            self.end(step, None)
        self.released(list(self.ended))


@dataclass(slots=True)
class HostedSpending:
    service: Service
    claim: Claim
    holds: Holds
    allowance: Callable[[], Allowance]
    write: FencedWrite

    @property
    def is_capped(self) -> bool:
        return self.holds.caps is not None

    async def is_limited(self) -> bool:
        caps, tenant_id = self.service.caps, self.claim.job.tenant_id
        if caps.are_stale:
            await retry_while_unavailable(partial(caps.of, tenant_id))
        self.holds.caps = caps.known(tenant_id)
        return self.is_capped or self.allowance().has_budget

    async def reserve(self, step: StepKey, need: Need) -> Grant:
        holds, allowance = self.holds, self.allowance()
        holds.end(step, None)
        is_alone = not (self.claim.payers or allowance.has_children or holds.open or holds.writes)
        is_binding = allowance.has_budget and (need.least_output is not None or need.is_queued)
        hold = holds.open[step] = Hold()
        try:
            if holds.ended or (is_binding and not is_alone):
                granted = await self._commit(hold, need, is_binding=is_binding)
            else:
                granted = grant(need, allowance)
                hold.unstored = granted.reserved if is_binding else None
            if holds.caps and granted.most_usd:
                await self._from_cap(hold, holds.caps, granted.most_usd)
        except BaseException:
            holds.end(step, 0)
            raise
        return granted

    def give_up(self, step: StepKey, spent_usd: float | None) -> None:
        self.holds.end(step, spent_usd)

    async def _commit(self, hold: Hold, need: Need, *, is_binding: bool) -> Grant:
        async def reserve(unit: Unit, task: TaskRow) -> Grant:
            await budgets.drop_holds(unit, task, [hold.id])  # If this very write has been repeated.
            granted = grant(need, await budgets.allowance(unit, task))
            if is_binding:
                await budgets.hold(unit, task, hold.id, granted.reserved)
            return granted

        return await self.write(reserve)

    async def _from_cap(self, hold: Hold, caps: Caps, usd: float) -> None:
        tenant_id, worker_id = self.claim.job.tenant_id, self.claim.worker_id
        hold.share = await self.service.shares.reserve(tenant_id, worker_id, caps, usd)
        hold.cap_usd = usd
        if hold.share is None:
            raise Halted(ForCap(usd))
