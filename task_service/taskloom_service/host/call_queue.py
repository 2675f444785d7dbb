"""A task's side of the queue of model calls that the provider answers later."""

from functools import partial
from typing import Literal

from taskloom_planner.journal.entries import Entry, Header
from taskloom_planner.journal.host import QueuedCall, ReturnedCall
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.records import ModelDequeued, ModelQueued
from taskloom_service.batches.content import pack, unpack
from taskloom_service.db import journal
from taskloom_service.db.database import retry_while_unavailable
from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit
from taskloom_service.host.fence import FencedWrite
from taskloom_service.host.spending import Holds
from taskloom_service.lifecycle import attempts, queued_calls
from taskloom_service.service import Service

_LOOK_UP = """
    SELECT state, returned_at - created_at AS took_s,
           CASE WHEN state = 'returned' THEN content END AS content
    FROM queued_model_calls WHERE id = $1"""


class FleetCallQueue:
    def __init__(
        self, service: Service, write: FencedWrite, entries: dict[StepKey, Entry], holds: Holds
    ) -> None:
        self._holds = holds
        self._service = service
        self._write = write
        self._entries = entries

    async def add(self, header: Header, record: ModelQueued, call: QueuedCall) -> None:
        content = pack(self._service.vault, call.body)

        async def queue_call(unit: Unit, task: TaskRow) -> Entry:
            if unit.repeat and (found := await journal.entry(unit, task.id, header.key)):
                return found
            await queued_calls.add(unit, task, record.call_id, header.key.step, call, content)
            return await attempts.append(unit, task, record, header)

        self._holds.end(header.key.step, None)
        self._entries[header.key] = await self._write(queue_call)

    async def look_up(self, call_id: str) -> ReturnedCall | Literal["under_way", "lost"]:
        fetch = partial(self._service.store.db.fetch, _LOOK_UP, call_id)
        for row in await retry_while_unavailable(fetch):
            if row["state"] in ("gathering", "sent"):
                return "under_way"
            if row["content"] and (result := unpack(self._service.vault, row["content"])):
                return ReturnedCall(result, row["took_s"])
        return "lost"

    async def drop(self, header: Header, record: ModelDequeued) -> bool:
        async def drop_call(unit: Unit, task: TaskRow) -> Entry | None:
            if unit.repeat and (found := await journal.entry(unit, task.id, header.key)):
                return found
            if not await queued_calls.drop(unit, task, record.call_id):
                return None
            return await attempts.append(unit, task, record, header)

        if entry := await self._write(drop_call):
            self._entries[header.key] = entry
        return entry is not None
