"""Routes for signals."""

from fastapi import Response

from taskloom_contract.requests import NewSignal
from taskloom_contract.resources import Page, Signal, SignalStatus
from taskloom_contract.values import Key
from taskloom_service.commands import signals
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Paging, Reading, respond
from taskloom_service.web.permissions import needs

router = v1_router("signals")


@router.post("/signals", status_code=201, response_model=Signal, responses={200: {"model": Signal}})
@needs("submit")
async def send_signal(commands: Commanding, new: NewSignal) -> Response:
    """It is kept until one waiter takes it. A repeated `id` gives 200 and the same signal."""
    signal, is_new = await signals.send(commands.service, commands.caller, new)
    return respond(signal, 201 if is_new else 200)


@router.get("/signals")
async def list_signals(
    reads: Reading,
    paging: Paging,
    name: Key | None = None,
    task_id: Key | None = None,
    status: SignalStatus | None = None,
) -> Page[Signal]:
    """Newest first. `task_id` finds those that were sent to the task, or taken by it."""
    return await reads.signals(paging, name=name, task_id=task_id, status=status)


@router.delete("/signals/{signal_id}")
async def delete_signal(commands: Commanding, signal_id: Key) -> Signal:
    """Take back a signal that is unclaimed."""
    return await signals.delete(commands.service, commands.caller, signal_id)
