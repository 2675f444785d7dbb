"""One child process, as the worker sees it."""

import asyncio
import pickle
import re
import socket
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from multiprocessing import Pipe
from signal import Signals
from typing import Any

from loky import ProcessPoolExecutor

from taskloom_planner.django_connections import is_set_up
from taskloom_planner.tool_calls.isolation import child
from taskloom_planner.tool_calls.isolation.messages import LENGTH

_CHUNK = 2**18
_LOOK_EVERY_S = 0.5


class Died(Exception):
    """Its text says how, such as `exit code 1` or `SIGSEGV`."""


class Process:
    """It has an executor to itself, since a death fails every call of an executor.

    Results do not go through the executor: one that a kill cuts short would hang its reader.
    """

    def __init__(self, set_up_logs: Callable[[], None] | None) -> None:
        # Without psutil or pgrep, loky cannot find a child's descendants. The lifeline ends them.
        warnings.filterwarnings("ignore", "Failed to kill subprocesses", module="loky")
        self._socket, their_socket = socket.socketpair()
        self._socket.setblocking(False)
        their_lifeline, self._lifeline = Pipe(duplex=False)
        # These stay open here too, for loky starts a process anew if its memory keeps growing.
        self._theirs = their_socket, their_lifeline
        self._executor = ProcessPoolExecutor(
            1, initializer=child.begin, initargs=(*self._theirs, set_up_logs)
        )
        self._call: asyncio.Future[None] | None = None
        self._died: Died | None = None

    @property
    def is_new(self) -> bool:
        return self._call is None

    def start(self, order: bytes) -> None:
        try:
            call = self._executor.submit(child.perform, order, needs_django=is_set_up())
        except BrokenExecutor as error:
            raise _died(error) from None
        self._call = asyncio.wrap_future(call)
        self._call.add_done_callback(self._after_call)
        self._look(self._call)

    async def receive(self) -> Any:
        [length] = LENGTH.unpack(await self._read(LENGTH.size))
        return pickle.loads(await self._read(length))

    async def send(self, frame: bytes) -> None:
        try:
            await asyncio.get_running_loop().sock_sendall(self._socket, frame)
        except OSError:
            raise self._death() from None

    def kill(self) -> None:
        for end in (self._lifeline, *self._theirs, self._socket):
            end.close()
        self._executor.shutdown(wait=False, kill_workers=True)

    def end(self) -> None:
        """For an idle one. It blocks until nothing is left of it, not even loky's semaphores."""
        self._executor.shutdown(kill_workers=True)
        self.kill()

    async def _read(self, length: int) -> bytearray:
        loop, data = asyncio.get_running_loop(), bytearray()
        while len(data) < length:
            if not (more := await loop.sock_recv(self._socket, min(length - len(data), _CHUNK))):
                raise self._death()
            data += more
        return data

    def _after_call(self, call: asyncio.Future[None]) -> None:
        if error := call.exception():
            self._hang_up(_died(error))

    def _look(self, call: asyncio.Future[None]) -> None:
        """loky waits for a pipe to close, and a process that the tool has started may hold that."""
        if call.done() or self._socket.fileno() < 0:
            return
        for process in tuple(self._executor._processes.values()):  # noqa: SLF001
            if (code := process.exitcode) is not None:
                self._hang_up(_exited(code))
                return
        call.get_loop().call_later(_LOOK_EVERY_S, self._look, call)

    def _hang_up(self, died: Died) -> None:
        if self._died is None and (theirs := self._theirs[0]).fileno() >= 0:
            self._died = died
            theirs.shutdown(socket.SHUT_RDWR)

    def _death(self) -> Died:
        return self._died or Died("cause unknown")


def _exited(code: int) -> Died:
    if code >= 0:
        return Died(f"exit code {code}")
    return Died(next((known.name for known in Signals if known == -code), f"signal {-code}"))


def _died(error: BaseException) -> Died:
    """loky gives the cause only in its message, as `{EXIT(1)}` or `{SIGSEGV(-11)}`."""
    found = re.search(r"\{\w+\((-?\d+)\)\}", str(error))
    return _exited(int(found[1])) if found else Died("cause unknown")
