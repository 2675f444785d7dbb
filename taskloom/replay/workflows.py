"""What a recorded workflow needs besides its tools' results."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NoReturn, Self

from taskloom_contract.errors import ConfigError
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ChildStarted, MapStarted
from taskloom_planner.journal.workflow_calls import ChildWork, Reruns


class NoResources:
    """A workflow may hand a part of `ctx.resources` to a step, which a replay does not run."""

    def __getattr__(self, name: str) -> Self:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, _: object) -> Self:
        return self

    def __iter__(self) -> NoReturn:
        raise ConfigError("A replay has no `ctx.resources` to loop over. Read them in a step.")

    def __call__(self, *_: object, **__: object) -> Self:
        return self


class RecordedChildren:
    """No child is started. Each call commits what the recording has in its place."""

    def __init__(self, repeat: Callable[[Header], Awaitable[Entry]]) -> None:
        self._repeat = repeat

    async def start(
        self, header: Header, name: str, agent: str, work: ChildWork, *, detached: bool
    ) -> Entry:
        return await self._repeat(header)

    async def result(
        self, header: Header, key: StepKey, child: ChildStarted, *, typed: bool, alone: bool
    ) -> Entry:
        return await self._repeat(header)

    async def cancel(self, header: Header, child: ChildStarted) -> Entry:
        return await self._repeat(header)

    async def start_map(
        self, header: Header, record: MapStarted, items: Sequence[ChildWork]
    ) -> Entry:
        return await self._repeat(header)

    async def collect(self, header: Header, first: int, *, typed: bool) -> Entry:
        return await self._repeat(header)

    async def end_map(self, header: Header) -> Entry:
        return await self._repeat(header)

    async def retry(self, header: Header, reruns: Reruns) -> None:
        raise AssertionError("a replay is never retried")
