"""The reports as one HTML page, with each job's two runs side by side."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic_core import to_json

from taskloom.replay.report import ReplayReport, Totals, cost
from taskloom_contract.values import clip

MAX_SHOWN_CHARS = 50_000

_Marked = list[tuple[str, bool]]
"""Pieces of a text, each with whether the other text lacks it."""


def render(reports: Sequence[ReplayReport], *, model: str | None, notes: Sequence[str]) -> str:
    pages = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined
    )
    pages.filters["json"] = lambda value: clip(to_json(value).decode(), 2000)
    return pages.get_template("page.html").render(
        reports=sorted(reports, key=lambda report: not report.changed),
        totals=[Totals.of([getattr(r, side) for r in reports]) for side in ("before", "after")],
        marked=_marked,
        cost=cost,
        model=model,
        notes=notes,
    )


def _marked(before: str, after: str) -> tuple[_Marked, _Marked]:
    old, new = (re.findall(r"\s+|\S+\s*", clip(text, MAX_SHOWN_CHARS)) for text in (before, after))
    changes = SequenceMatcher(None, old, new).get_opcodes()
    return (
        [("".join(old[start:end]), kind != "equal") for kind, start, end, _, _ in changes],
        [("".join(new[start:end]), kind != "equal") for kind, _, _, start, end in changes],
    )
