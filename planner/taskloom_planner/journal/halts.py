"""The closed set of reasons for which a run leaves its worker without an answer."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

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

    key: str


@dataclass(frozen=True)
class ForTime:
    seconds: float
    why: str


@dataclass(frozen=True)
class Interrupted:
    control: Control


@dataclass(frozen=True)
class Failed:
    code: str
    message: str
    finish_reason: Literal["no_path", "budget_exhausted", "error"] = "error"


Halt: TypeAlias = ForChildren | ForAnswer | ForTime | Interrupted | Failed


class Halted(BaseException):
    """Leaves a step unfinished. The step runs again from its start when the task next runs.

    It is no `Exception`, so a tool's `except Exception` cannot swallow it.
    """

    def __init__(self, halt: Halt) -> None:
        self.halt = halt


class LeaseLost(BaseException):
    """The task was cancelled or given to another worker. This run may write nothing more."""
