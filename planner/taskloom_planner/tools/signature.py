"""What a tool takes and returns: read from its function, or given as a JSON schema."""

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Annotated, Any, Protocol, TypeAlias, get_type_hints

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PydanticUserError,
    TypeAdapter,
    ValidationError,
    create_model,
)
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_json

from taskloom_contract.errors import ConfigError, explain
from taskloom_contract.values import JsonObject, clip
from taskloom_planner.tools.artifacts import Attachments
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.result import CallFailed, ToolResult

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

    def bind(self, args: JsonObject) -> Bound:
        """Validate the arguments, or raise `BadArguments`."""

    def dump(self, returned: object, attachments: Attachments) -> object:
        """Validate what the function returned, and take its marked fields out."""


class TypedSignature:
    """Of a function that takes one pydantic model or plain parameters, and perhaps `ctx`."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self._function = function
        try:
            parameters = dict(inspect.signature(function).parameters)
            hints = get_type_hints(_annotated(function), include_extras=True)
        except (NameError, TypeError, ValueError) as error:
            raise ConfigError(
                f"Cannot read the types of the tool {name!r}: {error}. Define or import them at "
                "the top level of its module."
            ) from None
        for parameter in parameters.values():
            if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise ConfigError(
                    f"The tool {name!r} has the parameter `{parameter}`, which a model cannot "
                    "fill by name. Use named parameters, or one pydantic model."
                )
        self._contexts = [p for p in parameters if p == "ctx" or hints.get(p) is ToolContext]
        types = {p: hints.get(p, Any) for p in parameters if p not in self._contexts}
        self.takes_context = bool(self._contexts)
        self._names = list(types)
        self._takes_model = len(types) == 1 and _is_model(types[self._names[0]])
        try:
            self._model: type[BaseModel] = (
                types[self._names[0]] if self._takes_model else _gather(name, types, parameters)
            )
            self.schema = input_schema(self._model)
            self._returns = _adapter(hints.get("return", Any))
        except PydanticUserError as error:
            raise ConfigError(
                f"The types of the tool {name!r} have no JSON form: {error.message.splitlines()[0]}"
                " Use JSON types or pydantic models, and pass other objects in `ctx.tool_context`."
            ) from None
        if self.schema.get("type") != "object":
            raise ConfigError(f"The tool {name!r} takes no JSON object. Give its model fields.")

    def bind(self, args: JsonObject) -> Bound:
        parsed = parse(self._model, args)
        values = [parsed] if self._takes_model else parsed.__dict__.values()
        named = dict(zip(self._names, values, strict=True))
        return lambda ctx: self._function(**named, **dict.fromkeys(self._contexts, ctx))

    def dump(self, returned: object, attachments: Attachments) -> object:
        if isinstance(returned, ToolResult):
            adapter, valid = _adapter(Any), returned.data
        else:
            try:
                adapter, valid = self._returns, self._returns.validate_python(returned)
            except ValidationError as error:
                said = f"The tool ran, but its result is not of its type: {explain(error)}."
                raise CallFailed("invalid_result", said) from None
        return adapter.dump_python(valid, by_alias=True, context=attachments, warnings=False)


class SchemaSignature:
    """Of a function `(args, ctx)` whose arguments a JSON schema describes."""

    def __init__(
        self, name: str, function: Callable[[JsonObject, ToolContext], object], schema: JsonObject
    ) -> None:
        from jsonschema import Draft202012Validator, SchemaError, validators

        self._function = function
        self.takes_context = True
        self.schema: JsonObject = {"type": "object", "properties": {}, **schema}
        self._dialect = validators.validator_for(self.schema, Draft202012Validator)
        try:
            self._dialect.check_schema(self.schema)
        except SchemaError as error:
            raise ConfigError(
                f"The tool {name!r} has an invalid JSON schema: {error.message}. Correct it."
            ) from None

    @cached_property
    def _validator(self) -> Any:
        from referencing import Registry

        # The default registry would fetch a `$ref` from wherever a server's schema points.
        return self._dialect(self.schema, registry=Registry())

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

    def dump(self, returned: object, attachments: Attachments) -> object:
        return returned.data if isinstance(returned, ToolResult) else returned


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


def _annotated(function: Callable[..., object]) -> object:
    while isinstance(function, partial):
        function = function.func
    return function if inspect.isroutine(function) else type(function).__call__


def _is_model(hint: object) -> bool:
    return inspect.isclass(hint) and BaseModel in hint.__mro__


def _gather(
    name: str, types: dict[str, Any], parameters: dict[str, inspect.Parameter]
) -> type[BaseModel]:
    # Under aliases, a parameter may have a name that a model's field may not, such as `schema`.
    fields: dict[str, Any] = {}
    for number, (parameter, hint) in enumerate(types.items()):
        default = parameters[parameter].default
        fields[f"p{number}"] = (
            Annotated[hint, Field(alias=parameter)],
            ... if default is inspect.Parameter.empty else default,
        )
    return create_model(name, __config__=ConfigDict(extra="forbid"), **fields)


def _adapter(hint: Any) -> TypeAdapter[Any]:
    try:
        return TypeAdapter(Any if hint is ToolResult else hint)
    except PydanticUserError:
        return TypeAdapter(hint, config=ConfigDict(arbitrary_types_allowed=True))
