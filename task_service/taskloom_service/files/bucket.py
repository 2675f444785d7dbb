"""Content in S3, or in any store that speaks its API."""

from collections.abc import AsyncIterable, AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from taskloom_contract.errors import ConfigError, NotFound, TaskloomError, Unavailable
from taskloom_contract.values import clip
from taskloom_service.bucket_address import BucketAddress
from taskloom_service.files.parts import PART_BYTES

if TYPE_CHECKING:
    from obstore.store import S3Store

_REFUSALS = ("NoSuchBucket", "AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch")


class Bucket:
    def __init__(self, address: BucketAddress, patience_s: float) -> None:
        try:
            import obstore  # noqa: F401
        except ImportError:
            raise ConfigError(
                "TASKLOOM_ARTIFACTS_URL needs another package. Install `taskloom[s3]`."
            ) from None
        self.folder = address.folder
        self._address = address
        self._patience = timedelta(seconds=patience_s)
        self._stores: dict[str, S3Store] = {}

    async def put(self, location: str, chunks: AsyncIterable[bytes]) -> None:
        """What the chunks themselves raise is raised as it is."""
        store, key = self._open(location)
        raised: list[Exception] = []

        async def watched() -> AsyncIterator[bytes]:
            try:
                async for chunk in chunks:
                    yield chunk
            except Exception as error:
                raised.append(error)
                raise

        try:
            with self._translated(location):
                await store.put_async(key, watched(), max_concurrency=2)
        except Exception as error:
            raise (raised[0] if raised else error) from None

    async def get(self, location: str) -> AsyncIterator[bytes]:
        store, key = self._open(location)
        with self._translated(location):
            async for chunk in (await store.get_async(key)).stream(PART_BYTES):
                yield bytes(chunk)

    async def delete(self, location: str) -> None:
        store, key = self._open(location)
        with suppress(NotFound), self._translated(location):
            await store.delete_async(key)

    def _open(self, location: str) -> tuple["S3Store", str]:
        """By the location's own bucket, so that a change of the setting loses no file."""
        from obstore.store import S3Store

        bucket, _, key = location.removeprefix("s3://").partition("/")
        if bucket not in self._stores:
            _, endpoint, region = self._address
            given: Any = {k: v for k, v in (("endpoint", endpoint), ("region", region)) if v}
            limits: Any = {"allow_http": True, "timeout": timedelta(hours=1)}
            limits |= {"connect_timeout": self._patience, "read_timeout": self._patience}
            retries: Any = {"max_retries": 2, "retry_timeout": self._patience}
            with self._translated(location):
                store = S3Store(bucket, config=given, client_options=limits, retry_config=retries)
            self._stores[bucket] = store
        return self._stores[bucket], key

    @contextmanager
    def _translated(self, location: str) -> Iterator[None]:
        from obstore.exceptions import BaseError, PermissionDeniedError, UnauthenticatedError

        try:
            yield
        except TaskloomError:
            raise
        except (BaseError, OSError) as error:
            said = str(error)
            code = next((code for code in _REFUSALS if code in said), None)
            if code or isinstance(error, PermissionDeniedError | UnauthenticatedError):
                raise ConfigError(
                    f"The store refuses {self.folder} ({code or 'no permission'}). Check "
                    "TASKLOOM_ARTIFACTS_URL, that the bucket exists, and the AWS_* credentials."
                ) from None
            if isinstance(error, FileNotFoundError):
                raise NotFound(f"{location} is not in its bucket. Upload the file again.") from None
            cause = clip(said.partition("\n")[0], 300)
            raise Unavailable(
                f"The store of {self.folder} is not available ({cause}). Check that it runs, and "
                "that TASKLOOM_ARTIFACTS_URL and the AWS_* credentials are right."
            ) from None
