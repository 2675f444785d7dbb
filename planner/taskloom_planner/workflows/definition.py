"""A workflow: a function, the types of its input and output, and its settings."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic

from pydantic import Field, PydanticUserError
from pydantic_core import from_json, to_json
from typing_extensions import TypeVar

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.agent_settings import TaskSettings
from taskloom_planner.tools.callables import outline
from taskloom_planner.tools.hints import ForPydantic, Names
from taskloom_planner.workflows.typed import Misfit, Typed, typed

In = TypeVar("In", default=Any, contravariant=True)
Out = TypeVar("Out", default=Any, covariant=True)

_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


class Signature:
    """Of an async function that takes an input, a context, or both."""

    def __init__(self, function: Callable[..., Awaitable[object]]) -> None:
        about = outline(function)
        self._names = Names(about.function)
        self._parameters = about.parameters
        self._returns = about.returns
        inputs = [each for each in about.parameters if not _is_context(each)]
        if not about.is_async or len(inputs) > 1 or any(p.kind in _VARIADIC for p in inputs):
            raise ConfigError(
                f"The workflow {about.name!r} must be an `async def` that takes one input and "
                "`ctx: WorkflowContext`. Put several values in a pydantic model or a dataclass."
            )
        self._input = inputs[0] if inputs else None

    @cached_property
    def input(self) -> Typed:
        return self._typed(self._input.annotation if self._input else None)

    @cached_property
    def output(self) -> Typed:
        return self._typed(self._returns)

    def read_input(self, given: Json) -> object:
        if given is None and self._input and self._input.default is not self._input.empty:
            return self._input.default
        return self.input.read(given)

    def arguments(self, given: object, ctx: object) -> tuple[list[object], dict[str, object]]:
        values = [(p, given if p is self._input else ctx) for p in self._parameters]
        by_name = {p.name: value for p, value in values if p.kind is p.KEYWORD_ONLY}
        return [value for p, value in values if p.name not in by_name], by_name

    def _typed(self, annotation: object) -> Typed:
        return typed(ForPydantic(self._names)(self._names.hint(annotation)))


class Workflow(TaskSettings, Generic[In, Out]):
    """What `@workflow` makes of a function. It goes into `App(agents=...)`."""

    function: Callable[..., Awaitable[Any]]
    signature: Signature = Field(repr=False)

    def check_types(self) -> None:
        """Called once the app is made, when all that the annotations name has been defined."""
        try:
            self.signature.input.schema, self.signature.output.schema  # noqa: B018
        except (PydanticUserError, AttributeError, NameError, SyntaxError, TypeError) as error:
            raise ConfigError(
                f"Cannot read the types of the workflow {self.name!r}: "
                f"{str(error).splitlines()[0]} Use JSON types, dataclasses or pydantic models, "
                "defined at the top level of its module."
            ) from None

    @property
    def input_schema(self) -> JsonObject:
        return self.signature.input.schema

    @property
    def schema_text(self) -> str:
        return to_json(self.input_schema).decode()

    def input_of(self, query: str | None, given: Json) -> Json:
        """The checked input. Where there is only a query, it is that text, or else its JSON."""
        readings = [given if query is None else query]
        with suppress(ValueError):
            readings += [from_json(query, allow_inf_nan=False)] if query else []
        for reading in readings:
            try:
                self.signature.read_input(reading)
                return reading
            except Misfit as misfit:
                fault = str(misfit)
        raise InvalidRequest(
            f"The `input` does not fit the workflow {self.name!r}, which takes "
            f"{self.signature.input}: {fault}.",
            code="invalid_input",
        )


def _is_context(parameter: inspect.Parameter) -> bool:
    return parameter.name == "ctx" or "WorkflowContext" in str(parameter.annotation)
