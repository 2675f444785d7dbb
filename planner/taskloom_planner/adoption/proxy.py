"""Stand-ins for a framework's model."""

import copy
from typing import Any, TypeVar

from taskloom_contract.errors import InvalidRequest

T = TypeVar("T")


class Proxy:
    """Passes for the object that it wraps, since frameworks look at a model's class and fields."""

    def __init__(self, wrapped: Any) -> None:
        self.wrapped = wrapped

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self.wrapped)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wrapped, name)


def streams_as_it_answers(kind: type, whole: str, streamed: str) -> bool:
    """Not if a subclass has changed only the method for whole replies, which a stream skips."""
    nearest = next(vars(each) for each in kind.__mro__ if {whole, streamed} & vars(each).keys())
    return streamed in nearest


def renamed(model: T, name: str | None, field: str) -> T:
    """Another model at the same address, for a fork or a replay that asks for one."""
    if name is None:
        return model
    if not isinstance(vars(model).get(field), str):
        raise InvalidRequest(
            f"A {type(model).__name__} cannot be given another model. Leave out `model`."
        )
    vars(other := copy.copy(model))[field] = name
    return other
