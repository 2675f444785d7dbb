"""Looking at a worker from outside, since none of its Python code can run."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from traceback import FrameSummary

from taskloom_workers.runtime.sidecar.terms import SHOW_STACK

_SAMPLE_S = 0.3
_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')


def is_running(pid: int) -> bool:
    """False for a process that is stopped, as by SIGSTOP, or has ended."""
    try:
        if sys.platform == "linux":
            state = _status(Path(f"/proc/{pid}"))[0]
        else:
            state = subprocess.check_output(["ps", "-o", "state=", "-p", str(pid)], text=True)
    except (OSError, subprocess.CalledProcessError):
        return False
    return not state.strip().startswith(("T", "t", "Z", "X"))


def busiest_stack(pid: int, stacks: int) -> list[FrameSummary]:
    """Of the thread that uses the most CPU, outermost first. Empty except on Linux."""
    before = _cpu_by_thread(pid)
    time.sleep(_SAMPLE_S)
    used = {thread: ticks - before.get(thread, 0) for thread, ticks in _cpu_by_thread(pid).items()}
    if not any(used.values()):
        return []
    _drain(stacks, 0)
    with suppress(ProcessLookupError):
        os.kill(max(used, key=used.__getitem__), SHOW_STACK)  # Linux prefers the thread named.
    frames = _FRAME.findall(_drain(stacks, _SAMPLE_S))
    return [FrameSummary(file, int(line), name) for file, line, name in reversed(frames)]


def _cpu_by_thread(pid: int) -> dict[int, int]:
    ticks = {}
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):
            ticks[int(thread.name)] = sum(map(int, _status(thread)[11:13]))
    return ticks


def _status(folder: Path) -> list[str]:
    """The fields of `stat` that follow the name, which may hold anything."""
    return (folder / "stat").read_text(errors="replace").rpartition(")")[2].split()


def _drain(pipe: int, patience_s: float) -> str:
    text = b""
    while select.select([pipe], [], [], patience_s)[0] and (more := os.read(pipe, 65536)):
        text += more
    return text.decode(errors="replace")
