"""Storing and reading content.

No transaction spans a row and a bucket. So content is first noted as loose, and the commit of its
artifact takes that note away. Whatever a crash or a deletion leaves is then found, and removed.
"""

import re
from collections.abc import AsyncIterable, AsyncIterator, Iterable
from contextlib import suppress

import structlog

from taskloom_contract.errors import ConfigError, InvalidRequest, NotFound, TaskloomError, TooLarge
from taskloom_contract.values import clean_text
from taskloom_service.bucket_address import parse_bucket_url
from taskloom_service.db.database import Database, Row, Transaction
from taskloom_service.files.bucket import Bucket
from taskloom_service.files.parts import DatabaseParts
from taskloom_service.ids import new_id
from taskloom_service.settings import Settings

log = structlog.get_logger()

TAKE_LOOSE = "DELETE FROM loose_content WHERE location = $1 RETURNING 1"
"""Run it in the transaction that stores the artifact."""

SCHEDULE_HAS_IT = """schedules.tenant_id = artifacts.tenant_id
    AND CAST(schedules.job AS TEXT) LIKE '%' || artifacts.id || '%'"""
"""The condition that a schedule's job was given an upload."""

_LOOSEN = "INSERT INTO loose_content (location, due_at) VALUES ($1, 0) ON CONFLICT DO NOTHING"
_PUT_OFF = "UPDATE loose_content SET due_at = now_s() + $2 WHERE location = $1"
_LOOSE_S = 86_400
_MEDIA_TYPE = re.compile(r"[\w.+-]{1,60}/[\w.+-]{1,100}(; ?charset=[\w-]{1,30})?", re.ASCII)
_UNFIT_FOR_NAMES = re.compile(r"[\x00-\x1f\x7f/\\]")


class FileStore:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._limit = settings.max_artifact_bytes
        self._parts = DatabaseParts(db)
        url = settings.artifacts_url
        self.bucket = Bucket(parse_bucket_url(url), max(settings.lease_s, 2)) if url else None

    def check_size(self, size: int, *, so_far: bool = False) -> None:
        if size > self._limit:
            raise TooLarge(
                f"The artifact has {'at least ' * so_far}{size:,} bytes, and the limit is "
                f"{self._limit:,}. Store less, or raise TASKLOOM_MAX_ARTIFACT_BYTES."
            )

    async def put(self, tenant_id: str, chunks: AsyncIterable[bytes]) -> str:
        """Returns the location, which is still loose."""
        location = f"{self.bucket.folder}/{tenant_id}/{new_id()}" if self.bucket else new_id()
        note = "INSERT INTO loose_content (location, due_at) VALUES ($1, now_s() + $2)"
        await self._db.statement(note, location, float(_LOOSE_S))
        try:
            await self._keeper(location).put(location, chunks)
        except Exception:
            with suppress(Exception):
                await self._db.statement(_PUT_OFF, location, 0.0)
            raise
        return location

    async def read(self, artifact: Row) -> AsyncIterator[bytes]:
        """Of a row with `name`, `size`, `content` and `location`."""
        if (location := artifact["location"]) is None:
            yield bytes(artifact["content"])
            return
        size = 0
        async for chunk in self._keeper(location).get(location):
            size += len(chunk)
            yield chunk
        if size != artifact["size"]:
            raise NotFound(f"The content of {artifact['name']!r} is gone. Upload the file again.")

    async def read_whole(self, artifact: Row) -> bytes:
        return b"".join([chunk async for chunk in self.read(artifact)])

    async def remove_loose(self) -> None:
        """A process with no bucket leaves the buckets' content to one that has."""
        due = "SELECT location FROM loose_content WHERE due_at <= now_s()"
        due += "" if self.bucket else " AND location NOT LIKE 's3://%'"
        while rows := await self._db.fetch(f"{due} LIMIT 100"):
            for row in rows:
                await self._remove(row["location"])

    async def _remove(self, location: str) -> None:
        try:
            await self._keeper(location).delete(location)
        except TaskloomError as error:
            log.warning("artifact.not_removed", location=location, cause=error.message)
            await self._db.statement(_PUT_OFF, location, 3600.0)
        else:
            await self._db.statement(TAKE_LOOSE, location)

    def _keeper(self, location: str) -> Bucket | DatabaseParts:
        if not location.startswith("s3://"):
            return self._parts
        if self.bucket is None:
            raise ConfigError(
                "This artifact is in a bucket, and this process has no TASKLOOM_ARTIFACTS_URL. "
                "Set it for the API and for all workers."
            )
        return self.bucket


async def as_chunks(content: bytes) -> AsyncIterator[bytes]:
    yield content


async def loosen(tx: Transaction, artifacts: Iterable[Row]) -> None:
    """Note their content as loose. Call this in the transaction that deletes them."""
    await tx.execute_many(_LOOSEN, [[row["location"]] for row in artifacts if row["location"]])


def checked_name(name: str) -> str:
    return _UNFIT_FOR_NAMES.sub("_", clean_text(name))[:200] or "artifact"


def checked_type(media_type: str) -> str:
    if not _MEDIA_TYPE.fullmatch(media_type):
        raise InvalidRequest("An artifact's `type` is a media type, such as text/csv.")
    return media_type
