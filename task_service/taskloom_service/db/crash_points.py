"""Named places around every commit, at which a test can make the process fail."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

CrashHook: TypeAlias = Callable[[str], None]
"""Gets names such as `claim.before_commit` and `commit_step.after_commit`."""


def reach(
    hook: CrashHook | None, operations: Iterable[str], when: Literal["before", "after"]
) -> None:
    if hook:
        for operation in operations:
            hook(f"{operation}.{when}_commit")
