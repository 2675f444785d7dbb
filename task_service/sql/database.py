"""What both databases offer."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Literal, Protocol, TypeAlias

from pydantic_core import to_json

from task_service.settings import Settings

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

    async def close(self) -> None: ...


async def connect(settings: Settings, *, connections: int | None = None) -> Database:
    """Connections are made when they are first needed, and again after they are lost."""
    if settings.database_url.startswith("sqlite"):
        from task_service.sql.sqlite import Sqlite

        return Sqlite(settings.database_url)
    from task_service.sql.postgres import Postgres

    return Postgres(
        settings.database_url,
        connections or settings.database_connections,
        settings.lease_s,
        prepare=settings.database_prepared_statements,
    )


def as_json(value: object) -> str:
    """A value for a JSON column."""
    return to_json(value).decode()
