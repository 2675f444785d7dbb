"""The agents that a tool's function refers to, by a closure, a global or an attribute."""

import dis
import functools
from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

MAX_DEPTH = 4
_MAX_ITEMS = 200


def referenced(
    start: object, is_wanted: Callable[[object], bool] | None, depth: int = MAX_DEPTH
) -> list[Any]:
    """Also through containers, and the app's functions that it calls. With `None`, everything."""
    found, seen = list[Any](), {id(start)}
    level, package = [start], _package(start)
    for _ in range(depth):
        following: list[object] = []
        for each in (inner for outer in level for inner in _inside(outer, package)):
            if id(each) not in seen:
                seen.add(id(each))
                if is_wanted is None or is_wanted(each):
                    found.append(each)
                if is_wanted is None or not (found and found[-1] is each):
                    following.append(each)
        level = following
    return found


def add_new(known: list[Any], found: list[Any]) -> None:
    """Add those that it lacks, by identity: agents may be equal, and cannot always be hashed."""
    known += {id(new): new for new in found if all(new is not old for old in known)}.values()


def rebound(value: Any, swap: Callable[[Any], Any], seen: tuple[int, ...] = ()) -> Any:
    """A copy of a function in which `swap` has replaced what it refers to. Else the same object."""
    if (swapped := swap(value)) is not value or id(value) in seen or len(seen) >= MAX_DEPTH:
        return swapped
    inner = functools.partial(rebound, swap=swap, seen=(*seen, id(value)))
    if type(value) is dict and len(value) <= _MAX_ITEMS:
        items = {key: inner(item) for key, item in value.items()}
        return value if all(items[key] is value[key] for key in value) else items
    if not isinstance(value, FunctionType):
        return value
    cells = {name: new for name, old in closure_of(value).items() if (new := inner(old)) is not old}
    names = {name: new for name, old in _globals(value).items() if (new := inner(old)) is not old}
    if names and any(i.opname == "STORE_GLOBAL" for i in dis.get_instructions(value)):
        names = {}  # It would write to the copy.
    return copied(value, cells, names) if cells or names else value


def closure_of(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            found[name] = cell.cell_contents
        except ValueError:  # It has no value yet.
            continue
    return found


def copied(
    function: FunctionType, cells: dict[str, Any], names: dict[str, Any] | None = None
) -> FunctionType:
    """With other values for some of the variables of its closure, and for some globals."""
    code = function.__code__
    closure = tuple(
        CellType(cells[name]) if name in cells else cell
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True)
    )
    space = _Globals(function.__globals__, names) if names else function.__globals__
    copy = FunctionType(code, space, function.__name__, function.__defaults__, closure)
    copy.__kwdefaults__ = function.__kwdefaults__
    functools.update_wrapper(copy, function)  # Annotations are then read from the original.
    return copy


class _Globals(dict[str, Any]):
    """All but a few are the module's own, as they are at each moment."""

    def __init__(self, module: dict[str, Any], own: dict[str, Any]) -> None:
        super().__init__({n: v for n, v in module.items() if n.startswith("__")} | own)
        self._module = module

    def __missing__(self, name: str) -> Any:
        return self._module[name]


def _inside(value: Any, package: str) -> Iterator[object]:
    if isinstance(value, functools.partial):
        yield from (value.func, *value.args, *value.keywords.values())
    elif isinstance(value, MethodType):
        yield from (value.__func__, value.__self__)
    elif isinstance(value, FunctionType):
        yield from closure_of(value).values()
        is_followed = _package(value) == package or "-packages" not in value.__code__.co_filename
        for each in _globals(value).values() if is_followed else ():
            yield each
            if isinstance(each, ModuleType):
                yield from (vars(each)[n] for n in _names(value.__code__) if n in vars(each))
    elif isinstance(value, dict | list | tuple) and len(value) <= _MAX_ITEMS:
        yield from value.values() if isinstance(value, dict) else value
    elif not isinstance(value, ModuleType | type):
        yield from getattr(value, "__dict__", {}).values()


def _globals(function: FunctionType) -> dict[str, Any]:
    space = function.__globals__
    return {name: space[name] for name in _names(function.__code__) if name in space}


def _names(code: CodeType) -> set[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _package(value: object) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]
