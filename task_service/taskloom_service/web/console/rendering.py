"""The templates, and how they write times, sums and JSON."""

import json
import re
import time
import unicodedata
from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from taskloom_contract.resources import Usage
from taskloom_contract.values import dollars
from taskloom_service.web.console.forms import label_of
from taskloom_service.web.console.links import link

_UNITS = (("d", 86_400), ("h", 3600), ("m", 60), ("s", 1))


def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("taskloom_service.web.console"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals["link"] = link
    for shown in (
        ago, amount, cost, dollars, duration, label_of, pretty, short, size, visible, words,
    ):  # fmt: skip
        templates.filters[shown.__name__] = shown
    return templates


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{max(seconds, 0) * 1000:.0f}ms"
    if seconds < 59.95:
        return f"{seconds:.1f}s"
    whole = round(seconds)
    first = next(at for at, (_, length) in enumerate(_UNITS) if whole >= length)
    (large, large_s), (small, small_s) = _UNITS[first : first + 2]
    return f"{whole // large_s}{large} {whole % large_s // small_s}{small}"


def ago(when: datetime | float) -> Markup:
    moment = when if isinstance(when, datetime) else datetime.fromtimestamp(when, UTC)
    passed = time.time() - moment.timestamp()
    span = next((f"{abs(passed) // s:.0f}{unit}" for unit, s in _UNITS if abs(passed) >= s), None)
    said = "just now" if span is None else f"{span} ago" if passed > 0 else f"in {span}"
    exact = f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
    return Markup('<time datetime="{}" title="{}">{}</time>').format(
        moment.isoformat(), exact, said
    )


def amount(number: float) -> str:
    for suffix, scale in (("B", 1e9), ("M", 1e6)):
        if number >= scale:
            return f"{number / scale:.1f}{suffix}"
    return f"{number / 1000:.1f}k" if number >= 10_000 else f"{number:,.0f}"


def cost(usage: Usage) -> str:
    if usage.unpriced_calls:
        return f"at least {dollars(usage.cost_usd)}" if usage.cost_usd >= 0.00005 else "unknown"
    # Usage from before `unpriced_calls` does not tell a free model from one with no known price.
    return "\N{EN DASH}" if usage.model_calls and not usage.cost_usd else dollars(usage.cost_usd)


def size(count: int) -> str:
    for suffix, scale in (("MB", 1e6), ("kB", 1e3)):
        if count >= scale:
            return f"{count / scale:.1f} {suffix}"
    return f"{count} B"


def short(identifier: str) -> str:
    """The start of a generated id. One that a caller chose stays whole."""
    return identifier[:8] if re.fullmatch("[0-9a-f-]{36}", identifier) else identifier


def words(code: str) -> str:
    return re.sub(r"[._]", " ", code).capitalize()


def pretty(value: object) -> str:
    return visible(json.dumps(value, indent=2, ensure_ascii=False))


def visible(text: str) -> str:
    """With invisible characters spelled out, so that what is approved is what was seen."""

    def spelled(found: re.Match[str]) -> str:
        hidden = unicodedata.category(found[0]) in ("Cc", "Cf", "Zl", "Zp")
        return json.dumps(found[0])[1:-1] if hidden else found[0]

    return re.sub(r"[^\n\t -~]", spelled, text)
