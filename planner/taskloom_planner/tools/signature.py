"""What a tool takes and returns: read from its function, or given as a JSON schema."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol, Self, TypeAlias

import structlog
from pydantic import BaseModel, PydanticUserError, ValidationError
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_json

from taskloom_contract.errors import ConfigError, explain
from taskloom_contract.json_form.limits import NoJsonForm
from taskloom_contract.json_form.walk import Walk
from taskloom_contract.values import Json, JsonObject, clip, plain
from taskloom_planner.argument_text import has_written
from taskloom_planner.tools.artifacts import Attachments
from taskloom_planner.tools.callables import Outline
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.hints import ForPydantic, Names
from taskloom_planner.tools.parameters import Parameters
from taskloom_planner.tools.readings import DECIMAL, with_digits
from taskloom_planner.tools.result import CallFailed, ToolResult
from taskloom_planner.tools.returns import Returns

log = structlog.get_logger()

Bound: TypeAlias = Callable[[ToolContext], object]
"""A tool's function with its arguments in place."""


class BadArguments(CallFailed):
    def __init__(self, faults: str, missing: Sequence[str] = ()) -> None:
        super().__init__("invalid_arguments", f"Invalid arguments: {faults}. Correct the call.")
        self.faults = faults
        self.missing = missing
        """The absent fields, if nothing else is wrong."""


