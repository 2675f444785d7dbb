"""What the user has said of a framework's tools, which say nothing of their effects themselves."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import TypedDict

from taskloom_contract.many import Many
from taskloom_contract.restrictions import SideEffects
from taskloom_contract.values import JsonObject
from taskloom_planner.tools.context import ToolContext
from taskloom_planner.tools.definition import Tool

_MAX_KEPT = 10_000


class AdoptedToolOptions(TypedDict, total=False):
    """As those of `@tool`."""

    tags: Many[str]
    auth_scopes: Many[str]
    idempotent: bool
    timeout_s: float | None
    retries: int
    max_concurrent: int | None


class Declarations:
    """Both mappings are by a tool's name, or else by the first glob that matches it."""

    def __init__(
        self,
        side_effects: Mapping[str, SideEffects],
        options: Mapping[str, AdoptedToolOptions],
        wrappers: set[str],
    ) -> None:
        self._side_effects = dict(side_effects)
        self._options = dict(options)
        self._wrappers = wrappers
        self._tools: dict[str, Tool] = {}

    def tool(self, name: str) -> Tool:
        """It has the rules of the framework's tool, and not its code."""
        if (tool := self._tools.get(name)) is None:
            default: SideEffects = "read" if name in self._wrappers else "external"
            effects = self._side_effects.get(_matching(name, self._side_effects), default)
            options = self._options.get(_matching(name, self._options), {})
            tool = Tool.from_schema({}, _never, side_effects=effects, name="tool", **options)
            tool.name = name  # A framework may allow names that `@tool` does not.
            if len(self._tools) < _MAX_KEPT:
                self._tools[name] = tool
        return tool


def _matching(name: str, by_glob: Mapping[str, object]) -> str:
    return name if name in by_glob else next((g for g in by_glob if fnmatchcase(name, g)), name)


async def _never(args: JsonObject, ctx: ToolContext) -> None:
    raise AssertionError("each call brings its own function")
