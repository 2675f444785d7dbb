"""How much CPU a process and its descendants have used."""

import sys
import time
from contextlib import suppress

import psutil


def cpu_seconds(pid: int) -> float:
    """With its descendants, both living and ended."""
    root, seconds = psutil.Process(pid), 0.0
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess, OSError):
            times = process.cpu_times()
            own = _exact(process.pid) if sys.platform == "linux" else times.user + times.system
            seconds += own + times.children_user + times.children_system
    return seconds


def _exact(pid: int) -> float:
    """psutil counts in ticks of 10 ms, which is more than a connection uses in a small work."""
    # The id that clock_getcpuclockid(3) gives, which Python does not offer.
    return time.clock_gettime(~pid << 3 | 2)
