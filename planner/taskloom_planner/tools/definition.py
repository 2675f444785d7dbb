"""Declaring tools."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from copy import copy
from typing import Any, Concatenate, Generic, Self, TypedDict, Unpack, cast, overload

from pydantic import Field, ValidationError
from pydantic_core import to_json
from typing_extensions import ParamSpec, TypeVar

from taskloom_contract.errors import ConfigError, InvalidRequest, explain
from taskloom_contract.many import Many
from taskloom_contract.restrictions import SideEffects
from taskloom_contract.values import DataObject, Frozen, JsonObject, Key, Name
from taskloom_planner.messages import ToolSpec
from taskloom_planner.tools.callables import Outline, is_unbound_method, outline
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.signature import (
    BadArguments,
    SchemaSignature,
    Signature,
    TypedSignature,
)

P = ParamSpec("P", default=...)
R = TypeVar("R", default=Any, covariant=True)
Given = ParamSpec("Given")
Returned = TypeVar("Returned")
Owner = TypeVar("Owner")

# Providers refuse dots, so a name with an underscore in that place would collide on the wire.
_RESERVED = re.compile(
    r"tasks[._](spawn|wait|list|get|cancel|prioritize|apply_patch)|artifacts[._]read"
)


class ToolOptions(TypedDict, total=False):
    name: str
    """The function's, by default."""
    desc: str
    """The function's docstring, by default."""
    tags: Many[str]
    auth_scopes: Many[str]
    """The caller's key must have each of these."""
    safety_notes: str
    examples: Sequence[Mapping[str, object]]
    """Shown to the model. Each is valid arguments, or `{"args": ..., "description": ...}`."""
    idempotent: bool
    """Running it again with the same `ctx.idempotency_key` does no harm."""
    timeout_s: float | None
    retries: int
    background: bool
    """A call starts a child job, and returns its `task_id`."""
    cache_ttl_s: float | None
    queue: str | None
    """Where it runs as a job. The agent's queue, by default."""
    max_concurrent: int | None
    """How many calls may run at once, over all workers."""
    isolated: bool
    """A sync tool runs in a child process, which a timeout or a cancel kills."""


class _Declaration(Frozen):
    name: Name
    side_effects: SideEffects
    desc: str = ""
    tags: frozenset[Key] = frozenset()
    auth_scopes: frozenset[Key] = frozenset()
    safety_notes: str = ""
    examples: tuple[DataObject, ...] = ()
    idempotent: bool = False
    timeout_s: float | None = Field(default=None, gt=0)
    retries: int = Field(default=0, ge=0, le=20)
    background: bool = False
    cache_ttl_s: float | None = Field(default=None, gt=0, le=10**9)
    queue: Name | None = None
    max_concurrent: int | None = Field(default=None, ge=1)
    isolated: bool = False


