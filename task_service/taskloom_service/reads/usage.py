"""Reports from the usage ledger."""

from datetime import date, timedelta
from typing import Any

from taskloom_contract.errors import InvalidRequest, TooLarge
from taskloom_contract.resources import Usage
from taskloom_contract.spending import UsageFilter, UsageItem, UsageReport
from taskloom_service.db.database import Row
from taskloom_service.db.rows import DAY_S, USAGE_AMOUNTS, USAGE_KEY
from taskloom_service.reads.paging import Filter, PageRequest, cursor_at, position_in
from taskloom_service.reads.queries import Reads

DEFAULT_DAYS = 31
MAX_DAYS = 3660
MAX_KEYS = 100_000

_EPOCH = date(1970, 1, 1)
_LABEL = "coalesce(json_extract_path_text(CAST(labels AS json), {}), '')"
_SUMS = ", ".join(f"sum({name}) AS {name}" for name in USAGE_AMOUNTS)


async def report(reads: Reads, wanted: UsageFilter, paging: PageRequest | None) -> UsageReport:
    """By key, or all of it if there is no `paging`. A report by day has the oldest first."""
    first, last = await _days(reads, wanted)
    found = (
        Filter(reads.tenant_id)
        .where("day >= ?", (first - _EPOCH).days)
        .where("day <= ?", (last - _EPOCH).days)
        .where("agent = ?", wanted.agent)
        .where("model = ?", wanted.model)
        .where("user_id = ?", wanted.user_id)
    )
    for name, _, value in (label.partition(":") for label in wanted.label):
        found.where(f"{_LABEL.format(found.bound(name))} = ?", value)
    by, _, label = wanted.by.partition(":")
    key = _LABEL.format(found.bound(label)) if label else by
    columns, where = ", ".join((*USAGE_KEY, *USAGE_AMOUNTS)), " AND ".join(found.conditions)
    rows = await reads.db.fetch(
        f"""SELECT {key} AS key, {_SUMS} FROM (
                SELECT {columns} FROM usage_days WHERE {where}
                UNION ALL SELECT {columns} FROM usage_entries WHERE {where}) ledger
            GROUP BY 1 LIMIT {MAX_KEYS + 1}""",
        *found.args,
    )
    if len(rows) > MAX_KEYS:
        raise TooLarge(f"The report has over {MAX_KEYS:,} rows. Choose fewer days, or a filter.")
    keyed = sorted((_key(row["key"]), at) for at, row in enumerate(rows))
    if paging and paging.cursor:
        _, after = position_in(paging.cursor)
        keyed = [each for each in keyed if each[0] > after]
    shown = keyed[: paging.limit] if paging else keyed
    has_more = len(keyed) > len(shown)
    return UsageReport(
        by=wanted.by,
        first_day=first,
        last_day=last,
        items=[UsageItem(key=key or None, **_amounts([rows[at]])) for key, at in shown],
        total=Usage(**_amounts(list(rows))),
        next_cursor=cursor_at((0, shown[-1][0])) if has_more else None,  # A key has no time.
    )


async def _days(reads: Reads, wanted: UsageFilter) -> tuple[date, date]:
    [clock] = await reads.db.fetch("SELECT now_s() AS now")
    today = _EPOCH + timedelta(days=clock["now"] // DAY_S)
    last = wanted.end or max(today, wanted.start or today)
    first = wanted.start or last - timedelta(days=DEFAULT_DAYS - 1)
    if not 0 <= (last - first).days < MAX_DAYS:
        raise InvalidRequest(
            f"`from` must be the same day as `to`, or up to {MAX_DAYS:,} days before. Correct them."
        )
    return first, last


def _key(stored: str | int) -> str:
    return stored if isinstance(stored, str) else str(_EPOCH + timedelta(days=stored))


def _amounts(rows: list[Row]) -> dict[str, Any]:
    return {name: sum(row[name] for row in rows) for name in USAGE_AMOUNTS}
