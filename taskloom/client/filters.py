"""The arguments that narrow a listing, for type checkers and editors."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, TypedDict

from pydantic import BaseModel

from taskloom_contract.many import Many
from taskloom_contract.resources import Status


class Paging(TypedDict, total=False):
    limit: int | None
    cursor: str | None


class TaskFilters(TypedDict, total=False):
    status: Status | None
    agent: str | None
    session_id: str | None
    user_id: str | None
    parent_id: str | None
    root_id: str | None
    roots: bool
    """Leaves out children."""
    label: str | Many[str] | Mapping[str, str] | None
    """`NAME:VALUE`. A task must have all that are given."""
    error_code: str | None
    created_after: datetime | None
    created_before: datetime | None
    q: str | None
    """Words in the id, the query or the error."""


class UsageFilters(Paging, total=False):
    start: date | None
    end: date | None
    """Days in UTC, which both count. By default, the last 31."""
    agent: str | None
    model: str | None
    user_id: str | None
    label: str | Many[str] | Mapping[str, str] | None


def as_query(wanted: BaseModel) -> dict[str, Any]:
    return wanted.model_dump(mode="json", exclude_defaults=True, by_alias=True)
