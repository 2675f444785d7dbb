"""Routes for signals."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from taskloom_contract.requests import NewSignal
from taskloom_contract.resources import Page, Signal, SignalStatus
from taskloom_contract.values import Frozen, Key
from taskloom_service.commands import signals
from taskloom_service.reads.paging import MAX_LIMIT, PageRequest
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Acting, Reading, respond

router = v1_router("signals")


class SignalFilter(Frozen):
    """An unknown parameter is refused, since a filter that is ignored gives a wrong result."""

    name: Key | None = None
    task_id: Key | None = None
    status: SignalStatus | None = None
    limit: int = Field(default=50, ge=1, le=MAX_LIMIT)
    cursor: str | None = Field(default=None, max_length=2000)


@router.post("/signals", status_code=201, response_model=Signal, responses={200: {"model": Signal}})
async def send_signal(acting: Acting, new: NewSignal) -> Response:
    """It is kept until one waiter takes it. A repeated `id` gives 200 and the same signal."""
    signal, is_new = await signals.send(acting.service, acting.caller.tenant_id, new)
    return respond(signal, 201 if is_new else 200)


@router.get("/signals")
async def list_signals(reads: Reading, asked: Annotated[SignalFilter, Query()]) -> Page[Signal]:
    """Newest first. `task_id` finds those that were sent to the task, or taken by it."""
    paging = PageRequest(asked.limit, asked.cursor)
    return await reads.signals(paging, name=asked.name, task_id=asked.task_id, status=asked.status)


@router.delete("/signals/{signal_id}")
async def delete_signal(acting: Acting, signal_id: Key) -> Signal:
    """Take back a signal that is unclaimed."""
    return await signals.delete(acting.service, acting.caller.tenant_id, signal_id)
