"""Bulk actions: a dry run first, and then their progress."""

import time
from typing import get_args

from fastapi import Response

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.listing import BulkVerb, NewBulkAction
from taskloom_contract.values import Frozen, Key
from taskloom_service.bulk import orders
from taskloom_service.bulk.orders import BulkOrders
from taskloom_service.reads.views import moment
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.console.search import Search, Searching
from taskloom_service.web.parameters import Paging
from taskloom_service.web.permissions import needs

router = pages()


class _Agreed(Frozen):
    matched: int


@router.get("/bulk")
async def list_bulk_actions(page: CurrentPage, paging: Paging) -> Response:
    return await page.render("bulk", found=await orders.listed(page.reads, paging))


@router.get("/bulk/new")
@needs("control")
async def show_dry_run(page: CurrentPage, search: Searching) -> Response:
    _require_a_filter(search)
    # So that a task which comes while the page is read is left alone.
    fixed = Search({"created_before": moment(time.time()).isoformat(), **search.typed})
    dry_run = NewBulkAction(action="cancel", filter=fixed.filter, dry_run=True)
    counted = await BulkOrders(page.service, page.caller).order(dry_run)
    return await page.render(
        "new_bulk", search=fixed, matched=counted.matched, verbs=get_args(BulkVerb)
    )


@router.post("/bulk")
@needs("control")
async def order(page: CurrentPage, form: Posted) -> Response:
    _require_a_filter(search := Search.of(form.fields))
    new = build(NewBulkAction, action=form.text("verb"), filter=search.filter)
    agreed = build(_Agreed, matched=form.text("matched"))
    await BulkOrders(page.service, page.caller).order(new, agreed.matched)
    return go(page.request, link("bulk"))


@router.post("/bulk/{bulk_id}/stop")
@needs("control")
async def stop(page: CurrentPage, bulk_id: Key) -> Response:
    found = await BulkOrders(page.service, page.caller).stop(bulk_id)
    return go(page.request, link("bulk"), f"The action is {found.status}.")


def _require_a_filter(search: Search) -> None:
    if not search.is_narrowed:
        raise InvalidRequest("This would match every task. Filter the list of tasks first.")
