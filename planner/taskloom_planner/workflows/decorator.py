"""`@workflow`."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar, Unpack, overload

from pydantic import ValidationError

from taskloom_contract.errors import ConfigError, explain
from taskloom_planner.agent_settings import TaskSettingsFields
from taskloom_planner.tools.callables import outline
from taskloom_planner.workflows.context import WorkflowContext
from taskloom_planner.workflows.definition import Signature, Workflow

In = TypeVar("In")
Out = TypeVar("Out")


class WorkflowOptions(TaskSettingsFields, total=False):
    name: str
    """The function's, by default."""


class _Decorator(Protocol):
    @overload
    def __call__(
        self, function: Callable[[In, WorkflowContext], Awaitable[Out]], /
    ) -> Workflow[In, Out]: ...
    @overload
    def __call__(
        self, function: Callable[[WorkflowContext], Awaitable[Out]], /
    ) -> Workflow[None, Out]: ...


@overload
def workflow(function: Callable[[In, WorkflowContext], Awaitable[Out]], /) -> Workflow[In, Out]: ...
@overload
def workflow(function: Callable[[WorkflowContext], Awaitable[Out]], /) -> Workflow[None, Out]: ...
@overload
def workflow(**options: Unpack[WorkflowOptions]) -> _Decorator: ...
def workflow(function: Any = None, /, **options: Unpack[WorkflowOptions]) -> Any:
    """Make an `async def` of an input and `ctx` a workflow. Its docstring is its description."""

    def declare(function: Any) -> Workflow:
        if not callable(function):
            raise ConfigError(
                f"`@workflow` goes on a function, and {function!r:.80} is none. Give its options "
                "by name, as in `@workflow(name=...)`."
            )
        about = outline(function)
        fields = {"name": about.name, "description": about.doc, **options}
        try:
            return Workflow.model_validate(
                {**fields, "function": function, "signature": Signature(function)}
            )
        except ValidationError as error:
            raise ConfigError(
                f"Correct the options of the workflow {fields['name']!r}: {explain(error)}."
            ) from None

    return declare if function is None else declare(function)
