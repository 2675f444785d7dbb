"""Booking usage in the ledger, in the commit that charges it to its task."""

from functools import partial

from taskloom_contract.resources import Usage
from taskloom_service.db.database import as_json
from taskloom_service.db.rows import DAY_S, USAGE_KEY, TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.ids import new_id

_Sums = dict[tuple[object, ...], dict[str, float]]


def book(unit: Unit, task: TaskRow, usage: Usage, model: str) -> None:
    """A group of changes writes one entry for all that it books under one key."""
    if (sums := unit.memo.get(__name__)) is None:
        sums = unit.memo[__name__] = {}
        unit.at_the_end(__name__, partial(_write, unit))
    labels = as_json(given) if (given := task.spec.labels) else "{}"
    key = task.tenant_id, int(unit.now // DAY_S), task.user_id or "", task.agent, model, labels
    if (total := sums.get(key)) is None:
        sums[key] = dict(vars(usage))
        return
    for name, amount in vars(usage).items():
        if amount:
            total[name] += amount


async def _write(unit: Unit) -> None:
    sums: _Sums = unit.memo.pop(__name__)
    for key, amounts in sums.items():
        unit.insert_row(
            "usage_entries", dict(zip(USAGE_KEY, key, strict=True), id=new_id()) | amounts
        )
