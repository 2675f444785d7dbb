"""Waiting for a condition, in place of a sleep."""

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from taskloom.client.handles import TaskHandle
    from taskloom_contract.resources import Status, Task

T = TypeVar("T")

DEFAULT_TIMEOUT_S = 30.0


def until(
    condition: Callable[[], T | None], what: str = "", timeout_s: float = DEFAULT_TIMEOUT_S
) -> T:
    """Return the condition's first true value. Fail the test if none comes in time."""
    __tracebackhide__ = True
    deadline, pause = time.monotonic() + timeout_s, 0.002
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Not within {timeout_s:g} s: {what or 'the condition holds'}")
        time.sleep(pause)
        pause = min(pause * 1.3, 0.1)
    return value


def reaches(
    task: "TaskHandle[object]", *statuses: "Status", timeout_s: float = DEFAULT_TIMEOUT_S
) -> "Task":
    """Return the task once it has one of these statuses. Fail at once if it ends otherwise."""
    __tracebackhide__ = True
    return reaches_with(task, statuses, timeout_s, None)


def reaches_with(
    task: "TaskHandle[object]",
    statuses: "Sequence[Status]",
    timeout_s: float,
    meanwhile: Callable[[], object] | None,
) -> "Task":
    __tracebackhide__ = True
    wanted = " or ".join(statuses)

    def there() -> "Task | None":
        __tracebackhide__ = True
        if meanwhile:
            meanwhile()
        now = task.get()
        if now.ended and now.status not in statuses:
            why = f": {now.error.message}" if now.error else ""
            raise AssertionError(f"Task {now.id} was to be {wanted}, but is {now.status}{why}")
        return now if now.status in statuses else None

    return until(there, f"task {task.id} is {wanted}", timeout_s)
