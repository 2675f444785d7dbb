"""Splitting the bytes of a response into JSON documents."""

import json
import re
from collections.abc import Callable
from contextlib import suppress

from pydantic_core import from_json

from taskloom_planner.argument_text import keep_digits_in, number

MAX_BYTES = 128_000_000
"""The largest response that is read. A stream uses about 300 bytes for each token."""

_ARGUMENTS_AS_OBJECT = re.compile(rb'"(?:input|arguments)"\s*:\s*\{\s*"')


class Framing:
    """Reads server-sent events or one whole JSON document.

    The first byte decides which, because servers may ignore `stream` or send a wrong content type.
    """

    def __init__(self, take: Callable[[object], None]) -> None:
        self._take = take
        self._pending: list[bytes] = []
        self._data = b""
        self._is_error = False
        self.head = b""
        """The start of the body, to quote in the error if it cannot be parsed."""
        self.size = 0
        self.streamed = False
        self.done = False
        """Whether the stream's `[DONE]` has arrived."""
        self.damaged = False

    def feed(self, data: bytes) -> None:
        self.size += len(data)
        if not self.head:
            data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
            self.head, self.streamed = data[:2000], not data.startswith((b"{", b"["))
        self._pending.append(data)
        if self.streamed and b"\n" in data:
            *lines, rest = b"".join(self._pending).split(b"\n")
            self._pending = [rest]
            for line in lines:
                if line or self._data or self._is_error:
                    self._line(line)

    def close(self) -> None:
        rest = b"".join(self._pending)
        if self.streamed:
            self._line(rest)
            self._line(b"")
        elif not self._document(rest):
            self.damaged = True

    def _line(self, line: bytes) -> None:
        if line.startswith(b"data:"):
            # An event may span lines, yet some servers put no blank line between events.
            data = self._data + line[5:]
            if data.strip() == b"[DONE]":
                self.done = True
            elif not self.done:
                self._data = b"" if self._document(data) else data
        elif not line or line == b"\r":
            if self._data.strip():
                if self._is_error:
                    self._document(json.dumps(self._data.decode(errors="replace")).encode())
                self.damaged = True
            self._data, self._is_error = b"", False
        elif line.startswith(b"event:"):
            self._is_error = line[6:].strip() == b"error"
        elif line.startswith(b"error:"):
            self._is_error = True
            self._line(b"data:" + line[6:])
        elif line.startswith(b"{"):
            self._document(line)

    def _document(self, data: bytes) -> bool:
        try:
            document = load(data)
        except ValueError:
            return False
        if self._is_error and not (isinstance(document, dict) and document.get("error")):
            document = {"error": document or "no reason given"}
        self._take(document)
        return True


def load(data: bytes) -> object:
    # The fast parser drops a number's digits, and refuses lone surrogates, raw control characters
    # and broken UTF-8.
    has_arguments = _ARGUMENTS_AS_OBJECT.search(data)
    if not has_arguments:
        with suppress(ValueError):
            return from_json(data)
    try:
        document = json.loads(data.decode(errors="replace"), strict=False, parse_float=number)
        if has_arguments:
            keep_digits_in(document)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    return document
