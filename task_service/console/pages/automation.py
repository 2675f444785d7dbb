"""Schedules and webhook deliveries."""

from typing import get_args

from fastapi import Response

from task_service.api.parameters import Paging
from task_service.console.forms import Posted
from task_service.console.links import link
from task_service.console.routing import pages
from task_service.console.visit import Visiting, go
from task_service.schedules.timetable import Timetable
from taskloom_contract.resources import DeliveryStatus
from taskloom_contract.values import Key

router = pages()


@router.get("/schedules")
async def list_schedules(visit: Visiting, window: Paging) -> Response:
    timetable = Timetable(visit.service, visit.commands.caller)
    return await visit.page("schedules", found=await timetable.list(window))


@router.post("/schedules/{name}")
async def change_schedule(visit: Visiting, name: Key, form: Posted) -> Response:
    timetable = Timetable(visit.service, visit.commands.caller)
    changes = {"pause": timetable.pause, "resume": timetable.resume, "delete": timetable.delete}
    change = form.choice("change", *changes)
    await changes[change](name)
    return go(visit.request, link("schedules"), f"The schedule is {change}d.")


@router.get("/webhooks")
async def list_deliveries(
    visit: Visiting, window: Paging, status: DeliveryStatus | None = None
) -> Response:
    found = await visit.reads.webhooks(window, status=status)
    statuses = get_args(DeliveryStatus)
    return await visit.page("webhooks", found=found, chosen=status, statuses=statuses)


@router.post("/webhooks/{webhook_id}")
async def redeliver(visit: Visiting, webhook_id: Key) -> Response:
    await visit.commands.redeliver(webhook_id)
    return go(visit.request, link("webhooks"), "It is being sent again.")
