"""A file as the body of a request, which may have to be sent again."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeAlias

from taskloom_contract.errors import InvalidRequest

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes]

_CHUNK_BYTES = 256 * 1024


@dataclass(frozen=True)
class Upload:
    file: IO[bytes]
    name: str
    start: int | None
    """`None` for a pipe, which can be read only once."""
    size: int | None

    def chunks(self) -> Iterator[bytes]:
        if self.start is not None:
            self.file.seek(self.start)
        while chunk := self.file.read(_CHUNK_BYTES):
            yield chunk


@contextmanager
def opened(source: Source, name: str | None) -> Iterator[Upload]:
    if isinstance(source, bytes | bytearray):
        yield _of(io.BytesIO(source), name)
        return
    if not isinstance(source, str | os.PathLike):
        yield _of(source, name)
        return
    try:
        file = Path(source).expanduser().open("rb")
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidRequest(
            f"Cannot read {str(source)!r:.200}: {cause}. Check the path."
        ) from None
    with file:
        yield _of(file, name)


def _of(file: IO[bytes], name: str | None) -> Upload:
    if not (hasattr(file, "read") and isinstance(file.read(0), bytes)):
        raise InvalidRequest('Upload a path, bytes, or a file that was opened with "rb".')
    own = getattr(file, "name", None)
    if not (name := name or (Path(own).name if isinstance(own, str) else None)):
        raise InvalidRequest('This upload has no name. Give it one, such as `name="invoice.pdf"`.')
    if not file.seekable():
        return Upload(file, name, None, None)
    start = file.tell()
    return Upload(file, name, start, file.seek(0, os.SEEK_END) - start)
