"""Declaring tools."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import Any, Self, TypedDict, Unpack

from pydantic import Field, ValidationError
from pydantic_core import to_json

from taskloom_contract.errors import ConfigError, InvalidRequest, explain
from taskloom_contract.restrictions import SideEffects
from taskloom_contract.values import DataObject, Frozen, JsonObject, Key, Name
from taskloom_planner.messages import ToolSpec
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.signature import (
    BadArguments,
    SchemaSignature,
    Signature,
    TypedSignature,
)

# Providers refuse dots, so a name with an underscore in that place would collide on the wire.
_RESERVED = re.compile(
    r"tasks[._](spawn|wait|list|get|cancel|prioritize|apply_patch)|artifacts[._]read"
)


class ToolOptions(TypedDict, total=False):
    name: str
    """The function's, by default."""
    desc: str
    """The function's docstring, by default."""
    tags: Collection[str]
    auth_scopes: Collection[str]
    """The caller's key must have each of these."""
    safety_notes: str
    examples: Sequence[Mapping[str, object]]
    """Valid arguments, shown to the model."""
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


class Tool:
    """A function that a model may call. It can still be called as the function."""

    def __init__(
        self,
        function: Callable[..., Any],
        *,
        side_effects: SideEffects,
        input_schema: JsonObject | None = None,
        **options: Unpack[ToolOptions],
    ) -> None:
        declared = _declare(function, side_effects, options)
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
        self.has_effects = side_effects not in ("pure", "read")
        self.is_async = inspect.iscoroutinefunction(function)
        self.__wrapped__ = function
        self.__doc__ = function.__doc__
        self.signature: Signature = (
            TypedSignature(self.name, function)
            if input_schema is None
            else SchemaSignature(self.name, function, input_schema)
        )
        self.spec = ToolSpec(self.name, _describe(declared), self.signature.schema)
        self._check(declared)

    @classmethod
    def from_schema(
        cls,
        input_schema: JsonObject,
        call: Callable[[JsonObject, ToolContext], Awaitable[object]],
        *,
        side_effects: SideEffects = "external",
        **options: Unpack[ToolOptions],
    ) -> Self:
        """A tool that lives elsewhere. `call(args, ctx)` gets arguments that fit the schema."""
        return cls(call, side_effects=side_effects, input_schema=input_schema, **options)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__wrapped__(*args, **kwargs)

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

    def _check(self, declared: _Declaration) -> None:
        if _RESERVED.fullmatch(self.name) and not isinstance(self, BuiltIn):
            raise ConfigError(f"{self.name!r} is a built-in tool. Give yours another `name`.")
        if self.cache_ttl_s and self.has_effects:
            raise ConfigError(
                f"The tool {self.name!r} is `{self.side_effects}`, so a cached result would skip "
                "its effect. Take out `cache_ttl_s`, or declare it `pure` or `read`."
            )
        for example in declared.examples:
            try:
                self.check_args(example)
            except InvalidRequest as error:
                raise ConfigError(f"{error.message} Correct its `examples`.") from None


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
) -> Callable[[Callable[..., Any]], Tool]:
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


def _declare(function: object, side_effects: str, options: ToolOptions) -> _Declaration:
    name = options.get("name") or getattr(function, "__name__", "")
    if not callable(function) or inspect.isclass(function) or isinstance(function, Tool):
        raise ConfigError(f"`@tool` goes on a function, once. {function!r} is none.")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise ConfigError(
            f"The tool {name!r} is a generator. Return its result, and stream with "
            "`ctx.emit_chunk`."
        )
    given = {key: value for key, value in options.items() if value is not None}
    defaults = {"name": name, "desc": inspect.getdoc(function) or "", "side_effects": side_effects}
    try:
        return _Declaration.model_validate(defaults | given)
    except ValidationError as error:
        raise ConfigError(f"Correct the options of the tool {name!r}: {explain(error)}.") from None


def _describe(declared: _Declaration) -> str:
    lines = [
        declared.desc,
        "Runs as a background task: the call returns its task_id." if declared.background else "",
        f"Safety: {declared.safety_notes}" if declared.safety_notes else "",
        *(f"Example arguments: {to_json(example).decode()}" for example in declared.examples),
    ]
    return "\n".join(filter(None, lines))
