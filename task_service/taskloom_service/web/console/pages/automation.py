"""Schedules and webhook deliveries."""

from typing import get_args

from fastapi import Response

from taskloom_contract.resources import DeliveryStatus
from taskloom_contract.values import Key
from taskloom_service.reads import task_lists
from taskloom_service.reads.schedules import listed
from taskloom_service.schedules.commands import ScheduleCommands
from taskloom_service.web.console.forms import Posted
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.parameters import Paging
from taskloom_service.web.permissions import needs

router = pages()


@router.get("/schedules")
async def list_schedules(page: CurrentPage, paging: Paging) -> Response:
    return await page.render("schedules", found=await listed(page.reads, paging))


@router.post("/schedules/{name}")
async def change_schedule(page: CurrentPage, name: Key, form: Posted) -> Response:
    schedules = ScheduleCommands(page.service, page.caller)
    changes = {"pause": schedules.pause, "resume": schedules.resume, "delete": schedules.delete}
    change = form.choice("change", *changes)
    await changes[change](name)
    return go(page.request, link("schedules"), f"The schedule is {change}d.")


@router.get("/webhooks")
async def list_deliveries(
    page: CurrentPage, paging: Paging, status: DeliveryStatus | None = None
) -> Response:
    found = await page.reads.webhooks(paging, status=status)
    statuses = get_args(DeliveryStatus)
    owners = await task_lists.specs(page.reads, [each.task_id for each in found.items])
    may_send = {
        id for id, spec in owners.items() if not page.caller.refusal_to_control(spec.submitters)
    }
    return await page.render(
        "webhooks", found=found, chosen=status, statuses=statuses, may_send=may_send
    )


@router.post("/webhooks/{webhook_id}")
@needs("control")
async def redeliver(page: CurrentPage, webhook_id: Key) -> Response:
    await page.commands.redeliver(webhook_id)
    return go(page.request, link("webhooks"), "It is being sent again.")
