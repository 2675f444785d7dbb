"""Choosing tasks, for a list or for a bulk action."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from taskloom_contract.resources import Resource, Status
from taskloom_contract.values import MAX_LABELS, Frozen, Key, LabelPair

BulkVerb = Literal["retry", "cancel", "pause", "resume"]


def _in_utc(moment: datetime) -> datetime:
    if not 1970 < moment.year < 3000:
        raise ValueError("give a time between the years 1971 and 2999")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _listed(given: object) -> object:
    if isinstance(given, Mapping):
        return [f"{name}:{value}" for name, value in given.items()]
    return [given] if isinstance(given, str) else given


Instant = Annotated[datetime, AfterValidator(_in_utc)]
"""In UTC, unless it names a zone."""
LabelPairs = Annotated[list[LabelPair], Field(max_length=MAX_LABELS), BeforeValidator(_listed)]


class TaskFilter(Frozen):
    """A task must meet all that is given."""

    status: Status | None = None
    agent: Key | None = None
    session_id: Key | None = None
    user_id: Key | None = None
    parent_id: Key | None = None
    root_id: Key | None = None
    roots: bool = False
    label: LabelPairs = Field(default_factory=list)
    error_code: Key | None = None
    created_after: Instant | None = None
    created_before: Instant | None = None
    q: Key | None = None
    """Words in the id, the first 300 characters of the query, or the error."""


class NewBulkAction(Frozen):
    action: BulkVerb
    filter: TaskFilter
    dry_run: bool = False

    @model_validator(mode="after")
    def _is_narrowed(self) -> Self:
        given = self.filter.model_dump(exclude_defaults=True)
        if not given or (given.keys() == {"q"} and not given["q"].split()):
            raise ValueError("`filter` is empty, and would match every task; narrow it")
        return self


class BulkAction(Resource):
    id: str
    """A dry run is not stored, so its id leads nowhere."""
    action: BulkVerb
    matched: int
    changed: int = 0
    skipped: int = 0
    """Tasks that the action did not fit when their turn came."""
    skipped_because: dict[str, int] = Field(default_factory=dict)
    """By error code, or `unchanged`."""
    status: Literal["dry_run", "running", "done", "stopped"]
    actor: str
    created_at: datetime

    def __str__(self) -> str:
        reasons = ", ".join(f"{count:,} {code}" for code, count in self.skipped_because.items())
        skipped = f", {self.skipped:,} skipped ({reasons})" if self.skipped else ""
        return f"{self.changed:,} of {self.matched:,} changed{skipped}"
