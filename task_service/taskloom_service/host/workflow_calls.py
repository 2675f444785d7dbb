"""A workflow's children, as its planner asks for them."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial, update_wrapper
from typing import Any, Protocol

from taskloom_contract.traceparent import current_traceparent
from taskloom_planner.catalog import Catalog
from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.halts import ForChildren
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ChildStarted, MapStarted
from taskloom_planner.journal.workflow_calls import ChildWork, Reruns
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.host.fence import FencedWrite
from taskloom_service.lifecycle import child_calls, map_calls

_PAGE_ITEMS = 2000
_PAGE_CHARS = 2_000_000
_LINGER_FROM_ENTRIES = 100


class FencedStep(Protocol):
    async def __call__(
        self,
        header: Header,
        action: Callable[[Unit, TaskRow], Awaitable[Entry]],
        *,
        lock: bool = False,
        others: Sequence[str] = (),
    ) -> Entry: ...


class HostedCalls:
    def __init__(
        self,
        catalog: Catalog,
        step: FencedStep,
        write: FencedWrite,
        linger: Callable[[Callable[[], Awaitable[Entry]], ForChildren], Awaitable[Entry]],
        entries: dict[StepKey, Entry],
    ) -> None:
        self._catalog = catalog
        self._linger = linger
        self._step = step
        self._write = write
        self._entries = entries

    async def start(
        self, header: Header, name: str, agent: str, work: ChildWork, *, detached: bool
    ) -> Entry:
        callee, span = self._catalog.agent(agent), current_traceparent()
        action = _with(child_calls.start_child, header, name, callee, work, detached, span)
        return await self._step(header, action, lock=True)

    async def result(
        self, header: Header, key: StepKey, child: ChildStarted, *, typed: bool, alone: bool
    ) -> Entry:
        action = _with(child_calls.take_result, header, key, child, typed)
        step = partial(self._step, header, action, lock=True, others=[child.child_id])
        if alone and len(self._entries) >= _LINGER_FROM_ENTRIES:
            return await self._linger(step, ForChildren((child.child_id,)))
        return await step()

    async def cancel(self, header: Header, child: ChildStarted) -> Entry:
        return await self._step(header, _with(child_calls.cancel_child, header, child), lock=True)

    async def start_map(
        self, header: Header, record: MapStarted, items: Sequence[ChildWork]
    ) -> Entry:
        callee = self._catalog.agent(record.agent)
        for first, page in _pages(items):
            add = _with(map_calls.queue_items, header.key.step, callee, first, page)
            await self._write(add, lock=True)
        action = _with(map_calls.start_map, header, record, callee, current_traceparent())
        return await self._step(header, action, lock=True)

    async def collect(self, header: Header, first: int, *, typed: bool) -> Entry:
        return await self._step(header, _with(map_calls.collect, header, first, typed), lock=True)

    async def end_map(self, header: Header) -> Entry:
        return await self._step(header, _with(map_calls.end_map, header))

    async def retry(self, header: Header, reruns: Reruns) -> None:
        action = _with(map_calls.retry_calls, header, reruns, self._catalog)
        await self._step(header, action, lock=True)
        for key in reruns.forgotten:
            del self._entries[key]


def _with(operation: Callable[..., Any], *rest: object) -> Callable[[Unit, TaskRow], Any]:
    """It keeps the operation's name, for the crash points."""

    def action(rest: tuple[object, ...], unit: Unit, task: TaskRow) -> Any:
        return operation(unit, task, *rest)

    return update_wrapper(partial(action, rest), operation)


def _pages(items: Sequence[ChildWork]) -> Iterator[tuple[int, Sequence[ChildWork]]]:
    """Each is a commit of its own, so that none holds the session's lock for long."""
    first = chars = 0
    for at, item in enumerate(items, 1):
        chars += len(str(item))
        if at - first == _PAGE_ITEMS or chars >= _PAGE_CHARS or at == len(items):
            yield first, items[first:at]
            first, chars = at, 0
