"""Letting go of a client that stops reading, falls silent, or sends headers without end."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 100_000


def http_protocol(patience_s: float) -> type[asyncio.Protocol]:
    """uvicorn's own would keep the connection, and all that is to be sent on it, for ever.

    A timeout on sending would not do, since closing a connection waits for its buffer to empty.
    """

    class Protocol(HttpToolsProtocol):
        _watch: asyncio.TimerHandle | None = None
        _header_bytes = 0

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._close_if_idle()

        def data_received(self, data: bytes) -> None:
            self._header_bytes += len(data)
            super().data_received(data)
            if self._header_bytes > MAX_HEADER_BYTES:
                self.send_400_response(f"The headers are over {MAX_HEADER_BYTES:,} bytes.")
            self._close_if_idle()

        def on_headers_complete(self) -> None:
            self._header_bytes = 0
            super().on_headers_complete()

        def on_body(self, body: bytes) -> None:
            self._header_bytes = 0
            super().on_body(body)

        def pause_writing(self) -> None:
            super().pause_writing()
            self._look_again()

        def resume_writing(self) -> None:
            self._stop_watching()
            super().resume_writing()

        def connection_lost(self, exc: Any) -> None:
            self._stop_watching()
            super().connection_lost(exc)

        def _close_if_idle(self) -> None:
            """uvicorn starts this timer only after a reply, and any byte stops it for good."""
            if self.cycle is None or self.cycle.response_complete:
                self._unset_keepalive_if_required()
                self.timeout_keep_alive_task = self.loop.call_later(
                    self.timeout_keep_alive, self.timeout_keep_alive_handler
                )

        def _look_again(self) -> None:
            unsent = self.transport.get_write_buffer_size()
            self._watch = asyncio.get_running_loop().call_later(patience_s, self._look, unsent)

        def _look(self, unsent_before: int) -> None:
            if self.transport.get_write_buffer_size() < unsent_before:
                self._look_again()
            else:
                self.transport.abort()

        def _stop_watching(self) -> None:
            if self._watch:
                self._watch.cancel()

    return Protocol
