"""What a tenant has spent, and may spend."""

import csv
import io
from collections.abc import Iterable
from datetime import date
from typing import Annotated

from pydantic import ConfigDict, Field

from taskloom_contract.listing import LabelPairs
from taskloom_contract.resources import Page, Resource, Usage
from taskloom_contract.values import LABEL_NAME, Frozen, Key

Usd = Annotated[float, Field(ge=0, le=10**9)]
Day = Annotated[date, Field(ge=date(1971, 1, 1), le=date(2999, 12, 31))]

_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


class UsageFilter(Frozen):
    """`from` and `to` are days in UTC, and both count."""

    model_config = ConfigDict(populate_by_name=True)

    start: Day | None = Field(default=None, alias="from")
    end: Day | None = Field(default=None, alias="to")
    by: str = Field(default="day", pattern=f"^(agent|model|user_id|day|label:{LABEL_NAME})$")
    agent: Key | None = None
    model: Key | None = None
    user_id: Key | None = None
    label: LabelPairs = Field(default_factory=list)


class UsageItem(Usage):
    key: str | None
    """Null for what has no such user, label or model."""


class UsageReport(Page[UsageItem]):
    by: str
    first_day: date
    last_day: date
    total: Usage
    """Of all pages."""


class Caps(Frozen):
    """By the calendar in UTC. Null is no cap."""

    daily_usd: Usd | None = None
    monthly_usd: Usd | None = None


class Spending(Resource):
    daily_usd: float | None
    monthly_usd: float | None
    set_by_operator: bool
    """The caps replace those of the app's `Tenant`."""
    spent_today_usd: float
    spent_this_month_usd: float
    reserved_usd: float
    """For calls that are under way."""
    wanted_usd: float
    """What the smallest call that waits for room must reserve. It is 0 if none waits."""
    is_spent: bool
    """New jobs are refused."""


def as_csv(by: str, items: Iterable[UsageItem]) -> str:
    """A key that a spreadsheet would run as a formula gets an apostrophe before it."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([by, *Usage.model_fields])
    for item in items:
        key = item.key or ""
        is_risky = key.lstrip().startswith((*_STARTS_A_FORMULA, "'"))
        amounts = (round(getattr(item, name), 9) for name in Usage.model_fields)
        writer.writerow([f"'{key}" if is_risky else key, *amounts])
    return table.getvalue()
