"""A `taskloom` command in a process that cannot outlive its parent.

The parent holds one end of a pipe, the lifeline. However the parent ends, even by `kill -9`, the
kernel closes that end, and the child shuts down. An orderly stop closes the same pipe.
"""

import gc
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

GRACE_S = 5

# Imported while the parent migrates the database, which is most of the time that a start takes.
_HEAVY = {
    "api": [
        "taskloom.app",
        "taskloom_service.web.application",
        "uvicorn",
        "taskloom_workers.celery.publisher",
    ],
    "worker": ["taskloom.app", "taskloom_workers.worker", "taskloom_planner.providers.transport"],
    "flower": ["taskloom_workers.flower", "flower.command"],
}


class Child:
    """Starts importing at once, and runs its command on `begin`."""

    def __init__(self, name: str, *, lock: int, folder: Path, log: Path | None) -> None:
        self.name = name
        self._log = log
        theirs, ours = os.pipe()
        self._lifeline = os.fdopen(ours, "wb", buffering=0)
        output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600) if log else None
        self._process = subprocess.Popen(
            # -P keeps the folder's own modules from standing in for ours.
            [sys.executable, "-P", "-u", "-m", __name__, name, str(theirs), str(lock)],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=(theirs, lock),
            # Ctrl-C then reaches the parent alone, which stops everything in order.
            start_new_session=True,
        )
        for descriptor in filter(None, (theirs, output)):
            os.close(descriptor)

    def begin(self, arguments: Sequence[str], variables: Mapping[str, str]) -> None:
        with suppress(BrokenPipeError):  # `failure` has the story.
            self._lifeline.write(json.dumps([arguments, variables]).encode() + b"\n")

    def failure(self) -> str | None:
        """Why the process is gone, if it is."""
        if (code := self._process.poll()) is None:
            return None
        how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
        if self._log is None:
            return f"The {self.name} {how}. No task is lost: start again, and they go on."
        last = self._log.read_text(errors="replace").strip().splitlines()[-5:]
        return "\n  ".join([f"The {self.name} {how}.", *last])

    def release(self) -> None:
        self._lifeline.close()

    def join(self, patience_s: float) -> None:
        try:
            self._process.wait(patience_s)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()


def _live(name: str, lifeline: int, lock: int) -> None:
    for descriptor in (lifeline, lock):
        os.set_inheritable(descriptor, False)
    begun = threading.Event()

    def follow_parent() -> None:
        with os.fdopen(lifeline, "rb") as pipe:
            if order := pipe.readline():
                arguments, variables = json.loads(order)
                sys.argv = ["taskloom", name, *arguments]
                os.environ.update(variables)
                begun.set()
                pipe.read()
        # The whole group, to take along whatever the app's tools have started.
        os.killpg(0, signal.SIGTERM)
        time.sleep(GRACE_S)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=follow_parent, name="lifeline", daemon=True).start()
    gc.disable()  # Importing makes many objects and no garbage.
    for module in ("taskloom.cli", *_HEAVY[name]):
        importlib.import_module(module)
    gc.enable()
    begun.wait()
    runpy.run_module("taskloom", run_name="__main__")


if __name__ == "__main__":
    _live(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
