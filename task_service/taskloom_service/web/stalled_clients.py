"""Letting go of a client that has stopped reading, be it an event stream or a download."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


def http_protocol(patience_s: float) -> type[asyncio.Protocol]:
    """uvicorn's own would keep the connection, and all that is to be sent on it, for ever.

    A timeout on sending would not do, since closing a connection waits for its buffer to empty.
    """

    class Protocol(HttpToolsProtocol):
        _watch: asyncio.TimerHandle | None = None

        def pause_writing(self) -> None:
            super().pause_writing()
            self._look_again()

        def resume_writing(self) -> None:
            self._stop_watching()
            super().resume_writing()

        def connection_lost(self, exc: Any) -> None:
            self._stop_watching()
            super().connection_lost(exc)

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
