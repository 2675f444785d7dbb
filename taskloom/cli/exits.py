"""Exit codes, for scripts."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    ERROR = 1
    USAGE = 2
    TASK_FAILED = 3
    TASK_CANCELLED = 4
    STILL_GOING = 5
    INTERRUPTED = 130
