"""The only code that differs between blocking and awaiting: sending, reading and sleeping."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import httpx2

Chunks: TypeAlias = Callable[[], Iterator[bytes]]


class Wire(Protocol):
    async def send(self, method: str, path: str, **options: Any) -> httpx2.Response: ...

    def listen(self, path: str, **options: Any) -> AsyncGenerator[str | httpx2.Response, None]:
        """An empty string once connected, then each event's data. Or else the refusal."""
        ...

    def body(self, chunks: Chunks) -> object:
        """Content that is read anew each time that it is sent."""
        ...

    async def sleep(self, seconds: float) -> None: ...

    async def close(self) -> None: ...


class BlockingWire:
    def __init__(self, **options: Any) -> None:
        self._http = httpx2.Client(**options)

    async def send(self, method: str, path: str, **options: Any) -> httpx2.Response:
        return self._http.request(method, path, **options)

    async def listen(
        self, path: str, **options: Any
    ) -> AsyncGenerator[str | httpx2.Response, None]:
        with self._http.stream("GET", path, **options) as response:
            if _has_events(response):
                yield ""
                for event in httpx2.EventSource(response, max_event_size=None):
                    yield event.data
            else:
                response.read()
                yield response

    def body(self, chunks: Chunks) -> object:
        return _BlockingBody(chunks)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def close(self) -> None:
        self._http.close()


class AwaitingWire:
    def __init__(self, **options: Any) -> None:
        self._http = httpx2.AsyncClient(**options)

    async def send(self, method: str, path: str, **options: Any) -> httpx2.Response:
        return await self._http.request(method, path, **options)

    async def listen(
        self, path: str, **options: Any
    ) -> AsyncGenerator[str | httpx2.Response, None]:
        async with self._http.stream("GET", path, **options) as response:
            if _has_events(response):
                yield ""
                events: Any = aiter(httpx2.EventSource(response, max_event_size=None))
                async with aclosing(events):
                    async for event in events:
                        yield event.data
            else:
                await response.aread()
                yield response

    def body(self, chunks: Chunks) -> object:
        return _AwaitingBody(chunks)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        await self._http.aclose()


@dataclass(frozen=True)
class _BlockingBody:
    chunks: Chunks

    def __iter__(self) -> Iterator[bytes]:
        return self.chunks()


@dataclass(frozen=True)
class _AwaitingBody:
    chunks: Chunks

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = self.chunks()
        while chunk := await asyncio.to_thread(next, chunks, b""):
            yield chunk


def _has_events(response: httpx2.Response) -> bool:
    kind = response.headers.get("content-type", "")
    return response.is_success and kind.startswith("text/event-stream")
