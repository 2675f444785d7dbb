"""A provider on loopback that sends exactly the replies that a test gives it."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import web

HANG = object()
DROP = object()


@dataclass
class Raw:
    """The parts of a body are bytes, events to wait for, `HANG` or `DROP`."""

    parts: list
    status: int = 200
    headers: dict = field(default_factory=dict)
    held: asyncio.Event | None = None
    """What the headers wait for."""


def document(body, status=200, headers=None):
    return Raw([json.dumps(body).encode()], status, headers or {})


def whole(content=None, *, finish="stop", usage=None, **fields):
    choice = {"message": {"content": content, **fields}, "finish_reason": finish}
    return document({"choices": [choice], "usage": usage})


def error(status, message, headers=None, **fields):
    return document({"error": {"message": message, **fields}}, status, headers)


def event(body):
    return f"data: {json.dumps(body)}\n\n".encode()


def delta(finish=None, **fields):
    return event({"choices": [{"delta": fields, "finish_reason": finish}]})


END = delta("stop") + b"data: [DONE]\n\n"


def stream(*parts):
    return Raw([*parts, END])


def tool_call(name, arguments="{}", **fields):
    return {"function": {"name": name, "arguments": arguments}, **fields}


class Provider:
    def __init__(self):
        self.replies = []
        self.bodies = []
        self.requests = []
        self.ports = []
        self.closes = False
        self.asked = asyncio.Event()
        self.hung_up = asyncio.Event()

    def will(self, *replies):
        self.replies += replies

    async def start(self):
        server = web.Server(self._handle, handler_cancellation=True)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.origin}/v1"

    async def stop(self):
        if self._runner.server:
            await self._runner.cleanup()

    async def _handle(self, request):
        self.bodies.append(json.loads(await request.read()))
        self.requests.append(request)
        self.ports.append(request.transport.get_extra_info("peername")[1])
        self.asked.set()
        reply = self.replies.pop(0) if self.replies else whole("fine")
        if reply.held:
            await reply.held.wait()
        response = web.StreamResponse(status=reply.status, headers=reply.headers)
        await response.prepare(request)
        for part in reply.parts:
            if part is DROP:
                request.transport.close()
            elif part is HANG:
                try:
                    await asyncio.Future()
                finally:
                    self.hung_up.set()
            elif isinstance(part, asyncio.Event):
                await part.wait()
            else:
                await response.write(part)
        if self.closes:
            await response.write_eof()
            request.transport.close()
        return response