class Signature(Protocol):
    schema: JsonObject
    takes_context: bool

    @property
    def result_hint(self) -> Any: ...

    def bind_values(
        self, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> tuple[JsonObject, Bound]:
        """Like `bind`, for a call from code. It also gives the arguments as a model writes them."""

    def bind(self, args: JsonObject) -> Bound:
        """Validate the arguments, or raise `BadArguments`."""

    def keep_digits(self, args: JsonObject) -> JsonObject:
        """With text in place of each `Decimal` that would lose digits once it is stored."""

    def dump(self, returned: object, attachments: Attachments) -> Json:
        """Validate what the function returned, and give its JSON, less its marked fields."""


@dataclass(frozen=True)
class BoundCall:
    function: Callable[..., object]
    arguments: Callable[[ToolContext], tuple[list[object], dict[str, object]]]

    def __call__(self, ctx: ToolContext) -> object:
        by_position, by_name = self.arguments(ctx)
        return self.function(*by_position, **by_name)


class TypedSignature:
    """Of a function that takes one pydantic model or plain parameters, and perhaps `ctx`."""

    def __init__(self, name: str, function: Callable[..., object], outline: Outline) -> None:
        self._function = function
        self._outline = outline
        self._names = Names(outline.function)
        try:
            self._parameters = Parameters(name, outline, self._names)
            self.schema = input_schema(self._parameters.model)
        except PydanticUserError as error:
            raise ConfigError(
                f"The types of the tool {name!r} have no JSON form: {error.message.splitlines()[0]}"
                " Use JSON types or pydantic models. Bind other objects with `functools.partial`, "
                "or pass them in `ctx.resources` or `ctx.tool_context`."
            ) from None
        except (AttributeError, NameError, SyntaxError, TypeError, ValueError) as error:
            raise ConfigError(
                f"Cannot read the types of the tool {name!r}: {error}. Define or import them at "
                "the top level of its module, above the tool."
            ) from None
        self.takes_context = bool(self._parameters.contexts)
        self.description = self._parameters.description
        if self.schema.get("type") != "object":
            raise ConfigError(f"The tool {name!r} takes no JSON object. Give its model fields.")

    def calling(self, function: Callable[..., object]) -> Self:
        """The same signature, for a method that has now been bound."""
        bound = copy(self)
        bound._function = function
        return bound

    def keep_digits(self, args: JsonObject) -> JsonObject:
        return self._with_digits(args, only_lossy=True)

    def bind(self, args: JsonObject) -> Bound:
        exact = self._with_digits(args, only_lossy=False)
        try:
            parsed = parse(self._parameters.model, exact)
        except (AttributeError, TypeError):
            if exact == args:
                raise
            parsed = parse(self._parameters.model, args)  # A validator needs a number, not text.
        return BoundCall(self._function, partial(self._parameters.arguments, parsed))

    def bind_values(
        self, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> tuple[JsonObject, Bound]:
        try:
            shown, parsed = self._parameters.from_call(args, kwargs)
        except ValidationError as error:
            raise BadArguments(explain(error)) from None
        except (TypeError, NoJsonForm) as error:
            raise BadArguments(str(error)) from None
        return shown, BoundCall(self._function, partial(self._parameters.arguments, parsed))

    def dump(self, returned: object, attachments: Attachments) -> Json:
        return dump_as(self._returns, returned, attachments)

    def _with_digits(self, args: JsonObject, *, only_lossy: bool) -> JsonObject:
        if not has_written(args):
            return args
        return with_digits(args, self._marked_schema, only_lossy=only_lossy)

    @cached_property
    def _marked_schema(self) -> JsonObject:
        return self._parameters.model.model_json_schema(schema_generator=_DecimalsMarked)

    @cached_property
    def _returns(self) -> Returns:
        return Returns(self.result_hint)

    @cached_property
    def result_hint(self) -> Any:
        """Read at the first call, when all that the annotation may name has been defined."""
        try:
            return ForPydantic(self._names)(self._names.hint(self._outline.returns))
        except (AttributeError, NameError, SyntaxError, TypeError) as error:
            log.warning("tool.result_unchecked", tool=self._outline.name, reason=str(error))
            return Any


class SchemaSignature:
    """Of a function `(args, ctx)` whose arguments a JSON schema describes."""

    def __init__(
        self, name: str, function: Callable[[JsonObject, ToolContext], object], schema: JsonObject
    ) -> None:
        from taskloom_planner.tools.json_schema import validator_of  # jsonschema is slow to import.

        self._function = function
        self.takes_context = True
        self.result_hint: Any = Any
        self.schema: JsonObject = {"type": "object", "properties": {}, **schema}
        self._validator = validator_of(name, self.schema)

    def bind(self, args: JsonObject) -> Bound:
        if not (faults := list(self._validator.iter_errors(args))):
            return partial(self._function, args)
        said = "; ".join(
            f"{'.'.join(map(str, fault.path))}: {clip(fault.message, 200)}".removeprefix(": ")
            for fault in faults[:10]
        )
        if all(fault.validator == "required" and not fault.path for fault in faults):
            required = dict.fromkeys(name for fault in faults for name in fault.validator_value)
            raise BadArguments(said, [name for name in required if name not in args])
        raise BadArguments(said)

    def bind_values(
        self, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> tuple[JsonObject, Bound]:
        if args:
            raise BadArguments("this tool takes its arguments by name")
        shown = {name: plain(value) for name, value in kwargs.items()}
        return shown, self.bind(shown)

    def keep_digits(self, args: JsonObject) -> JsonObject:
        """A schema has no `Decimal`, so the function gets ordinary floats."""
        return {name: plain(value) for name, value in args.items()}

    def dump(self, returned: object, attachments: Attachments) -> Json:
        data = returned.data if isinstance(returned, ToolResult) else returned
        return Walk(attachments).json(data)


def dump_as(returns: Returns, returned: object, attachments: Attachments) -> Json:
    if isinstance(returned, ToolResult):
        return Walk(attachments).json(returned.data)
    return returns.json(returned, attachments)


def parse(model: type[Any], args: JsonObject) -> Any:
    """Validate as JSON, so that a strict model takes a date or a tuple as a model writes it."""
    try:
        return model.model_validate_json(to_json(args))
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)
        only_absent = all(f["type"] == "missing" and len(f["loc"]) == 1 for f in faults)
        missing = [str(fault["loc"][0]) for fault in faults] if only_absent else []
        raise BadArguments(explain(error), missing) from None


def input_schema(model: type[BaseModel]) -> JsonObject:
    """The model's schema, without what would cost tokens in every request and say nothing."""
    schema = model.model_json_schema(schema_generator=_Untitled)
    if reference := schema.pop("$ref", None):
        schema |= schema["$defs"][reference.rpartition("/")[2]]
    schema.pop("title", None)
    return schema


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


class _DecimalsMarked(GenerateJsonSchema):
    def decimal_schema(self, schema: object) -> dict[str, Any]:
        return {DECIMAL: True, "type": ["number", "string"]}
