"""Listings, newest first, with cursors that stay cheap however deep they go."""

import base64
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.resources import Page
from taskloom_service.db.database import Queries, Row

T = TypeVar("T")

DEFAULT_LIMIT = 50
MAX_LIMIT = 500

Position = tuple[float, str]
"""A row's `created_at` and `id`."""


@dataclass(frozen=True)
class PageRequest:
    limit: int = DEFAULT_LIMIT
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

    def bound(self, value: object) -> str:
        """A placeholder for the value."""
        self.args.append(value)
        return f"${len(self.args)}"

    def older_than(self, cursor: str | None, id_column: str = "id") -> Self:
        if cursor:
            at, row_id = map(self.bound, position_in(cursor))
            self.where(f"(created_at, {id_column}) < ({at}, {row_id})")
        return self


async def page(
    db: Queries,
    select: str,
    found: Filter,
    paging: PageRequest,
    view: Callable[[Row], T],
) -> Page[T]:
    found.older_than(paging.cursor)
    rows = await db.fetch(
        f"{select} WHERE {' AND '.join(found.conditions)} "
        f"ORDER BY created_at DESC, id DESC LIMIT {found.bound(paging.limit + 1)}",
        *found.args,
    )
    shown = rows[: paging.limit]
    last = (shown[-1]["created_at"], shown[-1]["id"]) if len(rows) > paging.limit else None
    return Page(items=[view(row) for row in shown], next_cursor=last and cursor_at(last))


def cursor_at(last: Position) -> str:
    return base64.urlsafe_b64encode(f"{last[0]!r} {last[1]}".encode()).decode()


def position_in(cursor: str) -> Position:
    try:
        at, row_id = base64.urlsafe_b64decode(cursor).decode().split(" ", 1)
        if math.isfinite(float(at)) and "\0" not in row_id:
            return float(at), row_id
    except ValueError:
        pass
    raise bad_cursor()


def bad_cursor() -> InvalidRequest:
    return InvalidRequest("The `cursor` is not valid. Pass a `next_cursor` exactly as it came.")
