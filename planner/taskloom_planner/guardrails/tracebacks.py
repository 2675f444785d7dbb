"""Tracebacks that show the user's code, and not the way through Taskloom that led to it."""

import asyncio
import concurrent.futures
import contextlib
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from traceback import StackSummary, TracebackException

_OUR_PACKAGES = (
    "taskloom", "taskloom_contract", "taskloom_planner", "taskloom_service", "taskloom_workers",
)  # fmt: skip
_CARRIERS = (
    *asyncio.__path__, *concurrent.futures.__path__, threading.__file__, contextlib.__file__,
)  # fmt: skip
"""These carry a call from our code to the user's."""


def format_traceback(error: BaseException) -> str:
    """If no frame is the user's, the fault is ours, and all of them stay."""
    whole = TracebackException.from_exception(error)
    ours = tuple(
        str(Path(folder, "_"))[:-1]
        for name in _OUR_PACKAGES
        for folder in getattr(sys.modules.get(name), "__path__", ())
    )
    trimmed = [(each, _users_part(each.stack, ours)) for each in _chain(whole)]
    if any(stack for _, stack in trimmed):
        for each, stack in trimmed:
            each.stack = stack
    return "".join(whole.format())


def _users_part(stack: StackSummary, ours: tuple[str, ...]) -> StackSummary:
    kept, is_inside = StackSummary(), True
    for frame in stack:
        is_carrier = frame.filename.startswith(_CARRIERS)
        is_inside = frame.filename.startswith(ours) or (is_inside and is_carrier)
        if not is_inside:
            kept.append(frame)
    return kept


def _chain(first: TracebackException) -> Iterator[TracebackException]:
    left = [first]
    while left:
        yield (each := left.pop())
        left += filter(None, (each.__cause__, each.__context__, *(each.exceptions or ())))
