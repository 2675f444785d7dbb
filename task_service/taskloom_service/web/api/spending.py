"""Routes for usage and spending caps."""

from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import Field

from taskloom_contract.spending import Caps, Spending, UsageFilter, UsageReport, Usd
from taskloom_service.commands.caps import set_caps
from taskloom_service.reads import usage
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Paged, Reading, respond
from taskloom_service.web.transfers import as_csv_download

router = v1_router("spending")


class BothCaps(Caps):
    """One that is left out must not pass for no cap."""

    daily_usd: Usd | None = Field()
    monthly_usd: Usd | None = Field()


class UsageQuery(Paged, UsageFilter):
    format: Literal["json", "csv"] = "json"


@router.get("/usage", response_model=UsageReport, responses={200: {"content": {"text/csv": {}}}})
async def report_usage(reads: Reading, asked: Annotated[UsageQuery, Query()]) -> Response:
    """What was spent, by default in the last 31 days. CSV has all the rows, and no pages."""
    if asked.format == "csv":
        return as_csv_download(await usage.report(reads, asked, None))
    return respond(await usage.report(reads, asked, asked.paging))


@router.get("/caps")
async def get_caps(commands: Commanding) -> Spending:
    """The tenant's caps, and what it has spent."""
    return await commands.service.caps.spending(commands.caller.tenant_id)


@router.put("/caps")
async def replace_caps(commands: Commanding, caps: BothCaps) -> Spending:
    """Both replace the app's. This takes the scope `taskloom:operate`."""
    return await set_caps(commands, caps)


@router.delete("/caps")
async def reset_caps(commands: Commanding) -> Spending:
    """Go back to the app's. This takes the scope `taskloom:operate`."""
    return await set_caps(commands, None)
