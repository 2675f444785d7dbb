"""Two calling styles from one description.

Each operation is written once, as a coroutine. On an `Awaiting` object it stays one. A
`Blocking` object's wire never suspends, so there the coroutine runs to its end in a single step,
with no event loop and no thread.
"""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, cast, overload

P = ParamSpec("P")
R = TypeVar("R")


class Blocking:
    """Its operations return their result."""


class Awaiting:
    """Its operations are awaited."""


def finish(work: Coroutine[Any, Any, R]) -> R:
    try:
        work.send(None)
    except StopIteration as done:
        return cast(R, done.value)
    raise AssertionError("a blocking wire never suspends")


class operation(Generic[P, R]):
    def __init__(self, describe: Callable[Concatenate[Any, P], Coroutine[Any, Any, R]]) -> None:
        @wraps(describe)
        def block(owner: object, /, *args: P.args, **kwargs: P.kwargs) -> R:
            return finish(describe(owner, *args, **kwargs))

        self._awaited, self._blocking = describe, block
        self.__doc__ = describe.__doc__

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: Blocking, kind: type) -> Callable[P, R]: ...
    @overload
    def __get__(self, owner: Awaiting, kind: type) -> Callable[P, Coroutine[Any, Any, R]]: ...
    def __get__(self, owner: object, kind: type) -> object:
        if owner is None:
            return self
        return MethodType(self._blocking if isinstance(owner, Blocking) else self._awaited, owner)


def overloaded_operation(describe: Callable[P, Coroutine[Any, Any, Any]]) -> Callable[P, Any]:
    """An `operation` behind overloads, which type checkers allow only in front of a function."""
    return cast(Callable[P, Any], operation(cast(Any, describe)))


class stream(Generic[P, R]):
    """An operation that yields."""

    def __init__(self, describe: Callable[Concatenate[Any, P], AsyncGenerator[R, None]]) -> None:
        @wraps(describe)
        def block(owner: object, /, *args: P.args, **kwargs: P.kwargs) -> Generator[R, None, None]:
            items = describe(owner, *args, **kwargs)
            try:
                while True:
                    yield finish(items.asend(None))
            except StopAsyncIteration:
                return
            finally:
                finish(items.aclose())

        self._awaited, self._blocking = describe, block
        self.__doc__ = describe.__doc__

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: Blocking, kind: type) -> Callable[P, Generator[R, None, None]]: ...
    @overload
    def __get__(self, owner: Awaiting, kind: type) -> Callable[P, AsyncGenerator[R, None]]: ...
    def __get__(self, owner: object, kind: type) -> object:
        if owner is None:
            return self
        return MethodType(self._blocking if isinstance(owner, Blocking) else self._awaited, owner)
