"""Waiting for a condition, in place of a sleep."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE_S = 30.0


def until(condition: Callable[[], T | None], what: str = "", timeout_s: float = PATIENCE_S) -> T:
    """Return the condition's first true value. Fail the test if none comes in time."""
    __tracebackhide__ = True
    deadline, pause = time.monotonic() + timeout_s, 0.002
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Not within {timeout_s:g} s: {what or 'the condition holds'}")
        time.sleep(pause)
        pause = min(pause * 1.3, 0.1)
    return value
