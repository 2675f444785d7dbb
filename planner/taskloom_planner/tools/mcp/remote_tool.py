"""A tool from an input schema as servers write it."""

from collections.abc import Awaitable, Callable

from taskloom_contract.errors import ConfigError
from taskloom_contract.restrictions import SideEffects
from taskloom_contract.values import Json, JsonObject
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool, ToolOptions

_Call = Callable[[JsonObject, ToolContext], Awaitable[object]]


def remote_tool(given: Json, call: _Call, side_effects: SideEffects, options: ToolOptions) -> Tool:
    """Raises `ConfigError` if no object of arguments can fit the schema."""
    from taskloom_planner.tools.json_schema import check_references

    schema = _of_an_object(given)
    check_references(options["name"], schema)
    return Tool.from_schema(schema, call, side_effects=side_effects, **options)


def name_of(remote: object) -> str:
    name = remote.get("name") if isinstance(remote, dict) else None
    return name if isinstance(name, str) else ""


def _of_an_object(given: Json) -> JsonObject:
    kind = (given.get("type") or "object") if isinstance(given, dict) else None
    if not isinstance(given, dict) or "object" not in (kind if isinstance(kind, list) else [kind]):
        raise ConfigError("Its input schema describes no JSON object.")
    # Some languages write an empty list or map as null, and PHP an empty map as a list.
    stated: JsonObject = {
        k: v for k, v in given.items() if v is not None and (k, v) != ("properties", [])
    }
    return stated | {"type": "object"}
