"""`breakpoint()` in a process that has no terminal."""

import sys

import structlog


def ignore_breakpoints() -> None:
    """pdb would wait for input that never comes, and in an async tool all tasks with it."""
    sys.breakpointhook = _log_and_go_on


def _log_and_go_on(*_: object, **__: object) -> None:
    frame = sys._getframe(1)  # noqa: SLF001
    structlog.get_logger().warning(
        "breakpoint.ignored",
        at_line=f"{frame.f_code.co_filename}:{frame.f_lineno}",
        message="A breakpoint stops only the worker of a `taskloom dev` that runs in a terminal.",
    )
