"""Processes that a test starts, each in its own group and with its own log."""

import contextlib
import os
import random
import shutil
import signal
import socket
import subprocess
from collections import deque
from pathlib import Path

import pytest

_given_ports = deque(maxlen=1000)


def find(program):
    """Where a program is installed, if it is. Debian keeps some servers off the PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, versions)]
    return shutil.which(program, path=os.pathsep.join(folders))


def installed(program):
    """Whether a program is there. In CI it must be, so that nothing is left out unnoticed."""
    if find(program):
        return True
    if os.environ.get("CI") == "true":
        pytest.fail(f"{program} is not installed. Add its package to .ci/run.", pytrace=False)
    return False


def require(program):
    if not installed(program):
        pytest.skip(f"{program} is not installed")
    return find(program)


def free_port():
    """A port below the ephemeral range, so no client socket takes it while its server is down."""
    while True:
        port = random.SystemRandom().randrange(12_000, 32_000)
        with contextlib.suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            if port not in _given_ports:  # Its server may not have started yet.
                _given_ports.append(port)
                return port


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process(subprocess.Popen):
    def __init__(self, command, log, **options):
        self.log = log
        with log.open("w") as output:
            super().__init__(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **options,
            )

    @property
    def alive(self):
        return self.poll() is None

    def output(self):
        return self.log.read_text(errors="replace")

    def kill(self):
        self._signal_group(signal.SIGKILL)
        self.wait()

    def freeze(self):
        self._signal_group(signal.SIGSTOP)

    def thaw(self):
        self._signal_group(signal.SIGCONT)

    def _signal_group(self, number):
        # Once a process has been reaped, its id may be a stranger's.
        if self.alive:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, number)
