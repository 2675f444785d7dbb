"""What logs, metrics and `App(on_event=...)` learn of the journal: references, not payloads."""

import asyncio
import inspect
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import structlog

from taskloom_contract.values import Json
from taskloom_planner.django_connections import await_closing, call_closing
from taskloom_planner.journal.records import Record
from taskloom_planner.journal.records.base import spent
from taskloom_planner.threads import USER_ERRORS
from taskloom_service.db.unit import Effects

log = structlog.get_logger()

REFERENCES = frozenset({
    "api", "approval_id", "attempt", "cached", "call_id", "child_id", "completion_window",
    "error_class", "finish_reason", "latency_ms", "mode", "model", "origin_id", "patch_id",
    "reason", "retries", "rule", "signal_id", "stage", "status", "tier", "tool", "usage", "verdict",
    "version",
})  # fmt: skip

_MAX_PENDING = 10_000


@dataclass(frozen=True, slots=True)
class TaskEvent:
    """A committed event. `id` is its place in the task's journal, which has the payload."""

    type: str
    id: int
    task_id: str
    root_id: str
    tenant_id: str
    session_id: str
    agent: str
    queue: str
    step: str | None
    at: float
    details: Mapping[str, Json]


Observer: TypeAlias = Callable[[TaskEvent], object]


def events_of(effects: Effects) -> list[TaskEvent]:
    return [
        TaskEvent(
            record.type,
            seq,
            task.id,
            task.root_id,
            task.tenant_id,
            task.session_id,
            task.agent,
            task.queue,
            key,
            at,
            _references(record),
        )
        for task, seq, record, key, at in effects.events
    ]


def _references(record: Record) -> dict[str, Json]:
    fields = vars(record)
    given = sorted(REFERENCES & record.model_fields_set)
    found = {name: fields[name] for name in given if fields[name] is not None}
    if record.usage:
        found["usage"] = spent(record.usage)
    return found


def log_event(event: TaskEvent) -> None:
    log.info(
        event.type,
        task_id=event.task_id,
        tenant_id=event.tenant_id,
        agent=event.agent,
        step=event.step,
        **event.details,
    )


class Callback:
    """A user's `on_event`, called in order and aside, so that it cannot slow or fail a task."""

    def __init__(self, function: Observer) -> None:
        self._function = function
        self._queue: asyncio.Queue[TaskEvent] = asyncio.Queue(_MAX_PENDING)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="on_event")
        self._caller = asyncio.create_task(self._call_in_order())

    def __call__(self, event: TaskEvent) -> None:
        try:
            self._queue.put_nowait(event)
        except asyncio.QueueFull:
            log.warning("on_event.dropped", task_id=event.task_id, type=event.type)

    async def close(self) -> None:
        emptied = asyncio.create_task(self._queue.join())
        await asyncio.wait([emptied], timeout=5)
        emptied.cancel()
        self._caller.cancel()
        self._thread.shutdown(wait=False)

    async def _call_in_order(self) -> None:
        while event := await self._queue.get():
            try:
                call = partial(self._function, event)
                result = await asyncio.wrap_future(self._thread.submit(call_closing, call))
                if inspect.isawaitable(result):
                    await await_closing(result)
            except USER_ERRORS as error:
                log.warning("on_event.failed", type=event.type, error=repr(error))
            self._queue.task_done()
