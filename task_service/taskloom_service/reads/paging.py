"""Listings, newest first, with cursors that stay cheap however deep they go."""

import base64
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.resources import Page
from taskloom_service.db.database import Queries, Row

T = TypeVar("T")

MAX_LIMIT = 500


@dataclass(frozen=True)
class PageRequest:
    limit: int = 50
    cursor: str | None = None


class Filter:
    """A `WHERE` clause within one tenant. Each `?` in a condition stands for its value."""

    def __init__(self, tenant_id: str) -> None:
        self.conditions = ["tenant_id = $1"]
        self.args: list[object] = [tenant_id]

    def where(self, condition: str, value: object = True) -> Self:
        """Add a condition, unless its value is `None`."""
        if value is not None:
            if "?" in condition:
                self.args.append(value)
            self.conditions.append(condition.replace("?", f"${len(self.args)}"))
        return self


async def page(
    db: Queries,
    select: str,
    found: Filter,
    paging: PageRequest,
    view: Callable[[Row], T],
    *,
    alternatives: Sequence[str] = ("true",),
) -> Page[T]:
    """A page of the rows that meet the filter and any one of the `alternatives`.

    Each alternative is a query of its own, so that an index gives its order.
    """
    conditions, args = list(found.conditions), list(found.args)
    if paging.cursor:
        args += _position(paging.cursor)
        conditions.append(f"(created_at, id) < (${len(args) - 1}, ${len(args)})")
    rows: list[Row] = []
    for alternative in alternatives:
        rows += await db.fetch(
            f"{select} WHERE {' AND '.join(conditions)} AND {alternative} "
            f"ORDER BY created_at DESC, id DESC LIMIT ${len(args) + 1}",
            *args,
            paging.limit + 1,
        )
    # A row that changes between two of the queries is in both.
    rows = list({row["id"]: row for row in rows}.values())
    if len(alternatives) > 1:
        rows.sort(key=lambda row: (row["created_at"], row["id"]), reverse=True)
    shown = rows[: paging.limit]
    cursor = _cursor(shown[-1]) if len(rows) > paging.limit else None
    return Page(items=[view(row) for row in shown], next_cursor=cursor)


def _cursor(row: Row) -> str:
    return base64.urlsafe_b64encode(f"{row['created_at']!r} {row['id']}".encode()).decode()


def _position(cursor: str) -> tuple[float, str]:
    try:
        at, row_id = base64.urlsafe_b64decode(cursor).decode().split(" ", 1)
        if math.isfinite(float(at)) and "\0" not in row_id:
            return float(at), row_id
    except ValueError:
        pass
    raise bad_cursor()


def bad_cursor() -> InvalidRequest:
    return InvalidRequest("The `cursor` is not valid. Pass a `next_cursor` exactly as it came.")
