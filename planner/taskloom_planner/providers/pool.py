"""The pool of connections to models, and what a call does when a reused one stays silent.

A slow model and a dead connection look the same: no headers come. So the call is not given up. It
is sent once more on a new connection, and whichever of the two is answered first counts.
"""

import asyncio
import socket
import time
from collections.abc import Callable, Coroutine
from contextvars import Context, ContextVar
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import aiohttp
import structlog
from aiohttp.connector import Connection
from yarl import URL

log = structlog.get_logger()

SILENCE_S = 120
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
        loop, began = asyncio.get_running_loop(), time.monotonic()
        timer: asyncio.TimerHandle | None = None
        second: asyncio.Task[aiohttp.ClientResponse] | None = None
        waiting = True

        def on_reuse() -> None:
            nonlocal timer
            # In an empty context, or the journal would take the second request for a branch.
            timer = timer or loop.call_later(SILENCE_S, on_silence, context=Context())

        def on_silence() -> None:
            nonlocal second
            # A copy is paid for too, so none goes to a model that is known to take this long.
            again = time.monotonic() > self._slow_until
            log.warning("model.silent", host=self._url.host, sent_again=again)
            pool.drop(self._url)
            if again:
                second = loop.create_task(send())
                second.add_done_callback(on_second_done)

        def on_second_done(task: asyncio.Task[aiohttp.ClientResponse]) -> None:
            if task.cancelled() or task.exception():
                return
            # A refusal may be only because the model is still busy with the first.
            if waiting and task.result().ok:
                first.reschedule(0)
            else:
                task.result().close()

        token = _on_reuse.set(on_reuse)
        try:
            async with asyncio.timeout(None) as first:
                response = await send()
            if time.monotonic() - began > SILENCE_S / 2:
                self._slow_until = time.monotonic() + SLOW_FOR_S
            return response
        except TimeoutError:
            if not (second and first.expired()):
                raise
            response, second = second.result(), None
            return response
        except asyncio.CancelledError:
            if timer and loop.time() >= deadline - 0.01:  # Timers may fire a moment early.
                pool.drop(self._url)
            raise
        finally:
            waiting = False
            _on_reuse.reset(token)
            if timer:
                timer.cancel()
            if second and not second.cancel():
                on_second_done(second)


def _socket(address: aiohttp.AddrInfoType) -> socket.socket:
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            made.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return made
