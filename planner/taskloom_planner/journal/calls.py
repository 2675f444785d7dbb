"""The two sides that a replay has to pair: the planner's calls, and the recorded steps."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from taskloom_planner.journal.branches import Branch
from taskloom_planner.journal.entries import Entries, Entry
from taskloom_planner.journal.halts import Halted, diverged
from taskloom_planner.journal.keys import StepKey, StepKind
from taskloom_planner.journal.records import Record, StepPlaced


class Given(NamedTuple):
    data: str
    """A digest of the values that only the code decides."""
    digests: tuple[str, ...]
    objects: tuple[object, ...]
    """Each may be the very thing that the call is about, or a client or a list that changes."""


class Wanted(NamedTuple):
    """What a planner asks for in one call."""

    kind: StepKind
    identity: str = ""
    """Must be the same in every replay."""
    inputs: Callable[[], bytes] | None = None
    """What else tells this call from others. A release may change it, as it may a prompt."""
    resembles: Callable[[Record], bool | None] | None = None
    """Whether a record shows these inputs, or `None` if it shows none. For steps with no place."""
    captured: Callable[[], Sequence[object]] | None = None
    """The values that a step's function carries."""
    given: Given | None = None
    """A workflow's call has this in place of `inputs`."""
    is_wait: bool = False
    """Its work only asks whether something has come, so it may be done again and again."""
    undo: Callable[[Entry], Awaitable[None]] | None = None
    """For a result that the call does not get, because it is cancelled."""

    @property
    def is_opaque(self) -> bool:
        """Two such calls may do different work although they look the same."""
        return self.captured is not None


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
    """How many unnamed calls of its kind came before, from any branch."""
    reads: int
    inputs: str = ""
    objects: tuple[str, ...] = ()
    """These digests are only made where the step needs a place."""


@dataclass(eq=False)
class RecordedStep:
    """A step that an earlier attempt has at least begun."""

    key: StepKey
    identity: str
    record: Record | None = None
    """`None` if it has not finished."""
    seq: int = 0
    placings: list[StepPlaced] = field(default_factory=list)
    has_moved: bool = False
    """This attempt has given it to a call in another place, which is still to be committed."""
    part_types: set[str] = field(default_factory=set)
    """Of all that has been committed for it, but its place."""
    reads: int = 0

    @property
    def only_placed(self) -> bool:
        return not self.part_types


def recorded_steps(entries: Entries) -> list[RecordedStep]:
    """In the order in which they began. Raises `Halted` if two calls have shared a key."""
    steps: dict[StepKey, RecordedStep] = {}
    for seq, (key, identity, reads), record in sorted(entries.values(), key=lambda e: e.seq):
        if key.number is None:
            continue
        step = steps.setdefault(key.step, RecordedStep(key.step, identity))
        # An approval is stored with its call's identity, and must never approve another call.
        if step.identity != identity:
            raise Halted(diverged(f"{key.step} is both {step.identity!r} and {identity!r}"))
        step.reads = max(step.reads, reads)
        if isinstance(record, StepPlaced):
            step.placings.append(record)
            continue
        step.part_types.add(record.type)
        if key.is_step:
            step.record, step.seq = record, seq
    return list(steps.values())
