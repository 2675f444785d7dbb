"""A Redis-compatible broker inside this process.

fakeredis has a TCP server of its own, but it polls every connection every 10 ms and leaves
Nagle's algorithm on. That costs tens of milliseconds per message, and CPU while idle. Here the
same command engine runs on an event loop, which sleeps until a socket has something to say.
"""

import asyncio
import socket
import threading
from concurrent.futures import Future
from typing import Any, Self

import redis
from fakeredis import FakeServer
from fakeredis._helpers import SimpleError, SimpleString
from fakeredis._socket._async import AsyncFakeSocket

from taskloom.embedded.ports import HOST, listen

MAX_UNSENT_BYTES = 32 * 2**20
"""A subscriber that falls further behind is dropped, as Redis would drop it."""

_PUSHED = (b"message", b"pmessage", b"subscribe", b"psubscribe", b"unsubscribe", b"punsubscribe")


class Broker:
    """Serves on loopback from `__enter__` to `__exit__`, and keeps nothing afterwards."""

    def __init__(self, port: int = 0) -> None:
        self.port = port

    @property
    def url(self) -> str:
        return f"redis://{HOST}:{self.port}/0"

    def __enter__(self) -> Self:
        listener = listen(self.port, "the broker")
        self.port = listener.getsockname()[1]
        self._closing: Future[None] = Future()
        self._thread = threading.Thread(
            target=asyncio.run, args=[self._serve(listener)], name="broker", daemon=True
        )
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set_result(None)
        self._thread.join()

    async def _serve(self, listener: socket.socket) -> None:
        data = FakeServer()
        peers: set[asyncio.Transport] = set()
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: _Peer(data, peers), sock=listener, backlog=1024)
        await asyncio.wrap_future(self._closing)
        server.close()
        for transport in list(peers):
            transport.abort()


class _Peer(asyncio.Protocol):
    def __init__(self, data: FakeServer, peers: set[asyncio.Transport]) -> None:
        self._data = data
        self._peers = peers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._transport = transport
        self._engine = _Engine(self._data, transport)
        self._peers.add(transport)

    def data_received(self, data: bytes) -> None:
        try:
            self._engine.sendall(data)
        except (SimpleError, ValueError, redis.ConnectionError):
            # Not the Redis protocol. Hanging up keeps a web page's POST from being read on.
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._peers.discard(self._transport)
        self._engine.hang_up()


class _Engine(AsyncFakeSocket):
    """One connection's commands, with replies written to the wire instead of to a queue."""

    def __init__(self, data: FakeServer, transport: asyncio.Transport) -> None:
        super().__init__(data, db=0, client_class=redis.Redis, client_info={"resp": 2})
        self._transport = transport
        self._unsent: list[bytes] = []
        self._blocked_in: asyncio.Task[Any] | None = None

    def put_response(self, msg: Any) -> None:
        resp3 = self._client_info.protocol_version == 3
        frame = _encode(msg, resp3)
        if resp3 and self._is_push(msg):
            frame = b">" + frame[1:]
        if not self._unsent:
            self._event_loop.call_soon(self._flush)
        self._unsent.append(frame)

    def hang_up(self) -> None:
        # Left waiting, a dead client's BRPOP would swallow the next message.
        self._parser = _discard()
        self._parser.send(None)
        if self._blocked_in:
            self._blocked_in.cancel()
        with self._server.lock:
            self.kill()

    def _is_push(self, msg: Any) -> bool:
        if not (isinstance(msg, list) and len(msg) >= 3 and msg[0] in _PUSHED):
            return False
        return bool(self._pubsub) or isinstance(msg[2], int)

    def _flush(self) -> None:
        frames, self._unsent = self._unsent, []
        if self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._transport.abort()
        elif not self._transport.is_closing():
            self._transport.write(b"".join(frames))

    def _decode_result(self, result: Any) -> Any:
        return result

    async def _async_blocking(self, *args: Any, **kwargs: Any) -> None:
        self._blocked_in = asyncio.current_task()
        await super()._async_blocking(*args, **kwargs)


def _discard() -> Any:
    while True:
        yield


def _encode(value: object, resp3: bool) -> bytes:
    match value:
        case bytes():
            return b"$%d\r\n%b\r\n" % (len(value), value)
        case None:
            return b"_\r\n" if resp3 else b"$-1\r\n"
        case int():
            return b":%d\r\n" % value
        case SimpleString():
            return b"+%b\r\n" % value.value
        case SimpleError():
            return b"-%b\r\n" % " ".join(value.value.splitlines()).encode()
        case float() if resp3:
            return b",%r\r\n" % value
        case dict():
            head = b"%%%d\r\n" % len(value) if resp3 else b"*%d\r\n" % (2 * len(value))
            return head + b"".join(_encode(part, resp3) for pair in value.items() for part in pair)
        case list() | tuple():
            return b"*%d\r\n" % len(value) + b"".join(_encode(item, resp3) for item in value)
        case _:
            return _encode(str(value).encode(), resp3)
