"""A model that follows scripts, served on loopback with OpenAI's and Anthropic's APIs."""

import asyncio
import socket
import threading
from typing import Self

from taskloom.testing.connection import HttpConnection
from taskloom.testing.provider import Provider
from taskloom.testing.routes import Routes
from taskloom.testing.scripts import Script, Scripts
from taskloom.testing.steps import Step
from taskloom_contract.errors import ConfigError

__all__ = ["Script", "ScriptedModel"]


class ScriptedModel:
    """Serves at `url`, from its own thread, until it is closed.

    It refuses what a real provider refuses, and requests of more than `context_chars` bytes.
    """

    def __init__(
        self, *, port: int = 0, context_chars: int | None = None, keep_requests: bool = True
    ) -> None:
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise ConfigError(f"Cannot listen on port {port}: {error}. Choose another.") from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        self._scripts = Scripts(keep_requests)
        self._provider = Provider(self._scripts, context_chars)
        self._routes = Routes(self._provider, self._scripts, self.url)
        self.refusals = self._provider.refusals
        """Why each refused request was refused."""
        self._loop = asyncio.new_event_loop()
        self._closed = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], daemon=True)
        self._thread.start()

    @property
    def context_chars(self) -> int | None:
        return self._provider.context_chars

    @context_chars.setter
    def context_chars(self, limit: int | None) -> None:
        self._provider.context_chars = limit

    @property
    def calls(self) -> int:
        return self._scripts.calls

    @calls.setter
    def calls(self, count: int) -> None:
        self._scripts.calls = count

    @property
    def in_flight(self) -> int:
        """How many calls wait on a gate or a delay, queued or with their client still connected."""
        return self._provider.in_flight

    @property
    def peak_in_flight(self) -> int:
        return self._provider.peak_in_flight

    @peak_in_flight.setter
    def peak_in_flight(self, count: int) -> None:
        self._provider.peak_in_flight = count

    @property
    def batches(self) -> list[int]:
        """The number of calls in each batch that was created."""
        return [len(batch.answers) for batch in self._routes.batches]

    @property
    def cancelled(self) -> int:
        """How many batches and background responses were cancelled."""
        return self._routes.cancelled()

    @property
    def stored(self) -> list[str]:
        """The ids of the files, responses and Anthropic batches that nobody has deleted."""
        return self._routes.stored()

    def script(self, query: str, *steps: Step) -> Script:
        """Give these replies, in order, in each conversation whose query is exactly this text."""
        self._scripts.by_query[query] = Script(query, steps)
        return self._scripts.by_query[query]

    def default(self, *steps: Step) -> Script:
        """Give these replies in conversations that have no script, which are otherwise refused."""
        self._scripts.default = Script("any other query", steps)
        return self._scripts.default

    def open(self, gate: str) -> None:
        """Release the replies that wait at this gate. It stays open."""
        self._loop.call_soon_threadsafe(lambda: self._provider.gates[gate].set())

    def expire(self) -> None:
        """Expire the batches that are under way. Their finished calls keep their replies."""

        async def end_all() -> None:
            for batch in self._routes.batches:
                batch.end("expired")

        asyncio.run_coroutine_threadsafe(end_all(), self._loop).result()

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closed.set)
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._listen(listener))

    async def _listen(self, listener: socket.socket) -> None:
        connections: set[HttpConnection] = set()
        server = await self._loop.create_server(
            lambda: HttpConnection(self._routes.serve, connections), sock=listener, backlog=4096
        )
        await self._closed.wait()
        server.close()
        for connection in list(connections):
            connection.drop()
