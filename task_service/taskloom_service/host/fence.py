"""The way in which the parts of a host write."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from taskloom_service.db.rows import TaskRow
from taskloom_service.db.unit import Unit

T = TypeVar("T")


class FencedWrite(Protocol):
    async def __call__(
        self, action: Callable[[Unit, TaskRow], Awaitable[T]], *, lock: bool = False
    ) -> T: ...
