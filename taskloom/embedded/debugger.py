"""`breakpoint()` in a worker of `taskloom dev`: pdb, on the terminal that `dev` runs in."""

import asyncio
import bdb
import fcntl
import os
import pdb
import select
import sys
import termios
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any, TextIO, cast

from taskloom_planner.journal.halts import Halted, Interrupted
from taskloom_planner.tool_calls import tool_clock
from taskloom_service.db.sqlite import Sqlite
from taskloom_workers.runtime.engine import Engine

_GREETING = "Stopped at a breakpoint. `c` continues, `q` fails this call, and `h` lists commands."
_OURS = ("taskloom", "taskloom_workers", "taskloom_service", "taskloom_planner")
_STEP_S = 2
"""How long a debugger keeps its turn while its tool runs a step, such as `n`."""


class Debugger:
    def __init__(self, terminal: int, lock: Path) -> None:
        self.engine: Engine | None = None
        self.terminal = _Terminal(terminal)
        self.lock = lock
        self._open: set[_Session] = set()

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def install(self) -> None:
        if os.environ.get("PYTHONBREAKPOINT") != "0":
            sys.breakpointhook = self._stop
        pdb.set_trace = self._stop
        # pdb has imported these, and the app may have modules of the same names.
        for name in ("cmd", "code"):
            sys.modules.pop(name, None)

    def close(self) -> None:
        """Calls at a breakpoint are left unfinished, as by any stop of their worker."""
        self.terminal.closed = True

    @contextmanager
    def stopped(self, session: "_Session") -> Iterator[None]:
        self._open.add(session)
        try:
            with tool_clock.stopped():
                self._unlock_database()
                yield
        finally:
            self._open.discard(session)

    def _stop(self, *_: object, **__: object) -> None:
        frame = sys._getframe(1)  # noqa: SLF001
        _Session(self, frame).set_trace(frame)

    def _unlock_database(self) -> None:
        """An async tool stops the event loop, maybe in the middle of another task's transaction.

        SQLite has one writer, so that would shut out the heartbeat and the API.
        """
        with suppress(RuntimeError):
            if self.engine and asyncio.get_running_loop() is self.engine.loop:
                db = self.engine.runner.service.store.db
                if isinstance(db, Sqlite):
                    db.abandon_transaction()


class _Session(pdb.Pdb):
    """From one `breakpoint()` until its call goes on without the debugger."""

    def __init__(self, debugger: Debugger, frame: FrameType) -> None:
        terminal = cast(TextIO, debugger.terminal)
        super().__init__(stdin=terminal, stdout=terminal, nosigint=True)
        self._debugger = debugger
        self._turn = _Turn(debugger.lock)
        while (
            frame.f_back and frame.f_back.f_globals.get("__name__", "").split(".")[0] not in _OURS
        ):
            frame = frame.f_back
        self._outermost = frame

    def interaction(self, frame: FrameType | None, traceback: Any) -> None:
        with self._debugger.stopped(self):
            if self._turn.take():
                self._debugger.terminal.drop_input()
                self.message(f"\n{_GREETING}")
            stepping = False
            try:
                super().interaction(frame, traceback)
                stepping = not self.quitting and self.stoplineno != -1
            finally:
                self._turn.give_up(after_s=_STEP_S if stepping else 0)

    def get_stack(self, f: FrameType | None, t: Any) -> tuple[list[tuple[FrameType, int]], int]:
        """Without Taskloom's frames above the tool."""
        stack, at = super().get_stack(f, t)
        first = next((n for n, (frame, _) in enumerate(stack) if frame is self._outermost), 0)
        return stack[first:], at - first

    def stop_here(self, frame: FrameType) -> bool:
        return super().stop_here(frame) and not self._has_left(frame)

    def user_exception(self, frame: FrameType, exc_info: Any) -> None:
        if not self._has_left(frame):
            super().user_exception(frame, exc_info)

    def trace_dispatch(self, frame: FrameType, event: str, arg: Any) -> Any:
        try:
            return super().trace_dispatch(frame, event, arg)
        except bdb.BdbQuit:
            raise bdb.BdbQuit("the developer quit the debugger") from None

    def _has_left(self, frame: FrameType | None) -> bool:
        """A step past the call's end would lead into Taskloom, and on into other tasks."""
        while frame:
            if frame is self._outermost:
                return False
            frame = frame.f_back
        self.set_continue()
        self._turn.give_up(after_s=0)
        return True


class _Turn:
    """The right to the terminal. It is a lock on a file, since a reload leaves several workers."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._guard = threading.Lock()
        self._held: TextIO | None = None
        self._takings = 0

    def take(self) -> bool:
        """Wait for the turn. Returns false if this session still had it."""
        with self._guard:
            self._takings += 1
            if self._held:
                return False
            self._held = self._path.open("a")
            fcntl.flock(self._held, fcntl.LOCK_EX)
            return True

    def give_up(self, *, after_s: float) -> None:
        """Release it after `after_s`, unless it has been taken again by then."""
        if not after_s:
            return self._release(self._takings)
        timer = threading.Timer(after_s, self._release, [self._takings])
        timer.daemon = True
        return timer.start()

    def _release(self, takings: int) -> None:
        with self._guard:
            if self._held and takings == self._takings:
                fcntl.flock(self._held, fcntl.LOCK_UN)  # A process that was forked shares it.
                self._held.close()
                self._held = None


class _Terminal:
    """pdb's input and output. A read ends when the worker stops, and leaves the shell its keys."""

    encoding = "utf-8"

    def __init__(self, descriptor: int) -> None:
        self.closed = False
        self._descriptor = descriptor
        writable = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY
        self._output = open(  # noqa: SIM115
            descriptor if writable else 2, "w", errors="backslashreplace", closefd=False
        )

    def drop_input(self) -> None:
        """What was typed before the prompt opened was not meant for it."""
        with suppress(termios.error):
            termios.tcflush(self._descriptor, termios.TCIFLUSH)

    def readline(self) -> str:
        line = b""
        while not line.endswith(b"\n"):
            if self.closed:
                raise Halted(Interrupted("hand_back"))
            if not select.select([self._descriptor], [], [], 0.1)[0]:
                continue
            if not os.isatty(self._descriptor):  # Its window was closed, which is not Ctrl-D.
                self.closed = True
            elif typed := os.read(self._descriptor, 1):
                line += typed
            else:
                break
        return line.decode(errors="replace")

    def write(self, text: str) -> int:
        written = self._output.write(text)
        self._output.flush()
        return written

    def flush(self) -> None:
        self._output.flush()

    def isatty(self) -> bool:
        return True
