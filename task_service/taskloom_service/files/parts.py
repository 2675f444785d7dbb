"""Content in the database, in parts, so that no process ever holds a whole upload."""

from collections.abc import AsyncIterable, AsyncIterator
from itertools import count

from taskloom_service.db.database import Database

PART_BYTES = 1_000_000


class DatabaseParts:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def put(self, location: str, chunks: AsyncIterable[bytes]) -> None:
        held, numbers = bytearray(), count()
        async for chunk in chunks:
            held += chunk
            while len(held) >= PART_BYTES:
                await self._add(location, next(numbers), bytes(held[:PART_BYTES]))
                del held[:PART_BYTES]
        if held:
            await self._add(location, next(numbers), bytes(held))

    async def get(self, location: str) -> AsyncIterator[bytes]:
        sql = "SELECT content FROM artifact_parts WHERE location = $1 AND number = $2"
        numbers = count()
        while rows := await self._db.statement(sql, location, next(numbers)):
            yield bytes(rows[0]["content"])

    async def delete(self, location: str) -> None:
        await self._db.statement("DELETE FROM artifact_parts WHERE location = $1", location)

    async def _add(self, location: str, number: int, content: bytes) -> None:
        # The artifact's own commit follows, and makes these durable.
        await self._db.statement(
            "INSERT INTO artifact_parts (location, number, content) "
            "SELECT $1, $2, $3 WHERE not_durable()",
            location,
            number,
            content,
        )
