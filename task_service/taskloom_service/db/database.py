"""What both databases offer."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from pydantic_core import to_json

from taskloom_contract.backoff import Backoff
from taskloom_contract.errors import Unavailable
from taskloom_service.db.changes import Assumed, Changes, Saved

T = TypeVar("T")

_OUTAGE = Backoff(0.05, 1)

VERSION_TABLE = "taskloom_version"

Row: TypeAlias = Mapping[str, Any]


class Collision(Exception):
    """Another transaction wrote the same key first. Trying again will see its row."""


class LockTimeout(Exception):
    """The transaction is over, since a lock has not come free in time."""


class Queries(Protocol):
    """Raises `Unavailable` while the database is away.

    On both databases a statement may use `= ANY($1)`; `~`; `json_extract_path_text` with one name;
    `now_s()`; `row_version()`, which changes whenever its row does; and `not_durable()`, which is
    true and lets the commit skip the disk.
    """

    @property
    def dialect(self) -> Literal["postgresql", "sqlite"]: ...

    async def fetch(self, sql: str, *args: object) -> Sequence[Row]: ...


class Transaction(Queries, Protocol):
    async def execute(self, sql: str, *args: object) -> None: ...

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    async def lock(self, keys: Collection[int]) -> tuple[float, set[int]]:
        """Take the free locks until the transaction ends. Returns the clock, and those keys."""

    async def try_lock(self, keys: Sequence[int], *, patience_s: float = 0) -> set[int]:
        """Take the locks that are free. If none is, wait for the first, or raise `LockTimeout`."""

    async def save(self, changes: Changes) -> Saved: ...


class Database(Queries, Protocol):
    """Its own `fetch` is for reads whose best plan may depend on their arguments."""

    async def statement(self, sql: str, *args: object) -> Sequence[Row]:
        """Run a statement that has an index made for it. It commits by itself."""

    def transaction(
        self, *, durable: bool = True, brief: bool = False
    ) -> AbstractAsyncContextManager[Transaction]:
        """Without `durable`, the commit does not wait for the disk.

        `brief` is for a lock that the whole fleet needs: a process that freezes loses it sooner.
        """

    async def save_if(self, assumed: Assumed, changes: Changes) -> Saved | None:
        """Commit with one statement, unless something that was assumed no longer holds."""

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


async def check_writable(db: Database) -> None:
    await db.statement("UPDATE workers SET slots = slots WHERE false")


def as_json(value: object) -> str:
    """A value for a JSON column."""
    return to_json(value).decode()
