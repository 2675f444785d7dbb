"""The web server under the API, and how it stops."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

import uvicorn

from taskloom_service.service import Service
from taskloom_service.web.application import create_api
from taskloom_service.web.stalled_clients import http_protocol


@dataclass(frozen=True)
class Handover:
    """For an API that shares its socket with the one before it, and the one after."""

    listener: socket.socket
    on_ready: Callable[[], Future[None]]
    """Connections are taken once its future is done."""
    on_closed: Callable[[], None]
    """No more are taken."""


class ApiServer(uvicorn.Server):
    def __init__(self, service: Service, handover: Handover | None) -> None:
        config = uvicorn.Config(
            create_api(service),
            http=http_protocol(patience_s=2 * service.settings.lease_s),
            log_config=None,
            access_log=False,
            lifespan="off",
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        config.load()
        super().__init__(config)
        self._service = service
        self._handover = handover

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        if self._handover:
            await asyncio.shield(asyncio.wrap_future(self._handover.on_ready()))
        await super().serve(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Otherwise uvicorn would cut them off with a 500, which no client waits out.
        self._service.watchers.end_waits()
        if self._handover:
            # uvicorn closes the socket before it first waits.
            asyncio.get_running_loop().call_soon(self._handover.on_closed)
        await super().shutdown(sockets)
