"""Finding a planner by name: the built-in ones, then the `taskloom.planners` entry points.

Names come from API callers, so a name only ever selects from these two lists.
"""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from taskloom_contract.errors import ConfigError, InvalidRequest
from taskloom_contract.values import clip
from taskloom_planner.strategies.interface import Planner

GROUP = "taskloom.planners"

_BUILT_IN = {
    name: EntryPoint(name, f"{__package__}.{name}:{type_name}", GROUP)
    for name, type_name in {
        "reactive": "Reactive",
        "plan_execute_reflect": "PlanExecuteReflect",
        "reflect_decide_act": "ReflectDecideAct",
    }.items()
}


def find_planner(planner: str | Planner) -> Planner:
    if isinstance(planner, Planner):
        return planner
    if planner not in _BUILT_IN and planner not in _installed():
        raise InvalidRequest(
            f"There is no planner {clip(planner, 100)!r}. Use one of: "
            f"{', '.join(planner_names())}.",
            code="unknown_planner",
        )
    return _load(planner)


def planner_name(planner: str | Planner) -> str:
    """What to call a planner in listings: its registered name, or else its class's."""
    if isinstance(planner, str):
        return planner
    kind = type(planner)
    path = f"{kind.__module__}:{kind.__qualname__}"
    points = {**_installed(), **_BUILT_IN}
    return next((name for name, point in points.items() if point.value == path), kind.__name__)


def planner_names() -> list[str]:
    return [*_BUILT_IN, *sorted(_installed().keys() - _BUILT_IN.keys())]


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


@cache
def _load(name: str) -> Planner:
    point = _BUILT_IN.get(name) or _installed()[name]
    remedy = "Point it at a `Planner`, or at a subclass that takes no arguments."
    try:
        found = point.load()
        planner = found() if isinstance(found, type) else found
    except Exception as error:
        raise ConfigError(
            f"The planner {name!r} ({point.value}) could not be loaded: "
            f"{type(error).__name__}: {error}. {remedy}"
        ) from error
    if not isinstance(planner, Planner):
        raise ConfigError(f"The entry point {name!r} ({point.value}) is no planner. {remedy}")
    return planner
