"""Tracebacks that show the user's code, and not the way through Taskloom that led to it."""

import asyncio
import concurrent.futures
import contextlib
import os
import re
import sys
import threading
from collections.abc import Iterator
from traceback import StackSummary, TracebackException
from typing import Self

from taskloom_contract.errors import TaskloomError
from taskloom_contract.json_form.limits import NoJsonForm

_OUR_PACKAGES = (
    "taskloom", "taskloom_contract", "taskloom_planner", "taskloom_service", "taskloom_workers",
)  # fmt: skip
_CARRIERS = (
    *asyncio.__path__, *concurrent.futures.__path__, threading.__file__, contextlib.__file__,
)  # fmt: skip
"""These carry a call from our code to the user's."""
_CLASS = re.compile(r"^[\w.<>]+", re.MULTILINE)
_MAX_MEMBERS = 15


class RaisedElsewhere(Exception):
    """An error of another process. Its `args` are its traceback, with messages and without."""

    @classmethod
    def of(cls, error: BaseException) -> Self:
        return cls(format_traceback(error), format_traceback(error, messages=False))


def format_traceback(error: BaseException, *, messages: bool = True) -> str:
    """Causes come first. No message is indented, so that one of several lines can be redacted."""
    if isinstance(error, RaisedElsewhere):
        return str(error.args[0 if messages else 1])
    errors = list(_chain(TracebackException.from_exception(error)))
    stacks = [users_part(each.stack) for each, _ in errors]
    if not (any(stacks) or isinstance(error, TaskloomError | NoJsonForm)):
        stacks = [each.stack for each, _ in errors]  # The fault may be ours.
    lines = []
    for (each, sequel), stack in zip(errors, stacks, strict=True):
        said = "".join(each.format_exception_only())
        lines += ["Traceback (most recent call last):\n", *stack.format()] if stack else []
        lines += [said if messages else _CLASS.findall(said)[0] + "\n", sequel]
    return "".join(lines)


def users_part(stack: StackSummary) -> StackSummary:
    ours = tuple(
        f"{folder}{os.sep}"
        for name in _OUR_PACKAGES
        for folder in getattr(sys.modules.get(name), "__path__", ())
    )
    kept, is_inside = StackSummary(), True
    for frame in stack:
        is_carrier = frame.filename.startswith(_CARRIERS)
        is_inside = frame.filename.startswith(ours) or (is_inside and is_carrier)
        if not is_inside:
            kept.append(frame)
    return kept


def _chain(error: TracebackException, sequel: str = "") -> Iterator[tuple[TracebackException, str]]:
    """Each error, with the words that lead to the next."""
    if error.__cause__:
        yield from _chain(error.__cause__, "\nThat caused:\n\n")
    elif error.__context__ and not error.__suppress_context__:
        yield from _chain(error.__context__, "\nWhile that was handled:\n\n")
    members = (error.exceptions or [])[:_MAX_MEMBERS]
    for member in members:
        yield from _chain(member, "\nThat is part of the group below.\n\n")
    yield error, sequel
