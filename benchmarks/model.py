"""The model of the timed works: chat completions alone, for as little CPU as will do."""

import asyncio
import gc
import sys
from json import dumps

import uvloop

from benchmarks.long_requests import RequestReader
from benchmarks.script import reply
from taskloom.testing.api import Json, pieces
from taskloom.testing.connection import HttpConnection
from taskloom.testing.conversation import tool_call
from taskloom.testing.steps import Reply

_JSON = {"Content-Type": "application/json"}
_STREAM = {"Content-Type": "text/event-stream"}
_HEAD = '"id":"chatcmpl-scripted","created":0,"model":"scripted"'
_CHUNK = f'data: {{{_HEAD},"object":"chat.completion.chunk","choices":'


class Model:
    def __init__(self) -> None:
        self._counts = {"calls": 0, "request_bytes": 0, "in_flight": 0, "peak_in_flight": 0}
        self._released = asyncio.Event()
        self._reader = RequestReader()

    async def serve(self, connection: HttpConnection, method: str, path: str, body: bytes) -> None:
        if path.endswith("/chat/completions"):
            await self._complete(connection, body)
            return
        if path.endswith("/release"):
            self._released.set()
        elif path.endswith("/hold"):
            self._released.clear()
        connection.respond(200, _JSON, dumps(self._counts))

    async def _complete(self, connection: HttpConnection, body: bytes) -> None:
        self._counts["calls"] += 1
        self._counts["request_bytes"] += len(body)
        try:
            request = self._reader.read(body)
            said = reply(request)
        except Exception as error:
            connection.respond(400, _JSON, dumps({"error": {"message": repr(error)}}))
            return
        calls = [
            tool_call(f"call_{len(request['messages'])}_{at}", use.name, dumps(use.arguments))
            for at, use in enumerate(said.uses)
        ]
        write, headers = (_streamed, _STREAM) if request.get("stream") else (_whole, _JSON)
        text = write(said.text, calls, _usage(len(body), said))
        if said.gate:
            # The headers go first, or a client might take a long hold for a dead connection.
            connection.respond(200, headers, "", withheld=text)
            await self._released.wait()
            connection.write(text)
            return
        if said.delay:
            await self._think(said.delay)
        connection.respond(200, headers, text)

    async def _think(self, seconds: float) -> None:
        counts = self._counts
        counts["in_flight"] += 1
        counts["peak_in_flight"] = max(counts["peak_in_flight"], counts["in_flight"])
        try:
            await asyncio.sleep(seconds)
        finally:
            counts["in_flight"] -= 1


def _usage(request_bytes: int, said: Reply) -> str:
    read, written = request_bytes // 4, len(said.text or "") // 4 + 10 * len(said.uses)
    counts = f'"prompt_tokens":{read},"completion_tokens":{written},"total_tokens":{read + written}'
    return f'"usage":{{{counts}}}'


def _whole(text: str | None, calls: list[Json], usage: str) -> str:
    message = {"role": "assistant", "content": text} | ({"tool_calls": calls} if calls else {})
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    return f'{{{_HEAD},"object":"chat.completion","choices":[{dumps(choice)}],{usage}}}'


def _streamed(text: str | None, calls: list[Json], usage: str) -> str:
    def event(delta: str, finish: str = "null") -> str:
        return f'{_CHUNK}[{{"index":0,"delta":{delta},"finish_reason":{finish}}}]}}\n\n'

    events = [
        event('{"role":"assistant"}'),
        *(event(f'{{"content":{dumps(piece)}}}') for piece in pieces(text or "")),
        *(event(dumps({"tool_calls": [{"index": at, **call}]})) for at, call in enumerate(calls)),
        event("{}", '"tool_calls"' if calls else '"stop"'),
        f"{_CHUNK}[],{usage}}}\n\ndata: [DONE]\n\n",
    ]
    return "".join(events)


async def _listen(port: int) -> None:
    model = Model()
    connections: set[HttpConnection] = set()
    server = await asyncio.get_running_loop().create_server(
        lambda: HttpConnection(model.serve, connections), "127.0.0.1", port, backlog=4096
    )
    gc.freeze()
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(_listen(int(sys.argv[1])))
