"""The type of an argument that takes several values."""

from collections.abc import Iterator
from typing import Protocol, TypeAlias, TypeVar

T = TypeVar("T", covariant=True)


class Items(Protocol[T]):
    """A list, a tuple, a set or such. Not a string, whose `__contains__` takes only strings."""

    def __iter__(self) -> Iterator[T]: ...
    def __contains__(self, item: object, /) -> bool: ...


Many: TypeAlias = Items[T] | Iterator[T]
