"""The sidecar, as its worker sees it."""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
from base64 import b64encode
from contextlib import suppress
from functools import partial

import structlog

from taskloom_service.reads.workers import Worker
from taskloom_service.settings import Settings
from taskloom_workers.runtime.sidecar import program
from taskloom_workers.runtime.sidecar.stand_in import Brief
from taskloom_workers.runtime.sidecar.terms import EXIT_NOW, SHOW_STACK, STOP_SIGNALS

log = structlog.get_logger()

_RESTART_S = 3


class Sidecar:
    """Make it on the main thread. It ends when the worker does, however that happens."""

    def __init__(self, settings: Settings, *, drain_s: float, plain_logs: bool) -> None:
        self._brief = partial(Brief, settings, plain_logs)
        self._introduction = b""
        pulses, self._pulses = os.pipe()
        signals, signalled = os.pipe()
        stacks, shown = os.pipe()
        for ours in (self._pulses, signalled, shown):
            os.set_blocking(ours, False)
        # Python's own handlers need the GIL. These two write from C, as the signal arrives.
        signal.set_wakeup_fd(signalled, warn_on_full_buffer=False)
        faulthandler.register(SHOW_STACK, shown, all_threads=False)
        _keep_forks_from_signalling()
        if os.getpid() == 1:
            _exit_from_c_on(EXIT_NOW)
        theirs = (pulses, signals, stacks)
        arguments = map(str, (os.getpid(), *theirs, settings.lease_s, drain_s))
        # -P keeps the folder's own modules from standing in for ours.
        command = [sys.executable, "-P", "-m", program.__name__, *arguments]
        self._start = partial(subprocess.Popen, command, stdin=subprocess.DEVNULL, pass_fds=theirs)
        self._process, self._started_at = self._start(), time.monotonic()

    def introduce(self, worker: Worker) -> None:
        """From now on, the sidecar stands in for this worker whenever its pulses stop."""
        self._introduction = b64encode(pickle.dumps(self._brief(worker)))
        self._send(self._introduction)

    def pulse(self) -> None:
        status = self._process.poll()
        if status is not None and time.monotonic() > self._started_at + _RESTART_S:
            log.warning("sidecar.restarted", status=status)
            self._started_at = time.monotonic()
            self._process = self._start()
            self._send(self._introduction)
        self._send(b"")

    def _send(self, line: bytes) -> None:
        with suppress(BlockingIOError):
            os.write(self._pulses, line + b"\n")


def _keep_forks_from_signalling() -> None:
    """A SIGTERM for a process that a tool has forked must not pass for the worker's own."""
    unblock = partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, STOP_SIGNALS)

    def in_child() -> None:
        signal.set_wakeup_fd(-1)
        unblock()

    os.register_at_fork(
        before=partial(signal.pthread_sigmask, signal.SIG_BLOCK, STOP_SIGNALS),
        after_in_parent=unblock,
        after_in_child=in_child,
    )


def _exit_from_c_on(number: signal.Signals) -> None:
    """A container's first process ignores SIGKILL from inside, but not a signal that it handles."""
    import ctypes

    libc = ctypes.CDLL(None)
    libc.signal(number.value, libc["_exit"])
