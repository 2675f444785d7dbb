"""A model that follows scripts, served on loopback as an OpenAI-compatible endpoint."""

import asyncio
import json
import socket
import threading
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

from taskloom.testing import chat
from taskloom.testing.connection import HttpConnection
from taskloom.testing.steps import Reply, Request, Step
from taskloom.testing.waiting import DEFAULT_TIMEOUT_S, until
from taskloom_contract.errors import ConfigError

_JSON = {"Content-Type": "application/json"}
_STREAM = {"Content-Type": "text/event-stream"}


class Script:
    """The replies for one query, and a record of what was asked. The last step repeats."""

    def __init__(self, query: str, plan: Sequence[Step]) -> None:
        if not plan or not all(isinstance(step, Reply) or callable(step) for step in plan):
            raise ConfigError(
                f"The script for {query!r} needs steps: say(...), call(use(...)), stall(...), "
                "raw(...), or a function that takes the request and returns one of those."
            )
        self.query = query
        self.steps: list[int] = []
        """The number of the step that each request asked for. A repeated request shows twice."""
        self.requests: list[Request] = []
        self._plan = plan

    def seen(self) -> str:
        """The text of all messages in the latest request."""
        self.reached(0)
        return "\n".join(map(chat.text_of, self.requests[-1]["messages"]))

    def reached(self, step: int, timeout_s: float = DEFAULT_TIMEOUT_S) -> None:
        """Wait until the model has been asked for this step, counted from 0."""
        __tracebackhide__ = True
        what = f"the model is asked for step {step} of {self.query!r}"
        until(lambda: max(self.steps, default=-1) >= step, what, timeout_s)

    def _reply(self, number: int, request: Request) -> Reply:
        for step in self._plan:
            number -= step.times if isinstance(step, Reply) else 1
            if number < 0:
                break
        reply = step if isinstance(step, Reply) else step(request)
        if not isinstance(reply, Reply):
            raise TypeError(f"a step returned {reply!r}; return say(...) or call(...)")
        return reply


class ScriptedModel:
    """Serves at `url`, from its own thread, until it is closed.

    It refuses what a real provider refuses, and requests of more than `context_chars` bytes.
    """

    def __init__(
        self, *, port: int = 0, context_chars: int | None = None, keep_requests: bool = True
    ) -> None:
        self.context_chars = context_chars
        self.refusals: list[str] = []
        """Why each refused request was refused."""
        self.calls = 0
        self.in_flight = 0
        """How many requests wait on a gate or a delay, with their client still connected."""
        self.peak_in_flight = 0
        self._keep_requests = keep_requests
        self._scripts: dict[str, Script] = {}
        self._default: Script | None = None
        self._tries: Counter[tuple[str, int]] = Counter()
        self._gates: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as error:
            raise ConfigError(f"Cannot listen on port {port}: {error}. Choose another.") from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        self._loop = asyncio.new_event_loop()
        self._closed = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], daemon=True)
        self._thread.start()

    def script(self, query: str, *steps: Step) -> Script:
        """Give these replies, in order, in each conversation whose query is exactly this text."""
        self._scripts[query] = Script(query, steps)
        return self._scripts[query]

    def default(self, *steps: Step) -> Script:
        """Give these replies in conversations that have no script, which are otherwise refused."""
        self._default = Script("any other query", steps)
        return self._default

    def open(self, gate: str) -> None:
        """Release the replies that wait at this gate. It stays open."""
        self._loop.call_soon_threadsafe(lambda: self._gates[gate].set())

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
            lambda: HttpConnection(self._route, connections), sock=listener, backlog=4096
        )
        await self._closed.wait()
        server.close()
        for connection in list(connections):
            connection.drop()

    async def _route(self, connection: HttpConnection, path: str, body: bytes) -> None:
        route = path.partition("?")[0]
        if route.endswith("/chat/completions"):
            try:
                await self._chat(connection, body)
            except chat.BadRequest as refusal:
                self.refusals.append(str(refusal))
                _fail(connection, 400, str(refusal), refusal.code)
            except Exception as error:
                # A 400 fails the task at once with this message. A 500 would be retried.
                self.refusals.append(f"The scripted model could not reply: {error!r}")
                _fail(connection, 400, self.refusals[-1], "invalid_request_error")
        elif route.endswith("/models"):
            models = {"object": "list", "data": [{"id": "scripted", "object": "model"}]}
            connection.respond(200, _JSON, json.dumps(models))
        elif route.endswith("/stats"):
            held = {"in_flight": self.in_flight, "peak_in_flight": self.peak_in_flight}
            stats = {"calls": self.calls, "refused": len(self.refusals), **held}
            connection.respond(200, _JSON, json.dumps(stats))
        else:
            _fail(connection, 404, f"There is no route {route}.", "not_found")

    async def _chat(self, connection: HttpConnection, body: bytes) -> None:
        request = json.loads(body)
        chat.check(request)
        if self.context_chars and len(body) > self.context_chars:
            raise chat.BadRequest(
                "The maximum context length is exceeded.", "context_length_exceeded"
            )
        script, query, step = self._locate(request["messages"])
        self.calls += 1
        if self._keep_requests:
            script.requests.append(request)
        script.steps.append(step)
        reply = script._reply(step, request)

        if reply.fail and (tries := self._tries[query, step]) < len(reply.fail):
            self._tries[query, step] += 1
            _fail(connection, reply.fail[tries], "scripted failure", "scripted", reply.headers)
        elif reply.raw:
            await self._hold(reply)
            headers = {"Content-Type": reply.raw.content_type, **reply.headers}
            connection.respond(reply.raw.status, headers, reply.raw.body)
        else:
            start, rest = chat.completion(reply, step, request, len(body))
            headers = _STREAM if request.get("stream") else _JSON
            if reply.stalls_at is None:
                await self._hold(reply)
                connection.respond(200, headers, start + rest)
            else:
                connection.respond(200, headers, start, withheld=rest)
                await self._hold(reply)
                connection.write(rest)

    def _locate(self, messages: Sequence[chat.Message]) -> tuple[Script, str, int]:
        """The script that applies, the conversation's query, and the number of the next reply."""
        asked = [(at, chat.text_of(m)) for at, m in enumerate(messages) if m["role"] == "user"]
        for at, text in reversed(asked):
            if script := self._scripts.get(text):
                return script, text, chat.replies_in(messages[at:])
        latest = asked[-1][1] if asked else ""
        if self._default is None:
            raise chat.BadRequest(
                f"The scripted model has no script for {latest[:200]!r}. Add one with "
                "`model.script(query, ...)`, or answer all such with `model.default(...)`.",
                "unscripted",
            )
        return self._default, latest, chat.replies_in(messages)

    async def _hold(self, reply: Reply) -> None:
        self.in_flight += 1
        self.peak_in_flight = max(self.peak_in_flight, self.in_flight)
        try:
            if reply.gate is not None:
                await self._gates[reply.gate].wait()
            if reply.delay:
                await asyncio.sleep(reply.delay)
        finally:
            self.in_flight -= 1


def _fail(
    connection: HttpConnection,
    status: int,
    message: str,
    code: str,
    headers: Mapping[str, str] | None = None,
) -> None:
    if status == 0:
        connection.drop()
    else:
        error = {"error": {"message": message, "type": code, "code": code}}
        connection.respond(status, {**_JSON, **(headers or {})}, json.dumps(error))
