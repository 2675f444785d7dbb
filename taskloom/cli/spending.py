"""`taskloom usage` and `taskloom caps`."""

import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from taskloom.cli import filters
from taskloom.cli import options as o
from taskloom.cli.terminal import emit, emit_fields, emit_json, emit_table
from taskloom_contract.errors import InvalidRequest

if TYPE_CHECKING:
    from taskloom_contract.resources import Usage
    from taskloom_contract.spending import Spending

caps = typer.Typer(name="caps", help="The tenant's spending caps.")


def _day(flag: str, meaning: str) -> Any:
    return typer.Option(flag, formats=["%Y-%m-%d"], metavar="DAY", help=meaning)


_Cap = Annotated[str | None, typer.Option(metavar="USD", help="An amount, or `none`.")]


def usage(
    by: Annotated[str, typer.Option(help="agent, model, user_id, day or label:NAME.")] = "day",
    start: Annotated[datetime | None, _day("--from", "In UTC. Default: 30 days before.")] = None,
    end: Annotated[datetime | None, _day("--to", "The last day. Default: today.")] = None,
    agent: filters.Agent = None,
    model: Annotated[str | None, typer.Option(help="Only this model's.")] = None,
    user: filters.User = None,
    label: o.Labels = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_json: o.AsJson = False,
    url: o.Url = None,
) -> None:
    """Show what was spent."""
    from taskloom_contract.resources import Usage
    from taskloom_contract.spending import as_csv

    found = o.collect(
        o.connect(url).usage, sys.maxsize, by=by, start=start and start.date(),
        end=end and end.date(), agent=agent, model=model, user_id=user, label=label,
    )  # fmt: skip
    if csv:
        return emit(as_csv(by, found).removesuffix("\r\n"))
    if as_json:
        return emit_json(found)
    named = [*((item.key or "(none)", item) for item in found), ("(all)", sum(found, Usage()))]
    rows = (
        (name, f"{u.model_calls:,}", f"{u.input_tokens:,}", f"{u.output_tokens:,}", _cost(u))
        for name, u in named
    )
    headings = (by, "model calls", "tokens in", "tokens out", "cost")
    return emit_table(headings, rows if found else (), empty="Nothing was spent.")


@caps.command()
def get(as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Show the caps, and what has been spent."""
    _show(o.connect(url).caps(), as_json)


@caps.command("set")
def set_caps(
    daily: _Cap = None, monthly: _Cap = None, as_json: o.AsJson = False, url: o.Url = None
) -> None:
    """Change a cap, in force at once. One that you leave out stays as it is."""
    if daily is None and monthly is None:
        raise InvalidRequest("There is nothing to change. Pass --daily or --monthly.")
    client = o.connect(url)
    now = client.caps()
    changed = client.set_caps(
        daily_usd=_usd(daily, now.daily_usd), monthly_usd=_usd(monthly, now.monthly_usd)
    )
    _show(changed, as_json)


@caps.command()
def reset(as_json: o.AsJson = False, url: o.Url = None) -> None:
    """Go back to the caps in the app's `Tenant`."""
    _show(o.connect(url).reset_caps(), as_json)


def _cost(spent: "Usage") -> str:
    from taskloom_contract.values import dollars

    unpriced = f", and {spent.unpriced_calls:,} calls of unknown price"
    return dollars(spent.cost_usd) + (unpriced if spent.unpriced_calls else "")


def _usd(given: str | None, otherwise: float | None) -> float | None:
    try:
        return otherwise if given is None else None if given == "none" else float(given)
    except ValueError:
        raise InvalidRequest(f"{given!r} is no amount. Write it like 12.50, or `none`.") from None


def _show(now: "Spending", as_json: bool) -> None:
    from taskloom_contract.values import dollars

    def of(spent: float, cap: float | None) -> str:
        return dollars(spent) + (", no cap" if cap is None else f" of {dollars(cap)}")

    if as_json:
        return emit_json(now)
    return emit_fields({
        "today": of(now.spent_today_usd, now.daily_usd),
        "this month": of(now.spent_this_month_usd, now.monthly_usd),
        "reserved": dollars(now.reserved_usd) if now.reserved_usd else None,
        "waiting": f"calls that each need {dollars(now.wanted_usd)}" if now.wanted_usd else None,
        "caps from": "an operator" if now.set_by_operator else "the app",
        "new jobs": "refused" if now.is_spent else "accepted",
    })  # fmt: skip
