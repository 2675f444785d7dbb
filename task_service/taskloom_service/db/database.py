"""What both databases offer."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from pydantic_core import to_json

from taskloom_contract.backoff import Backoff
from taskloom_contract.errors import Unavailable

T = TypeVar("T")

_OUTAGE = Backoff(0.05, 1)

VERSION_TABLE = "taskloom_version"

Row: TypeAlias = Mapping[str, Any]


class Collision(Exception):
    """Another transaction wrote the same key first. Trying again will see its row."""


class Queries(Protocol):
    """Raises `Unavailable` while the database is away."""

    @property
    def dialect(self) -> Literal["postgresql", "sqlite"]: ...

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]: ...


class Transaction(Queries, Protocol):
    async def execute(self, sql: str, *args: object) -> None: ...

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    async def lock(self, keys: Collection[int], *, wait: bool = True) -> tuple[float, set[int]]:
        """Take locks until the transaction ends. Returns the clock, and the keys that it got."""


class Database(Queries, Protocol):
    """Its own `fetch` is for reads. Writes need a transaction."""

    def transaction(self, *, durable: bool = True) -> AbstractAsyncContextManager[Transaction]:
        """Without `durable`, the commit does not wait for the disk."""

    async def is_installed(self) -> bool:
        """Whether any release has made its tables here."""

    async def check_access(self, tables: Sequence[str]) -> None:
        """Raises `ConfigError` unless this role may read and write these tables."""

    async def close(self) -> None: ...


async def retry_while_unavailable(attempt: Callable[[], Awaitable[T]]) -> T:
    """Try until the database is back."""
    failures = 0
    while True:
        try:
            return await attempt()
        except Unavailable:
            await asyncio.sleep(_OUTAGE.pause_s(failures))
            failures += 1


async def ping(db: Queries) -> None:
    await db.fetch("SELECT 1")


def as_json(value: object) -> str:
    """A value for a JSON column."""
    return to_json(value).decode()
