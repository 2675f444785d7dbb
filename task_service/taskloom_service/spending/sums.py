"""Moving the ledger's entries into its sums, and taking a user out of both."""

import time
from collections import defaultdict

from pydantic_core import from_json

from taskloom_service.db.database import Database, Transaction, as_json
from taskloom_service.db.rows import USAGE_AMOUNTS, USAGE_KEY
from taskloom_service.db.store import Store
from taskloom_service.ids import derived_id, lock_key, new_id

_BATCH = 2000
_EVERY_S = 5
_TURN = lock_key("usage")

_COLUMNS = ("id", *USAGE_KEY, *USAGE_AMOUNTS)
_TAKE = f"""
    DELETE FROM usage_entries WHERE (tenant_id, id) IN (
        SELECT tenant_id, id FROM usage_entries LIMIT {_BATCH})
    RETURNING {", ".join(_COLUMNS[1:])}"""
_ADD_USAGE = f"""
    INSERT INTO usage_days ({", ".join(_COLUMNS)})
    VALUES ({", ".join(f"${n}" for n in range(1, len(_COLUMNS) + 1))})
    ON CONFLICT (tenant_id, day, id) DO UPDATE
    SET {", ".join(f"{name} = usage_days.{name} + excluded.{name}" for name in USAGE_AMOUNTS)}"""
_ADD_SPEND = """
    INSERT INTO spend_days (tenant_id, day, cost_usd) VALUES ($1, $2, $3)
    ON CONFLICT (tenant_id, day) DO UPDATE SET cost_usd = spend_days.cost_usd + $3"""


class Summing:
    """A chore. Readers add the entries to the sums, so it changes no figure."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._next_at = time.monotonic() + _EVERY_S

    async def __call__(self) -> None:
        if time.monotonic() >= self._next_at:
            self._next_at = time.monotonic() + _EVERY_S
            await sum_entries(self._db)


async def sum_entries(db: Database) -> None:
    has_more = bool(await db.fetch("SELECT 1 FROM usage_entries LIMIT 1"))
    while has_more:
        async with db.transaction(durable=False, brief=True) as tx:
            has_more = bool((await tx.lock([_TURN]))[1]) and await _sum_some(tx) == _BATCH


async def _sum_some(tx: Transaction) -> int:
    entries, size = await tx.fetch(_TAKE), len(USAGE_KEY)
    groups, spent = defaultdict(list), defaultdict[tuple[str, int], float](float)
    for entry in entries:
        values = tuple(entry.values())
        groups[values[:size]].append(values[size:])
        spent[entry["tenant_id"], entry["day"]] += entry["cost_usd"]
    sums = [
        (derived_id(*map(str, key)), *key, *map(sum, zip(*amounts, strict=True)))
        for key, amounts in groups.items()
    ]
    await tx.execute_many(_ADD_USAGE, sums)
    await tx.execute_many(_ADD_SPEND, [(*key, usd) for key, usd in spent.items()])
    return len(entries)


async def forget_user(store: Store, tenant_id: str, user_id: str) -> None:
    """The amounts stay. A row's id is derived from the user, so that goes too."""
    for table in ("usage_entries", "usage_days"):
        theirs = f"SELECT id, day, labels FROM {table} WHERE tenant_id = $1 AND user_id = $2"
        clear = f"""UPDATE {table} SET user_id = '', id = $4, labels = $5
                    WHERE tenant_id = $1 AND day = $2 AND id = $3"""
        while True:
            async with store.fleet_locks.holding(_TURN) as tx:
                rows = await tx.fetch(f"{theirs} LIMIT {_BATCH}", tenant_id, user_id)
                changes = [
                    (tenant_id, row["day"], row["id"], new_id(), _without(row["labels"], user_id))
                    for row in rows
                ]
                await tx.execute_many(clear, changes)
            if len(rows) < _BATCH:
                break


def _without(labels: str, user_id: str) -> str:
    return as_json({name: value for name, value in from_json(labels).items() if value != user_id})
