"""What a group of operations writes, all at once."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Insert(NamedTuple):
    table: str
    columns: tuple[str, ...]
    if_new: bool = False


@dataclass(slots=True)
class Changes:
    updates: dict[str, dict[str, object]] = field(default_factory=dict)
    """The columns that have changed, by task."""
    inserts: dict[Insert, list[tuple[object, ...]]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.updates or self.inserts)


class Saved(NamedTuple):
    version: int
    """What `row_version()` now gives for the rows that were written."""
    now: float


@dataclass(frozen=True, slots=True)
class Assumed:
    """What must hold for changes that were worked out with no lock."""

    free_locks: list[int]
    versions: dict[str, int]
    """By task."""
    now: float