class Tool(Generic[P, R]):
    """A function that a model may call. It can still be called as the function."""

    def __init__(
        self,
        function: Callable[P, R],
        *,
        side_effects: SideEffects,
        input_schema: JsonObject | None = None,
        **options: Unpack[ToolOptions],
    ) -> None:
        if isinstance(function, Tool):  # Its scopes, tags and limits must not get lost.
            earlier_schema, earlier_options = function._given  # noqa: SLF001
            input_schema, options = input_schema or earlier_schema, earlier_options | options
            function = function.__wrapped__
        self._given: tuple[JsonObject | None, ToolOptions] = input_schema, options
        about = _outline(function, options)
        declared = _declare(about, side_effects, options)
        self.name = declared.name
        self.desc = declared.desc
        self.side_effects = declared.side_effects
        self.tags = declared.tags
        self.auth_scopes = declared.auth_scopes
        self.idempotent = declared.idempotent
        self.timeout_s = declared.timeout_s
        self.retries = declared.retries
        self.background = declared.background
        self.cache_ttl_s = declared.cache_ttl_s
        self.queue = declared.queue
        self.max_concurrent = declared.max_concurrent
        self.isolated = declared.isolated
        self.has_effects = side_effects not in ("pure", "read")
        self.is_async = about.is_async
        self.needs_instance = input_schema is None and is_unbound_method(function)
        """It is a method, which becomes a tool when it is taken from an instance."""
        self.__wrapped__: Callable[P, R] = function
        self.__doc__ = about.doc or None
        if self.needs_instance:
            about = about.without_first()
        self.signature: Signature = (
            TypedSignature(self.name, function, about)
            if input_schema is None
            else SchemaSignature(self.name, cast(Any, function), input_schema)
        )
        self._check()
        examples = [self.check_example(example) for example in declared.examples]
        if isinstance(self.signature, TypedSignature) and not options.get("desc"):
            declared = declared.model_copy(update={"desc": self.signature.description})
        self.spec = ToolSpec(self.name, _describe(declared, examples), self.signature.schema)

    @classmethod
    def from_schema(
        cls,
        input_schema: dict[str, Any],
        call: Callable[[JsonObject, ToolContext], Awaitable[object]],
        *,
        side_effects: SideEffects = "external",
        **options: Unpack[ToolOptions],
    ) -> Self:
        """A tool that lives elsewhere. `call(args, ctx)` gets arguments that fit the schema."""
        return cls(cast(Any, call), side_effects=side_effects, input_schema=input_schema, **options)

    def __call__(self, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.__wrapped__(*args, **kwargs)

    @overload
    def __get__(self, instance: None, owner: type | None = None, /) -> Self: ...
    @overload  # Matches only a `Tool` of unknown parameters, since no real one takes these.
    def __get__(
        self: "Tool[[None, None, None, None], R]", instance: object, owner: type | None = None, /
    ) -> "Tool[..., R]": ...
    @overload
    def __get__(
        self: "Tool[Concatenate[Owner, Given], R]", instance: Owner, owner: type | None = None, /
    ) -> "Tool[Given, R]": ...
    @overload
    def __get__(self, instance: object, owner: type | None = None, /) -> Self: ...
    def __get__(self, instance: object, owner: type | None = None, /) -> "Tool[..., Any]":
        """A method's tool is bound as the method would be."""
        method: Any = self.__wrapped__
        if not self.needs_instance or (instance is None and not isinstance(method, classmethod)):
            return self
        assert isinstance(self.signature, TypedSignature)
        bound = copy(self)
        bound.needs_instance = False
        bound.__wrapped__ = method.__get__(instance, owner)
        bound.signature = self.signature.calling(bound.__wrapped__)
        return bound

    def __repr__(self) -> str:
        return f"Tool({self.name!r}, side_effects={self.side_effects!r})"

    def check_args(self, args: JsonObject | None) -> None:
        """Raise `InvalidRequest` unless the tool takes these arguments."""
        try:
            self.signature.bind(args or {})
        except BadArguments as error:
            faults = error.faults
        except Exception as error:
            faults = f"its validator raised {type(error).__name__}"
        else:
            return
        raise InvalidRequest(
            f"The `args` do not fit the tool {self.name!r}: {faults}.", code="invalid_arguments"
        )

    def _check(self) -> None:
        if _RESERVED.fullmatch(self.name) and not isinstance(self, BuiltIn):
            raise ConfigError(f"{self.name!r} is a built-in tool. Give yours another `name`.")
        if self.isolated and (self.is_async or isinstance(self.signature, SchemaSignature)):
            raise ConfigError(
                f"The tool {self.name!r} cannot be `isolated`, which is for a plain `def` with "
                "typed parameters. Make it one, with `asyncio.run` inside if it must await, or "
                "take out `isolated`."
            )
        if self.cache_ttl_s and self.has_effects:
            raise ConfigError(
                f"The tool {self.name!r} is `{self.side_effects}`, so a cached result would skip "
                "its effect. Take out `cache_ttl_s`, or declare it `pure` or `read`."
            )

    def check_example(self, given: JsonObject) -> str:
        """Return its line of the description, or raise `ConfigError`."""
        readings = [(given, "")]
        match given:
            case {"args": dict(args), "description": str(text)} if len(given) == 2:
                # A tool may itself take `args` and a `description`.
                properties = self.signature.schema.get("properties")
                may_be_plain = isinstance(properties, dict) and "args" in properties
                readings = [*readings[:may_be_plain], (args, f" ({text})" if text else "")]
        for args, about in readings:
            try:
                self.check_args(args)
                return f"Example arguments{about}: {to_json(args).decode()}"
            except InvalidRequest as error:
                fault = error.message
        raise ConfigError(f"{fault} Correct its `examples`.")


class BuiltIn(Tool):
    """A tool of Taskloom's own, which may have a reserved name."""


class ToolSource(ABC):
    """Tools that are known only on a worker, such as those of an MCP server."""

    @abstractmethod
    async def tools(self) -> Sequence[Tool]:
        """Called each time a task starts or resumes, so keep what is costly to find."""

    @abstractmethod
    async def aclose(self) -> None:
        """Called when the worker stops."""


def tool(
    function: None = None,
    /,
    *,
    side_effects: SideEffects | None = None,
    **options: Unpack[ToolOptions],
) -> Callable[[Callable[Given, Returned]], Tool[Given, Returned]]:
    """Make a function a tool. `side_effects` is required: it decides policy and recovery.

    The function is sync or async, and takes one pydantic model or plain typed parameters, and
    optionally `ctx`.
    """
    if function is not None or side_effects is None:
        raise ConfigError(
            'A tool must say what it does to the world. Write `@tool(side_effects="read")`, with '
            "one of: pure, read, write, external, stateful."
        )
    return lambda decorated: Tool(decorated, side_effects=side_effects, **options)


def _outline(function: object, options: ToolOptions) -> Outline:
    is_function = callable(function) or isinstance(function, classmethod)
    if not is_function or inspect.isclass(function):
        raise ConfigError(f"`@tool` goes on a function or a method, and {function!r} is neither.")
    try:
        about = outline(function)
    except (TypeError, ValueError) as error:
        raise ConfigError(
            f"Cannot read the parameters of {options.get('name') or function!r}: {error}. Call it "
            "from a function of your own, and make that the tool."
        ) from None
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise ConfigError(
            f"The tool {options.get('name') or about.name!r} is a generator. Return its result, "
            "and stream with `ctx.emit_chunk`."
        )
    return about


def _declare(about: Outline, side_effects: str, options: ToolOptions) -> _Declaration:
    name = options.get("name") or about.name
    given = {key: value for key, value in options.items() if value is not None}
    defaults = {"name": name, "desc": about.doc, "side_effects": side_effects}
    try:
        return _Declaration.model_validate(defaults | given)
    except ValidationError as error:
        raise ConfigError(f"Correct the options of the tool {name!r}: {explain(error)}.") from None


def _describe(declared: _Declaration, examples: Sequence[str]) -> str:
    lines = [
        declared.desc,
        "Runs as a background task: the call returns its task_id." if declared.background else "",
        f"Safety: {declared.safety_notes}" if declared.safety_notes else "",
        *examples,
    ]
    return "\n".join(filter(None, lines))
