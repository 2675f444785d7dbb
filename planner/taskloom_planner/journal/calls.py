"""The two sides that a replay has to pair: the planner's calls, and the recorded steps."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from taskloom_planner.journal.branches import Branch
from taskloom_planner.journal.entries import Entries
from taskloom_planner.journal.halts import Halted, diverged
from taskloom_planner.journal.keys import StepKey, StepKind
from taskloom_planner.journal.records import Record, StepPlaced


class Wanted(NamedTuple):
    """What a planner asks for in one call."""

    kind: StepKind
    identity: str = ""
    """Must be the same in every replay."""
    inputs: Callable[[], bytes] | None = None
    """What else tells this call from others. A release may change it, as it may a prompt."""
    resembles: Callable[[Record], bool] | None = None
    """Whether a record shows these inputs. Only steps that were stored with no place need it."""

    @property
    def is_opaque(self) -> bool:
        """Two such calls may do different work although they look the same."""
        return self.kind == "step"


INPUTLESS: frozenset[str] = frozenset({"progress", "inbox"})
"""Kinds of step that only their place tells apart."""


class Place(NamedTuple):
    kind: str
    branch: str
    name: str | None
    number: int


@dataclass(eq=False)
class StepCall:
    """A call as this attempt has met it."""

    wanted: Wanted
    branch: Branch
    place: Place
    arrival: int
    """How many calls of its kind came before, from any branch."""
    reads: int

    @cached_property
    def inputs(self) -> str:
        given = self.wanted.inputs
        return hashlib.sha256(given()).hexdigest()[:16] if given else ""


@dataclass(eq=False)
class RecordedStep:
    """A step that an earlier attempt has at least begun."""

    key: StepKey
    identity: str
    record: Record | None = None
    """`None` if it has not finished."""
    seq: int = 0
    placed: StepPlaced | None = None
    only_placed: bool = True
    """Nothing but its place has been committed."""
    reads: int = 0


def recorded_steps(entries: Entries) -> list[RecordedStep]:
    """In the order in which they began. Raises `Halted` if two calls have shared a key."""
    steps: dict[StepKey, RecordedStep] = {}
    for seq, (key, identity, reads), record in sorted(entries.values(), key=lambda e: e.seq):
        if key.number is None:
            continue
        step = steps.setdefault(key.step, RecordedStep(key.step, identity))
        # So an approval, which is stored with the identity that it was asked for, serves no other.
        if step.identity != identity:
            raise Halted(diverged(f"{key.step} is both {step.identity!r} and {identity!r}"))
        step.reads = max(step.reads, reads)
        if isinstance(record, StepPlaced):
            step.placed = record
            continue
        step.only_placed = False
        if key.is_step:
            step.record, step.seq = record, seq
    return list(steps.values())
