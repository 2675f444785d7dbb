"""Routes for many tasks at once: finding them, and bulk actions."""

from typing import Annotated

from fastapi import Query

from taskloom_contract.listing import BulkAction, NewBulkAction, TaskFilter
from taskloom_contract.resources import Page, Task
from taskloom_contract.values import Key
from taskloom_service.bulk import orders
from taskloom_service.bulk.orders import BulkOrders
from taskloom_service.reads.waits import with_waits
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Paged, Paging, Reading
from taskloom_service.web.permissions import needs

router = v1_router("tasks", "/tasks")


class TaskQuery(Paged, TaskFilter):
    pass


@router.get("")
async def list_tasks(reads: Reading, asked: Annotated[TaskQuery, Query()]) -> Page[Task]:
    """Newest first. A page may be short, or empty, and still have a `next_cursor`."""
    found = await reads.tasks(asked.paging, asked)
    return found.model_copy(update={"items": await with_waits(reads.db, found.items)})


@router.post("/bulk")
@needs("control")
async def order_bulk_action(commands: Commanding, new: NewBulkAction) -> BulkAction:
    """Workers carry it out on the tasks that match now. A dry run only counts them."""
    return await BulkOrders(commands.service, commands.caller).order(new)


@router.get("/bulk")
async def list_bulk_actions(reads: Reading, paging: Paging) -> Page[BulkAction]:
    return await orders.listed(reads, paging)


@router.get("/bulk/{bulk_id}")
async def get_bulk_action(reads: Reading, bulk_id: Key) -> BulkAction:
    return await orders.get(reads, bulk_id)


@router.post("/bulk/{bulk_id}/stop")
@needs("control")
async def stop_bulk_action(commands: Commanding, bulk_id: Key) -> BulkAction:
    """What it has done stays done."""
    return await BulkOrders(commands.service, commands.caller).stop(bulk_id)
