"""Saying in the log whose code holds up a worker."""

from collections.abc import Sequence
from traceback import FrameSummary, StackSummary
from typing import TypedDict

from taskloom_planner.guardrails.tracebacks import users_part

_MAX_FRAMES = 30


class Blame(TypedDict):
    culprit: str | None
    trace: str | None


def blame(stack: Sequence[FrameSummary], known: str | None = None) -> Blame:
    """Unless it is `known`, the culprit is the first of the user's functions on the stack."""
    theirs = users_part(StackSummary(stack))
    shown = StackSummary((theirs or stack)[-_MAX_FRAMES:])
    culprit = known or (f"function {theirs[0].name}" if theirs else None)
    return {"culprit": culprit, "trace": "".join(shown.format()) or None}
