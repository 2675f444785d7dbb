"""Sending a tool's function to a child: by name if the child can import it, or else whole."""

import io
import sys
from importlib import import_module
from operator import attrgetter
from types import FunctionType
from typing import Any

import cloudpickle

from taskloom_contract.errors import ConfigError
from taskloom_planner.tool_calls.failures import describe
from taskloom_planner.tools.definition import Tool


def pickled(tool: Tool, value: object) -> bytes:
    """Raises `ConfigError`."""
    buffer = io.BytesIO()
    try:
        _Pickler(buffer).dump(value)
    except Exception as error:
        raise ConfigError(
            f"The isolated tool {tool.name!r} cannot be sent to another process "
            f"({describe(error)}). Define it at the top level of a module that can be imported, "
            "and open its connections inside it."
        ) from None
    return buffer.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Under a decorated function's name cloudpickle finds the `Tool`, and so would copy it.

    A copy has copies of its module's globals, which may be large, and keeps nothing between calls.
    """

    def reducer_override(self, value: Any) -> Any:
        function = value.__wrapped__ if isinstance(value, Tool) else value
        if isinstance(function, FunctionType) and _is_importable_tool(function):
            load = _import_tool if isinstance(value, Tool) else _import_function
            return load, (function.__module__, function.__qualname__)
        if isinstance(value, Tool):  # One tool calls another, which needs only its function.
            return _itself, (function,)
        return super().reducer_override(value)


def _is_importable_tool(function: FunctionType) -> bool:
    if function.__module__ == "__main__":
        return False
    try:
        found = attrgetter(function.__qualname__)(sys.modules[function.__module__])
    except (AttributeError, KeyError):
        return False
    return isinstance(found, Tool) and found.__wrapped__ is function


def _import_tool(module: str, name: str) -> Any:
    return attrgetter(name)(import_module(module))


def _import_function(module: str, name: str) -> Any:
    return _import_tool(module, name).__wrapped__


def _itself(value: object) -> object:
    return value
