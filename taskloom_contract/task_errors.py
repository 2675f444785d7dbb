"""What waiting for a task, or for a workflow's call, can raise."""

from typing import Any

from taskloom_contract.errors import TaskloomError
from taskloom_contract.resources import Task


class TaskFailed(TaskloomError):
    """The task ended without an answer. `task` has the details, and any partial result."""

    def __init__(self, task: Task) -> None:
        ending = "was cancelled" if task.status == "cancelled" else "failed"
        cause = task.error.message if task.error else task.finish_reason
        code = task.error.code if task.error else task.finish_reason
        super().__init__(f"Task {task.id} {ending}: {cause}", code=code)
        self.task = task

    def __reduce__(self) -> tuple[type["TaskFailed"], tuple[Task]]:
        return type(self), (self.task,)


class WaitTimeout(TaskloomError, TimeoutError):
    """The time to wait is over. The task goes on, and `task` is its latest state."""

    code = "wait_timeout"

    def __init__(self, task: Task) -> None:
        super().__init__(f"Task {task.id} is still {task.status}. Wait again, or cancel it.")
        self.task = task

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.task,)


class CallTimeout(WaitTimeout):
    """The `WaitTimeout` of `ctx.wait_for` or `ctx.approval`. It has a `name`, and no `task`."""

    def __init__(self, name: str, message: str) -> None:
        TaskloomError.__init__(self, message)
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self.message)


class StepFailed(TaskloomError):
    """A workflow's step has failed. `error_class` names the class of what its function raised."""

    def __init__(self, name: str, cause: str, code: str, error_class: str) -> None:
        super().__init__(f"The step {name!r} failed: {cause}", code=code)
        self.name = name
        self.error_class = error_class
        self._cause = cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self._cause, self.code, self.error_class)


class UnexpectedOutput(TaskloomError):
    """The task is complete, but has no output of the class that was named.

    `task.result` has the answer and the output as they are.
    """

    def __init__(self, message: str, task: Task, code: str) -> None:
        super().__init__(message, code=code)
        self.task = task

    def __reduce__(self) -> tuple[type["UnexpectedOutput"], tuple[str, Task, str]]:
        return type(self), (self.message, self.task, self.code)
