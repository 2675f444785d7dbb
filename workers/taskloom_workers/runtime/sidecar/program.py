"""The sidecar's own program. Until it has work, it loads only a little of the standard library."""

import os
import select
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module

from taskloom_workers.runtime.sidecar.terms import EXIT_NOW, MARGIN_S, PULSE_S, STOP_SIGNALS

_TICK_S = 0.1
_WARNING_S = 2
# A shorter lease could run out while the database's driver is being imported.
_TIME_TO_IMPORT_S = 10


class _Program:
    def __init__(
        self, worker: int, pulses: int, signals: int, stacks: int, lease_s: float, drain_s: float
    ) -> None:
        self._worker = worker
        self._pulses, self._signals, self._stacks = pulses, signals, stacks
        self._lease_s, self._drain_s = lease_s, drain_s
        self._brief = self._unread = b""
        self._silent_ticks = 0
        self._pulsed: threading.Event | None = None
        """Set to end the stand-in that is at work."""
        self._ending = False

    def run(self) -> None:
        if self._lease_s < _TIME_TO_IMPORT_S:
            threading.Thread(target=_import_early, daemon=True).start()
        # Ticks, and not the clock: after a freeze of both processes, the worker has missed nothing.
        patience = max(self._lease_s / 5, 2 * PULSE_S) / _TICK_S
        while os.getppid() == self._worker:
            ready, _, _ = select.select([self._pulses, self._signals], [], [], _TICK_S)
            if self._signals in ready:
                self._read_signals()
            if self._pulses in ready:
                self._read_pulses()
            elif not ready:
                self._silent_ticks += 1
            if self._silent_ticks >= patience and self._brief and self._pulsed is None:
                self._pulsed = threading.Event()
                threading.Thread(target=self._keep_lease, args=[self._pulsed], daemon=True).start()

    def _read_pulses(self) -> None:
        *lines, self._unread = (self._unread + _read(self._pulses)).split(b"\n")
        self._brief = next(filter(None, lines), self._brief)  # A mere pulse is an empty line.
        self._silent_ticks = 0
        if self._pulsed:
            self._pulsed.set()
            self._pulsed = None

    def _read_signals(self) -> None:
        if not STOP_SIGNALS.isdisjoint(_read(self._signals)) and not self._ending:
            self._ending = True
            threading.Thread(target=self._kill_when_overdue, daemon=True).start()

    def _keep_lease(self, pulsed: threading.Event) -> None:
        from taskloom_workers.runtime.sidecar.stand_in import keep_lease

        keep_lease(self._brief, self._worker, self._stacks, pulsed)

    def _warn(self) -> None:
        from taskloom_workers.runtime.sidecar.stand_in import warn_of_kill

        warn_of_kill(self._brief)

    def _kill_when_overdue(self) -> None:
        time.sleep(self._drain_s + MARGIN_S - _WARNING_S)
        threading.Thread(target=self._warn, daemon=True).start()
        time.sleep(_WARNING_S)
        if os.getppid() == self._worker:
            with suppress(ProcessLookupError):
                os.kill(self._worker, EXIT_NOW if self._worker == 1 else signal.SIGKILL)


def _import_early() -> None:
    import_module("taskloom_workers.runtime.sidecar.stand_in")
    import_module("taskloom_service.db.postgres")


def _read(pipe: int) -> bytes:
    if not (data := os.read(pipe, 65536)):
        os._exit(0)  # The worker has ended.
    return data


if __name__ == "__main__":
    for number in STOP_SIGNALS:  # One that is sent to the whole group is meant for the worker.
        signal.signal(number, signal.SIG_IGN)
    worker, pulses, signals, stacks = map(int, sys.argv[1:5])
    _Program(worker, pulses, signals, stacks, *map(float, sys.argv[5:])).run()
    os._exit(0)
