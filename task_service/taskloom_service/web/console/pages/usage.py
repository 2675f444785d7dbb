"""What the tenant has spent, and its caps."""

from datetime import timedelta

from fastapi import Request, Response

from taskloom_contract.errors import Conflict, InvalidRequest, TooLarge
from taskloom_contract.resources import Usage
from taskloom_contract.spending import Caps, UsageFilter
from taskloom_service.commands.caps import set_caps
from taskloom_service.reads import usage
from taskloom_service.web.console.forms import Posted, build
from taskloom_service.web.console.links import link
from taskloom_service.web.console.page_context import CurrentPage, go
from taskloom_service.web.console.routing import pages
from taskloom_service.web.transfers import as_csv_download

_MAX_SHOWN = 100
_NAMES = ("from", "to", "by", "agent", "model", "user_id", "label")

router = pages()


@router.get("/usage")
async def show_usage(page: CurrentPage) -> Response:
    typed, wanted, fault = _typed(page.request), UsageFilter(), None
    try:
        report = await usage.report(page.reads, asked := build(UsageFilter, **typed), None)
        wanted = asked
    except (InvalidRequest, TooLarge) as error:
        report, fault = await usage.report(page.reads, wanted, None), error.message
    by_day = report
    if wanted.by != "day":
        by_day = await usage.report(page.reads, wanted.model_copy(update={"by": "day"}), None)
    spent = {item.key: item for item in by_day.items}
    span = range((report.last_day - report.first_day).days + 1)
    days = (str(report.first_day + timedelta(days=n)) for n in span)
    rows = sorted(report.items, key=lambda item: (item.cost_usd, item.input_tokens), reverse=True)
    return await page.render(
        "usage",
        typed=typed,
        fault=fault,
        report=report,
        rows=rows[:_MAX_SHOWN],
        days=[(day, spent.get(day, Usage())) for day in days],
        spending=await page.service.caps.spending(page.caller.tenant_id),
    )


@router.get("/usage.csv")
async def download_usage(page: CurrentPage) -> Response:
    wanted = build(UsageFilter, **_typed(page.request))
    return as_csv_download(await usage.report(page.reads, wanted, None))


@router.post("/caps")
async def change_caps(page: CurrentPage, form: Posted) -> Response:
    if form.choice("change", "set", "reset") == "reset":
        await set_caps(page.commands, None)
        return go(page.request, link("usage"), "The app's caps are in force again.")
    caps = build(Caps, **{name: form.text(name) for name in Caps.model_fields})
    now = await page.service.caps.spending(page.caller.tenant_id)
    is_same = (now.daily_usd, now.monthly_usd) == (caps.daily_usd, caps.monthly_usd)
    if not is_same and form.text("seen") != f"{now.daily_usd} {now.monthly_usd}":
        raise Conflict("Somebody has changed the caps meanwhile. Reload the page.")
    await set_caps(page.commands, caps)
    return go(page.request, link("usage"), "The caps are in force.")


def _typed(request: Request) -> dict[str, str]:
    given = {name: request.query_params.get(name, "").strip() for name in _NAMES}
    return {"by": "agent"} | {name: text for name, text in given.items() if text}
