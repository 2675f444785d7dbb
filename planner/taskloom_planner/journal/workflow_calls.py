"""What a workflow asks of its host about its own children."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from taskloom_contract.values import Json
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ChildStarted, MapStarted


class ChildWork(NamedTuple):
    """An agent's query or a workflow's input, redacted; and the ids of its files."""

    given: Json
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reruns:
    """What a retry of a workflow runs again."""

    steps: Sequence[StepKey]
    forgotten: Sequence[StepKey]
    """Their records, and those of their parts that would make them fail again."""
    children: Sequence[str]
    """Those of them that have failed."""
    maps: Sequence[tuple[StepKey, MapStarted]]


class WorkflowCalls(Protocol):
    """A method that returns an entry has committed it. It raises `Halted` while it has to wait.

    `typed` asks for a child's output, and not its answer.
    """

    async def start(
        self, header: Header, name: str, agent: str, work: ChildWork, *, detached: bool
    ) -> Entry: ...

    async def result(
        self, header: Header, key: StepKey, child: ChildStarted, *, typed: bool, alone: bool
    ) -> Entry:
        """`alone` says that the workflow waits for nothing else."""

    async def cancel(self, header: Header, child: ChildStarted) -> Entry: ...

    async def start_map(
        self, header: Header, record: MapStarted, items: Sequence[ChildWork]
    ) -> Entry: ...

    async def collect(self, header: Header, first: int, *, typed: bool) -> Entry:
        """The next page of outcomes, once all the children have ended."""

    async def end_map(self, header: Header) -> Entry: ...

    async def retry(self, header: Header, reruns: Reruns) -> None: ...
