"""A TCP proxy on loopback that does to connections what a bad network does.

It needs only the standard library, and runs on a thread of its own. Any thread may call its
methods, and each has taken effect when it returns.
"""

import asyncio
import threading
from contextlib import suppress

_READ_BYTES = 256 * 1024
_READS_IN_TRANSIT = 64


class Proxy:
    """Listens on `port`, and passes each connection on to the port `target`."""

    def __init__(self, target, *, latency_s=0.0):
        self.target = target
        """Set it to send new connections elsewhere. Open ones stay where they are."""
        self.latency_s = latency_s
        """What is added to each round trip. It may be set at any time."""
        self.round_trips = 0
        """How often a client has spoken first, or after a reply. A pipeline counts once."""
        self.connections = 0
        """How many have been accepted."""
        self._links = set()
        self._traps = []
        self._passable = asyncio.Event()
        self._passable.set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="proxy", daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=2048))
        self.port = self._server.sockets[0].getsockname()[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def in_url(self, url):
        """`url`, which names the target, with the proxy's port instead."""
        start, port, rest = url.rpartition(f":{self.target}")
        assert port, f"{url} does not name port {self.target}"
        return f"{start}:{self.port}{rest}"

    def silence(self):
        """Open connections stay open and carry nothing more, not even a close. New ones work."""
        self._call(lambda: [link.silence() for link in self._links])

    def cut(self):
        """Close both ends of every open connection, also of silent ones. New ones work."""
        self._call(lambda: [link.cut() for link in self._links])

    def cut_silent(self):
        """Close only the silent connections, as TCP keepalive does in the end."""
        self._call(lambda: [link.cut() for link in self._links if link.silent])

    def black_hole(self):
        """Carry nothing, on open and new connections, until `restore`."""
        self._call(self._passable.clear)

    def restore(self):
        """End a black hole. What was sent into it arrives now, unless `silence` came first."""
        self._call(self._passable.set)

    def drop_reply(self, request, *, silently=False):
        """Pass on the next request that contains the bytes `request`, and lose the reply to it.

        `request` may also be a function that is given a client's bytes. When the reply comes, the
        connection is cut, or goes silent. The `threading.Event` that is returned is then set.
        """
        trap = _Trap(request if callable(request) else lambda sent: request in sent, silently)
        self._call(lambda: self._traps.append(trap))
        return trap.sprung

    def _call(self, function):
        async def call():
            function()

        self._run(call())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close(self):
        self._server.close()
        serving = asyncio.all_tasks() - {asyncio.current_task()}
        for task in serving:
            task.cancel()
        await asyncio.gather(*serving, return_exceptions=True)
        await asyncio.sleep(0)  # Transports close their sockets in the next turn of the loop.

    async def _serve(self, from_client, to_client):
        self.connections += 1
        self._links.add(link := _Link(to_client))
        try:
            with suppress(OSError, asyncio.CancelledError):
                await self._passable.wait()
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
                link.ends.append(to_server)
                await asyncio.gather(
                    self._carry(link, from_client, to_server, self._on_request),
                    self._carry(link, from_server, to_client, self._on_reply),
                )
        finally:
            self._links.discard(link)
            link.cut()

    async def _carry(self, link, source, sink, on_data):
        """One direction. Reading goes on while earlier bytes wait, so delays do not add up."""
        in_transit = asyncio.Queue(_READS_IN_TRANSIT)

        async def read():
            with suppress(OSError):
                while data := await source.read(_READ_BYTES):
                    if not link.silent:
                        await in_transit.put((self._loop.time() + on_data(link, data), data))
            await in_transit.put((0, b""))

        async def write():
            while True:
                due, data = await in_transit.get()
                if (early_s := due - self._loop.time()) > 0:
                    await asyncio.sleep(early_s)
                await self._passable.wait()
                if not data:
                    break
                if not (link.silent or sink.is_closing()):
                    sink.write(data)
                    with suppress(OSError):
                        await sink.drain()
            if not link.silent:
                sink.close()

        await asyncio.gather(read(), write())

    def _on_request(self, link, data):
        """Returns how long to hold the bytes, as `_on_reply` does."""
        self.round_trips += not link.awaits_reply
        link.awaits_reply = True
        if link.trap is None:
            link.trap = next((trap for trap in self._traps if trap.matches(data)), None)
            if link.trap:
                self._traps.remove(link.trap)
        return 0

    def _on_reply(self, link, _data):
        link.awaits_reply = False
        if link.trap:
            link.trap.spring(link)
        return self.latency_s


class _Link:
    """One client's connection, and the one to the server that belongs to it."""

    def __init__(self, to_client):
        self.ends = [to_client]
        self.silent = self.awaits_reply = False
        self.trap = None

    def silence(self):
        self.silent = True

    def cut(self):
        for end in self.ends:
            end.transport.abort()


class _Trap:
    def __init__(self, matches, silently):
        self.matches = matches
        self.sprung = threading.Event()
        self._silently = silently

    def spring(self, link):
        link.silence()
        if not self._silently:
            link.cut()
        self.sprung.set()
