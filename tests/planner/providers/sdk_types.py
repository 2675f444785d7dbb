"""Holding a request to an SDK's TypedDicts. pydantic would not look inside their `Iterable`s."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict


@cache
def _hints(kind):
    return get_type_hints(kind, include_extras=True)


def check_type(value, kind, path="request"):
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Required, NotRequired, Annotated):
        check_type(value, arguments[0], path)
    elif hasattr(kind, "__value__"):
        check_type(value, kind.__value__, path)
    elif origin in (Union, UnionType):
        faults = []
        for option in arguments:
            try:
                return check_type(value, option, path)
            except AssertionError as fault:
                faults.append(str(fault))
        raise AssertionError(max(faults, key=lambda fault: len(fault.split()[0])))
    elif origin is Literal:
        assert value in arguments, f"{path} is {value!r}"
    elif is_typeddict(kind):
        assert isinstance(value, dict), f"{path} is no object"
        hints = _hints(kind)
        required = {name for name, hint in hints.items() if get_origin(hint) is Required}
        assert required <= value.keys() <= hints.keys(), f"{path} has the fields {list(value)}"
        for name, item in value.items():
            check_type(item, hints[name], f"{path}.{name}")
    elif origin and issubclass(origin, Mapping):
        assert isinstance(value, dict), f"{path} is no object"
    elif origin and issubclass(origin, Iterable):
        assert isinstance(value, list), f"{path} is no array"
        for at, item in enumerate(value):
            check_type(item, arguments[0], f"{path}[{at}]")
    elif kind not in (Any, object):
        assert isinstance(value, (int, float) if kind is float else kind), f"{path} is {value!r}"
    return None
