"""Requests about batches, each with a deadline."""

import asyncio
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing

from taskloom_planner.providers.batches.interface import BatchError
from taskloom_planner.providers.connection import Connection, Upload
from taskloom_planner.providers.failures import MAX_ERROR_BYTES, ErrorBody, cause_of
from taskloom_planner.providers.framing import MAX_BYTES, load
from taskloom_planner.providers.loose_json import Fields, as_fields

SILENCE_S = 120
"""How long a provider may take over the headers of a response, or over its next bytes."""

_UPLOAD_BYTES_PER_S = 100_000


class Requests:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def json(self, method: str, path: str, body: bytes | Upload | None = None) -> Fields:
        text = bytearray()
        async with aclosing(self._pieces(method, path, body)) as pieces:
            async for piece in pieces:
                text += piece
                _check_size(text)
        return _parsed(bytes(text))

    async def lines(self, path: str) -> AsyncGenerator[Fields, None]:
        rest = b""
        async with aclosing(self._pieces("GET", path, None)) as pieces:
            async for piece in pieces:
                *whole, rest = (rest + piece).split(b"\n")
                _check_size(rest)
                for line in filter(bytes.strip, whole):
                    yield _parsed(line)
        if rest.strip():
            yield _parsed(rest)

    async def delete(self, path: str) -> None:
        try:
            async for _ in self._pieces("DELETE", path, None):
                pass
        except BatchError as failed:
            if failed.error.status != 404:
                raise

    async def _pieces(
        self, method: str, path: str, body: bytes | Upload | None
    ) -> AsyncGenerator[bytes, None]:
        try:
            size = len(body.content if isinstance(body, Upload) else body or b"")
            async with asyncio.timeout(SILENCE_S + size / _UPLOAD_BYTES_PER_S):
                response = await self._connection.request(method, path, body)
            try:
                accepted, error = 200 <= response.status < 300, b""
                while len(error) <= MAX_ERROR_BYTES:
                    async with asyncio.timeout(SILENCE_S):
                        piece = await response.read()
                    if not piece:
                        break
                    if accepted:
                        yield piece
                    else:
                        error += piece
            finally:
                await response.aclose()
        except Exception as failure:
            raise BatchError(ErrorBody(0, cause_of(failure))) from None
        if not accepted:
            raise BatchError(ErrorBody.parse(error, response.status))


def id_of(document: Fields) -> str:
    """It goes into paths, so it is held to the characters that ids have."""
    found = document.get("id")
    if not (isinstance(found, str) and re.fullmatch(r"[\w.:-]{1,200}", found, re.ASCII)):
        raise BatchError(ErrorBody(0, "its response has no usable id"))
    return found


def _parsed(text: bytes) -> Fields:
    try:
        return as_fields(load(text))
    except ValueError:
        raise BatchError(ErrorBody(0, "its response is not whole JSON")) from None


def _check_size(text: bytes | bytearray) -> None:
    if len(text) > MAX_BYTES:
        raise BatchError(ErrorBody(0, f"it sent a document of more than {MAX_BYTES:,} bytes"))
