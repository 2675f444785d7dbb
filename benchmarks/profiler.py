"""Sampling a running process with py-spy."""

import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.jobs import Invalid
from benchmarks.rig import Rig
from tests.harness.processes import Process, find

_SAMPLES_PER_S = 250
_SHOWN = 30


@contextmanager
def profiling(rig: Rig, role: str, stacks: Path) -> Iterator[None]:
    """Writes folded stacks of the threads that run Python, which speedscope and flamegraph read."""
    options = ["--gil", "--nonblocking", "--function", "--format", "raw", "--rate", _SAMPLES_PER_S]
    command = [find("py-spy"), "record", *options, "--pid", rig.pid(role), "--output", stacks]
    spy = Process(command, stacks.with_suffix(".log"))
    try:
        rig.until(lambda: "Sampling" in spy.output() or not spy.alive, "py-spy samples")
        if not spy.alive:
            raise Invalid(f"py-spy ended:\n{spy.output()}")
        yield
        spy.send_signal(signal.SIGINT)
        spy.wait(rig.patience_s)
    finally:
        spy.kill()


def hottest(stacks: Path) -> str:
    own: Counter[str] = Counter()
    within: Counter[str] = Counter()
    for line in stacks.read_text(errors="replace").splitlines():
        stack, _, count = line.rpartition(" ")
        if not count.isdecimal():  # The process is not paused, so a sample may be garbled.
            continue
        frames = stack.split(";")
        own[frames[-1]] += int(count)
        within.update(dict.fromkeys(frames, int(count)))
    total = own.total()
    lines = [f"{total:,} samples, in {stacks}", "   own  with callees"]
    for frame, samples in own.most_common(_SHOWN):
        lines.append(f"{samples / total:6.1%}  {within[frame] / total:6.1%}  {frame}")
    return "\n".join(lines)
