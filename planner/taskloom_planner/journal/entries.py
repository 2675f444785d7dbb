"""A record together with where it is in a journal."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self, TypeAlias, TypeVar

from pydantic_core import from_json, to_json

from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import Record

R = TypeVar("R", bound=Record)


class Header(NamedTuple):
    """What is stored beside a step's record, and beside each of its parts."""

    key: StepKey
    identity: str = ""
    """What the planner asked for, such as a tool and its arguments. A replay must ask the same."""
    reads: int = 0
    """How many inbox reads came before. Empty ones are not stored, so this stands for them."""

    def part(self, name: str) -> "Header":
        return Header(self.key.part(name), self.identity, self.reads)

    def to_json(self) -> str:
        fields = {"key": str(self.key), "identity": self.identity, "reads": self.reads}
        return to_json(fields).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = from_json(text)
        return cls(StepKey.parse(fields["key"]), fields["identity"], fields["reads"])


class Entry(NamedTuple):
    """A record that has been committed under a key."""

    seq: int
    header: Header
    record: Record


Entries: TypeAlias = Mapping[StepKey, Entry]


def records_of(kind: type[R], entries: Entries) -> Iterator[R]:
    return (entry.record for entry in entries.values() if isinstance(entry.record, kind))
