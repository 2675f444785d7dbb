"""A process that cannot outlive its parent, as the parent sees it. `supervised` runs in it.

The parent sends its orders through a pipe, the lifeline. However the parent ends, even by
`kill -9`, the kernel closes that pipe, and the child shuts down. An orderly stop closes it too.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from taskloom.embedded.messages import Failed, FileUse, Order, Ready, Report, Retired, Role

GRACE_S = 5


class Child:
    """Starts importing Taskloom at once, and loads the app when it is sent `Begin`."""

    def __init__(
        self,
        role: Role,
        *,
        descriptors: Mapping[str, int],
        folder: Path,
        from_file: Mapping[str, str],
        log: Path | None,
        on_file_use: Callable[[FileUse], None] | None,
    ) -> None:
        self.role = role
        self.from_file = from_file
        self.ready: Ready | None = None
        self.retired = False
        self._failed: Failed | None = None
        self._log = log
        self._on_file_use = on_file_use
        their_orders, orders = os.pipe()
        reports, their_reports = os.pipe()
        passed = {"orders": their_orders, "reports": their_reports, **descriptors}
        output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600) if log else None
        # -P keeps the folder's own modules from standing in for ours.
        program = [sys.executable, "-P", "-u", "-m", "taskloom.embedded.supervised", role]
        self._process = subprocess.Popen(
            [*program, *(f"{name}={number}" for name, number in passed.items())],
            cwd=folder,
            env={**os.environ, **from_file},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=list(passed.values()),
            # Ctrl-C then reaches the parent alone, which stops everything in order.
            start_new_session=True,
        )
        for descriptor in filter(None, (their_orders, their_reports, output)):
            os.close(descriptor)
        self._lifeline: Connection[Order, None] = Connection(orders, readable=False)
        self._listener = threading.Thread(
            target=self._listen, args=[Connection(reports, writable=False)], daemon=True
        )
        self._listener.start()

    @property
    def name(self) -> str:
        names = {"api": "The API", "worker": "The worker", "flower": "Flower"}
        return names.get(self.role, "The process that loads the app")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def ended(self) -> bool:
        if self._process.returncode is None and self._process.poll() is not None:
            self._kill_group()  # What its tools have started is no longer on any lifeline.
            self._listener.join(1)
        return self._process.returncode is not None

    def send(self, order: Order) -> None:
        with suppress(OSError):  # The child has ended, and `failure` says why.
            self._lifeline.send(order)

    def failure(self) -> str | None:
        """Why the process is gone, if it is."""
        if not self.ended:
            return self._failed.message if self._failed else None
        if self._failed:
            return self._failed.message
        code = self._process.returncode
        how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
        said = self._log.read_text(errors="replace").strip() if self._log else ""
        return "\n  ".join([f"{self.name} {how}.", *said.splitlines()[-5:]])

    def release(self) -> None:
        self._lifeline.close()

    def join(self, patience_s: float) -> None:
        if not self.ended:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience_s)
            self._kill_group()
            self._process.wait()

    def _kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)

    def _listen(self, reports: "Connection[None, Report]") -> None:
        with reports, suppress(EOFError, OSError):
            while True:
                match report := reports.recv():
                    case Ready():
                        self.ready = report
                    case Failed():
                        self._failed = report
                    case Retired():
                        self.retired = True
                    case _ if self._on_file_use:
                        self._on_file_use(report)
