"""What runs in the child process."""

import fcntl
import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from taskloom_contract.errors import Conflict
from taskloom_planner.django_connections import call_closing
from taskloom_planner.guardrails.tracebacks import RaisedElsewhere
from taskloom_planner.tool_calls.failures import Retriable, describe, translated
from taskloom_planner.tool_calls.isolation.context import IsolatedContext
from taskloom_planner.tool_calls.isolation.messages import (
    LENGTH,
    Ending,
    Failed,
    Order,
    Reply,
    Request,
    Started,
    Unwind,
    framed,
)
from taskloom_planner.tool_calls.output import dump
from taskloom_planner.tools.result import CallFailed
from taskloom_planner.tools.returns import Returns
from taskloom_planner.tools.signature import dump_as

_worker: socket.socket


def begin(
    worker: socket.socket,
    lifeline: "Connection[None, None]",
    set_up_logs: Callable[[], None] | None,
) -> None:
    global _worker
    _worker = worker
    sys.breakpointhook = lambda *_, **__: None  # It has no terminal.
    # Ctrl-C and a SIGTERM for the worker's group then leave a call the time of the drain.
    os.setsid()
    _die_with(lifeline)
    if set_up_logs:
        set_up_logs()


def perform(order: bytes, *, needs_django: bool) -> None:
    _worker.sendall(framed(_run(order, needs_django)))


def _die_with(lifeline: "Connection[None, None]") -> None:
    """When the worker closes its end, or is killed, so are this process and all that it started."""
    if sys.platform == "linux":  # The kernel does it, so it works while a tool holds the GIL.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def follow() -> None:
        lifeline.poll(None)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=follow, name="lifeline", daemon=True).start()


def _run(pickled: bytes, needs_django: bool) -> Ending:
    try:
        if needs_django:
            _set_up_django()
        order: Order = pickle.loads(pickled)
    except BaseException as error:
        said = (
            f"The isolated tool did not load in its process: {describe(error)}. Its module must "
            "be one that a new Python process can import."
        )
        return _failed(CallFailed("tool_error", said, raised=error))
    asker = _Asker()
    for argument in (*order.args, *order.kwargs.values()):
        if isinstance(argument, IsolatedContext):
            argument.connect(asker.ask)
    _worker.sendall(framed(Started()))
    to_json = partial(dump_as, Returns(order.returns))
    call = partial(order.function, *order.args, **order.kwargs)
    try:
        return call_closing(lambda: dump(to_json, call(), exact=order.exact))
    except BaseException as error:
        if BaseExceptionGroup("", [error]).subgroup(Unwind):  # A `TaskGroup` may have wrapped it.
            return Unwind()
        failure = translated(error)
        assert isinstance(failure, CallFailed)
        return _failed(failure)
    finally:
        asker.close()
        for output in (sys.stdout, sys.stderr):  # This process ends by SIGKILL.
            output.flush()


@lru_cache(1)
def _set_up_django() -> None:
    """The app's module has done it in the worker, and the tool's module may not import that."""
    if os.environ.get("DJANGO_SETTINGS_MODULE"):
        import_module("django").setup()


def _failed(failure: CallFailed) -> Failed:
    raised = None if failure.raised is None else RaisedElsewhere.of(failure.raised)
    is_retriable = isinstance(failure, Retriable)
    return Failed(failure.code, failure.message, failure.error_class, raised, is_retriable)


class _Asker:
    """One call's way to the worker.

    A thread of its own has each exchange to its end. In the tool's thread, an exception from a
    signal handler could leave a reply unread, and the next question would get it.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "ctx")
        self._pid = os.getpid()

    def ask(self, request: Request) -> Any:
        if os.getpid() != self._pid:
            raise Conflict("`ctx` works only in the tool's own process. Use it before the fork.")
        frame = framed(request)
        try:
            exchange = self._thread.submit(_exchange, frame)
        except RuntimeError:
            raise Conflict("This call has ended, so its `ctx` can do nothing more.") from None
        reply: Reply = pickle.loads(exchange.result())
        if reply.error:
            raise reply.error
        return reply.value

    def close(self) -> None:
        self._thread.shutdown()


def _exchange(frame: bytes) -> bytes:
    _worker.sendall(frame)
    with _worker.makefile("rb") as stream:
        [length] = LENGTH.unpack(stream.read(LENGTH.size))
        return stream.read(length)
