"""A minimal HTTP server. A general one would use more CPU than the code under test."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, cast

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)

Handler = Callable[["HttpConnection", str, str, bytes], Coroutine[Any, Any, None]]


class HttpConnection(asyncio.Protocol):
    """Gives each request to the handler, and cancels the handler when the client hangs up."""

    def __init__(self, handler: Handler, open_connections: set["HttpConnection"]) -> None:
        self._handler = handler
        self._open_connections = open_connections
        self._received = bytearray()
        self._serving: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._open_connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open_connections.discard(self)
        if self._serving:
            self._serving.cancel()

    def data_received(self, data: bytes) -> None:
        self._received += data
        if (head := self._received.find(b"\r\n\r\n")) < 0:
            return
        length = _LENGTH.search(self._received, 0, head)
        end = head + 4 + (int(length[1]) if length else 0)
        if len(self._received) >= end:
            method, _, rest = self._received[:head].decode("latin-1").partition(" ")
            body = bytes(self._received[head + 4 : end])
            del self._received[:end]
            path = rest.partition(" ")[0]
            self._serving = asyncio.create_task(self._handler(self, method, path, body))

    def respond(
        self, status: int, headers: Mapping[str, str], body: str, withheld: str = ""
    ) -> None:
        """Send a response without its `withheld` end, which a later `write` must send."""
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        length = len((body + withheld).encode())
        self.write(f"HTTP/1.1 {status} -\r\n{fields}Content-Length: {length}\r\n\r\n{body}")

    def write(self, text: str) -> None:
        self._transport.write(text.encode())

    def drop(self) -> None:
        self._transport.abort()
