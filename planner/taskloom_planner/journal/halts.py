"""The closed set of reasons for which an attempt leaves its worker without an answer."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from taskloom_planner.journal.keys import StepKey
from taskloom_planner.journal.spending import Amount

Control = Literal["pause", "stop", "hand_back"]


@dataclass(frozen=True)
class ForChildren:
    """Until all, or any, of these tasks have settled, or until the database's clock is `until`."""

    task_ids: tuple[str, ...]
    mode: Literal["all", "any"] = "all"
    until: float | None = None


@dataclass(frozen=True)
class ForAnswer:
    """Until someone answers the question that was asked under this key."""

    key: StepKey


@dataclass(frozen=True)
class ForTime:
    seconds: float
    why: str


@dataclass(frozen=True)
class ForCall:
    """Until the sleep, the wait for a signal, the child or the map under this key is over."""

    reason: Literal["sleep", "signal", "child", "map"]
    key: StepKey
    name: str
    since: float
    until: float | None = None


@dataclass(frozen=True)
class ForProvider:
    """Until this queued call has returned, or a deadline has come too near to wait for it."""

    call_id: str


@dataclass(frozen=True)
class ForPermit:
    """Until this place in a capped tool's queue has come up."""

    place_id: str


@dataclass(frozen=True)
class ForBudget:
    """Until other calls have released so much of a budget, or else any, or a deadline is near."""

    needs: Amount | None = None


@dataclass(frozen=True)
class ForCap:
    """Until the tenant's spending cap has room for so much."""

    usd: float


@dataclass(frozen=True)
class Interrupted:
    control: Control


@dataclass(frozen=True)
class Failed:
    code: str
    message: str
    finish_reason: Literal["no_path", "budget_exhausted", "error"] = "error"


Halt: TypeAlias = (
    ForChildren | ForAnswer | ForTime | ForCall | ForProvider | ForPermit | ForBudget | ForCap
    | Interrupted | Failed
)  # fmt: skip


class Halted(BaseException):
    """Leaves a step unfinished. The step runs again from its start when the task next runs.

    It is no `Exception`, so a tool's `except Exception` cannot swallow it.
    """

    def __init__(self, halt: Halt) -> None:
        self.halt = halt


class LeaseLost(BaseException):
    """The task was cancelled or given to another worker. This attempt may write nothing more."""


TIMEOUT_AROUND_A_WAIT = Failed(
    "planner_error",
    "The workflow waits inside one of asyncio's timeouts, which does not run while a task is off "
    "its worker. Use the call's `timeout_s`, or race the call against `ctx.sleep` with "
    "`asyncio.wait`. Then retry the task.",
)


def diverged(how: str) -> Failed:
    return Failed(
        "replay_diverged",
        f"The planner did not repeat its earlier steps when it was resumed: {how}. Each branch of "
        "a planner must ask for the same steps in the same order each time. Put clocks, random "
        "numbers and calls to other services inside `interaction.step`, and put calls that any "
        "branch may make inside `interaction.named`.",
    )


def mistakable(name: str | None) -> Failed:
    return Failed(
        "replay_diverged",
        f"The workflow makes several calls named {name!r} side by side, and when it was resumed "
        "their arguments did not show which is which. Give each call a name of its own, such as "
        "one with the item's id. To finish this task, retry it on the code that began it.",
    )


def replaced(name: str | None) -> Failed:
    return Failed(
        "replay_diverged",
        f"Of the calls named {name!r}, some now have other arguments, so an item could get "
        "another's result. Retry the task on the code that began it. Or, if they are the same "
        "calls, retry it with `all_failures`, which keeps their recorded results.",
    )


def unreadable(key: StepKey) -> Failed:
    return Failed(
        "replay_diverged",
        f"This worker cannot read the task's step {key}, which a later release of Taskloom may "
        "have written. Upgrade the worker, then retry the task.",
    )
