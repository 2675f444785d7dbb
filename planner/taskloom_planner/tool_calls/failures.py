"""What a tool raises, as the failure of its call."""

from taskloom_planner.journal.halts import Halted, LeaseLost
from taskloom_planner.tools.result import CallFailed


class Retriable(CallFailed):
    """Another try may go better."""


class CutOff(CallFailed):
    """The tool's process died, so nobody knows whether its effect has happened."""


def translated(error: BaseException) -> BaseException:
    # A tool's `TaskGroup` wraps what is raised in it, a pause included.
    raised = error
    if isinstance(error, BaseExceptionGroup):
        error = error.subgroup(LeaseLost) or error.subgroup(Halted) or error
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, Halted | LeaseLost | CallFailed):
        return error
    return Retriable("tool_error", describe(error), error_class=type(error).__name__, raised=raised)


def describe(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        return type(error).__name__
