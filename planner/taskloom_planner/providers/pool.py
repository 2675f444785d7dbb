"""The pool of connections to models, and what a call does when a reused one stays silent.

A slow model and a dead connection look the same: no headers come. So the call is not given up. It
is sent once more on a new connection, and whichever of the two is answered first counts. A copy
that is refused or fails is followed by another, after as long a silence.
"""

import asyncio
import socket
import time
from collections.abc import Callable, Coroutine
from contextvars import Context, ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import aiohttp
import structlog
from aiohttp.connector import Connection
from yarl import URL

log = structlog.get_logger()

SILENCE_S = 120
_MAX_COPIES = 3
SLOW_FOR_S = 3600
"""After a model has been slow, its silence means nothing for this long."""

Send: TypeAlias = Callable[[], Coroutine[Any, Any, aiohttp.ClientResponse]]

# The kernel finds a host that has vanished, also in the middle of a reply, and however slow it was.
_KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}
_on_reuse: ContextVar[Callable[[], None] | None] = ContextVar("on_reuse", default=None)


class Pool(aiohttp.TCPConnector):
    def __init__(self, limit: int) -> None:
        super().__init__(limit=limit, keepalive_timeout=30, socket_factory=_socket)
        self._opened_at: WeakKeyDictionary[object, float] = WeakKeyDictionary()
        self._dropped_at: dict[tuple[str | None, int | None], float] = {}

    def drop(self, url: URL) -> None:
        """Send nothing more on the connections to this host that are open now."""
        self._dropped_at[url.host, url.port] = time.monotonic()

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        while True:
            connection = await super().connect(req, *args, **kwargs)
            if (opened_at := self._opened_at.get(connection.protocol)) is None:
                self._opened_at[connection.protocol] = time.monotonic()
                return connection
            if opened_at >= self._dropped_at.get((req.url.host, req.url.port), opened_at):
                if on_reuse := _on_reuse.get():
                    on_reuse()
                return connection
            connection.close()


class SilenceWatch:
    """For the calls to one model."""

    def __init__(self, url: URL) -> None:
        self._url = url
        self._slow_until = float("-inf")

    async def send(self, pool: Pool, send: Send, deadline: float) -> aiohttp.ClientResponse:
        """`deadline` is the loop's time at which the caller gives up."""
        call, began = _Call(self, pool, send), time.monotonic()
        token = _on_reuse.set(call.on_reuse)
        try:
            async with call.first:
                response = await send()
            if time.monotonic() - began > SILENCE_S / 2:
                self._slow_until = time.monotonic() + SLOW_FOR_S
            return response
        except TimeoutError:
            if not (call.second and call.first.expired()):
                raise
            response, call.second = call.second.result(), None
            return response
        except asyncio.CancelledError:
            # Timers may fire a moment early.
            if call.timer and asyncio.get_running_loop().time() >= deadline - 0.01:
                pool.drop(self._url)
            raise
        finally:
            _on_reuse.reset(token)
            call.end()

    def note_silence(self, pool: Pool) -> bool:
        """Whether to send a copy. It is paid for too, so a model known to be slow gets none."""
        again = time.monotonic() > self._slow_until
        log.warning("model.silent", host=self._url.host, sent_again=again)
        pool.drop(self._url)
        return again


@dataclass(slots=True)
class _Call:
    watch: SilenceWatch
    pool: Pool
    send: Send
    first: asyncio.Timeout = field(default_factory=partial(asyncio.Timeout, None))
    """It expires when the second request has been answered."""
    second: asyncio.Task[aiohttp.ClientResponse] | None = None
    timer: asyncio.TimerHandle | None = None
    copies: int = 0
    is_over: bool = False

    def on_reuse(self) -> None:
        if not self.timer:
            self._start_timer()

    def end(self) -> None:
        self.is_over = True
        if self.timer:
            self.timer.cancel()
        if self.second and not self.second.cancel():
            self._on_second_done(self.second)

    def _start_timer(self) -> None:
        # In an empty context, or the journal would take the second request for a branch.
        loop = asyncio.get_running_loop()
        self.timer = loop.call_later(SILENCE_S, self._on_silence, context=Context())

    def _on_silence(self) -> None:
        if self.watch.note_silence(self.pool):
            self.copies += 1
            self.second = asyncio.create_task(self.send())
            self.second.add_done_callback(self._on_second_done)

    def _on_second_done(self, task: asyncio.Task[aiohttp.ClientResponse]) -> None:
        if not (task.cancelled() or task.exception()):
            # A refusal may be only because the model is still busy with the first.
            if not self.is_over and task.result().ok:
                self.first.reschedule(0)
                return
            task.result().close()
        if not self.is_over and self.copies < _MAX_COPIES:
            self._start_timer()


def _socket(address: aiohttp.AddrInfoType) -> socket.socket:
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            made.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return made
