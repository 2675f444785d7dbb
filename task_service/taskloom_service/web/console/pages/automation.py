"""Schedules and webhook deliveries."""

from typing import get_args

from fastapi import Response

from taskloom_contract.resources import DeliveryStatus
from taskloom_contract.values import Key
from taskloom_service.schedules.commands import ScheduleCommands
from taskloom_service.web.console.forms import Posted
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.parameters import Paging

router = pages()


@router.get("/schedules")
async def list_schedules(visit: CurrentPage, paging: Paging) -> Response:
    schedules = ScheduleCommands(visit.service, visit.commands.caller)
    return await visit.page("schedules", found=await schedules.list(paging))


@router.post("/schedules/{name}")
async def change_schedule(visit: CurrentPage, name: Key, form: Posted) -> Response:
    schedules = ScheduleCommands(visit.service, visit.commands.caller)
    changes = {"pause": schedules.pause, "resume": schedules.resume, "delete": schedules.delete}
    change = form.choice("change", *changes)
    await changes[change](name)
    return go(visit.request, link("schedules"), f"The schedule is {change}d.")


@router.get("/webhooks")
async def list_deliveries(
    visit: CurrentPage, paging: Paging, status: DeliveryStatus | None = None
) -> Response:
    found = await visit.reads.webhooks(paging, status=status)
    statuses = get_args(DeliveryStatus)
    return await visit.page("webhooks", found=found, chosen=status, statuses=statuses)


@router.post("/webhooks/{webhook_id}")
async def redeliver(visit: CurrentPage, webhook_id: Key) -> Response:
    await visit.commands.redeliver(webhook_id)
    return go(visit.request, link("webhooks"), "It is being sent again.")
