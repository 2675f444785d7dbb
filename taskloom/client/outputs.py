"""A task's output, read as the class that the caller names."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, get_origin

from pydantic import PydanticUserError, TypeAdapter, ValidationError
from typing_extensions import TypeVar

from taskloom_contract.errors import InvalidRequest, explain
from taskloom_contract.json_form.reading import read_as
from taskloom_contract.resources import Result, Task
from taskloom_contract.task_errors import UnexpectedOutput
from taskloom_contract.values import Json

Output = TypeVar("Output", default=Json, covariant=True)


class TypedResult(Result, Generic[Output]):
    """A `Result` whose `output` has the class that was named, and else is JSON."""

    if TYPE_CHECKING:
        output: Output  # type: ignore[assignment]
    else:
        output: Any  # Pydantic would take `Output` for its default, and dump only JSON.


class OutputReader:
    """Made before a task is started, so that a class that cannot be read starts none."""

    def __init__(self, kind: Any) -> None:
        self._kind = kind
        self._name = kind.__name__ if isinstance(kind, type) else f"{kind!r:.80}"
        if isinstance(kind, type) or get_origin(kind):
            with suppress(PydanticUserError, NameError):
                self._adapter: TypeAdapter[object] = TypeAdapter(kind)
                self._adapter.rebuild()  # Raises if a field's type is not defined.
                return
        raise InvalidRequest(
            f"An output cannot be read as {self._name}. Give `output` a class that pydantic can "
            "validate, such as the agent's own `output`."
        )

    def read(self, task: Task, result: Result) -> Result:
        try:
            output = read_as(self._kind, self._adapter, result.output)
        except ValidationError as error:
            raise self._refusal(task, result, explain(error)) from None
        except Exception as error:
            raise self._refusal(task, result, f"a validator raised {error!r:.200}") from error
        fields: dict[str, Any] = vars(result) | {"output": output}
        return TypedResult.model_construct(**fields)

    def _refusal(self, task: Task, result: Result, faults: str) -> UnexpectedOutput:
        if result.output is None:
            said = (
                f"Task {task.id} has no output to read as {self._name}; it ended with "
                f"{task.finish_reason}. Check that the agent {task.agent!r} has an `output`. The "
                "answer is in this error's `task.result`."
            )
            return UnexpectedOutput(said, task, "no_output")
        said = (
            f"The output of task {task.id} does not fit {self._name}: {faults}. Name the class "
            f"that the agent {task.agent!r} has. The output is in this error's `task.result`."
        )
        return UnexpectedOutput(said, task, "wrong_output")
