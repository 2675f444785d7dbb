"""Structured logs on standard error: JSON lines, or plain ones in a terminal."""

import asyncio
import logging
import sys
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import TextIO

import structlog
from pydantic_core import to_json
from structlog.processors import format_exc_info
from structlog.typing import EventDict, WrappedLogger

from taskloom_contract.values import plain
from taskloom_planner.tool_calls.isolation.pool import log_as_this_process


def configure_logs(level: str, *, as_text: bool = False) -> None:
    """`as_text` is for output that a person reads, though it may go through a pipe."""
    render = _as_text if as_text or sys.stderr.isatty() else _as_json
    lines = _Lines(sys.stderr)
    structlog.configure(
        processors=[_with_traceback, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: lines,
        cache_logger_on_first_use=True,
    )
    log_as_this_process(partial(configure_logs, level, as_text=as_text))
    # Libraries speak only of trouble: at lower levels they print requests and messages.
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                structlog.stdlib.add_logger_name,
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                _with_traceback,
                render,
            ]
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING)


class _Lines:
    """On an event loop, the information of one turn goes out in one write."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._pending: deque[str] = deque()

    def info(self, line: str) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return self.warning(line)
        if not self._pending:
            loop.call_soon(self._flush)
        return self._pending.append(line)

    def warning(self, line: str) -> None:
        self._pending.append(line)
        self._flush()

    debug = info
    error = exception = critical = warning

    def _flush(self) -> None:
        lines = []
        with suppress(IndexError):  # Another thread may be emptying it too.
            while True:
                lines.append(self._pending.popleft() + "\n")
        with suppress(OSError, ValueError):
            self._file.write("".join(lines))
            self._file.flush()


def _with_traceback(logger: WrappedLogger, level: str, event: EventDict) -> EventDict:
    return format_exc_info(logger, level, event) if "exc_info" in event else event


def _as_json(_: WrappedLogger, level: str, event: EventDict) -> str:
    line = {"at": datetime.now(UTC), "level": level, "event": event.pop("event"), **event}
    try:
        return to_json(line, ensure_ascii=True, fallback=repr).decode()
    except ValueError:
        fields = {name: _field(value) for name, value in line.items()}
        return to_json(fields, ensure_ascii=True).decode()


def _field(value: object) -> object:
    try:
        return plain(value)
    except ValueError:
        return ascii(value)


def _as_text(_: WrappedLogger, level: str, event: EventDict) -> str:
    name = repr(event.pop("event"))[1:-1]
    trace = str(event.pop("trace", None) or event.pop("exception", None) or "")
    fields = " ".join(f"{key}={value!r}" for key, value in event.items() if value is not None)
    # Indented and escaped, so that an error's message cannot pass for a line of the log.
    below = "".join(f"\n    {_printable(line)}" for line in trace.splitlines())
    return f"{datetime.now(UTC).astimezone():%H:%M:%S} {level:<7} {name} {fields}{below}"


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)
