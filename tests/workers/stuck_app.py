"""Tools that hold up a worker, each until a test lets it go."""

import asyncio
import ctypes
import mmap
import multiprocessing
import os
import subprocess
import sys
import time
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from operator import getitem
from pathlib import Path

import structlog

from taskloom import Agent, App, tool
from taskloom_workers.runtime import watchdog
from tests.harness.ledger import record

watchdog.MAX_ABANDONED = int(os.environ.get("MAX_ABANDONED", watchdog.MAX_ABANDONED))


def wait_for(file):
    while not Path(file).exists():
        time.sleep(0.02)


@contextmanager
def mapped(file):
    with Path(file).open("r+b") as flag, mmap.mmap(flag.fileno(), 1) as shared:
        yield shared


def hold_the_gil(file):
    """A loop that is all in C, until the file's first byte is `1`."""
    with mapped(file) as shared:
        deque(iter(partial(getitem, shared, 0), ord("1")), maxlen=0)


@tool(side_effects="read")
async def hog(until_file: str) -> str:
    """Block the event loop, as no async tool should."""
    record("hog")
    wait_for(until_file)
    return "freed"


@tool(side_effects="read")
def crunch(flag: str) -> str:
    """Hold the GIL."""
    record("crunch")
    hold_the_gil(flag)
    return "crunched"


@tool(side_effects="read")
def crunch_in_pieces(flag: str) -> str:
    """Hold the GIL again and again, each time for less than the sidecar's patience."""
    record("crunch")
    hold = ctypes.PyDLL(None).usleep
    with mapped(flag) as shared:
        while shared[0] != ord("1"):
            hold(300_000)
    return "crunched"


@tool(side_effects="read", timeout_s=0.05)
def hang(until_file: str) -> None:
    """Outlast the timeout."""
    wait_for(until_file)


@tool(side_effects="pure", isolated=True)
def crunch_apart(flag: str) -> None:
    """Start a process, and hold the GIL of a child."""
    sleeper = subprocess.Popen(["sleep", "600"])
    record([os.getpid(), sleeper.pid])
    hold_the_gil(flag)


@tool(side_effects="pure", isolated=True)
def pid_apart() -> int:
    """The child's process id."""
    return os.getpid()


@tool(side_effects="pure", isolated=True)
def log_apart() -> None:
    """Log an exception, from a frame that holds a secret."""
    secret = "".join(reversed("terces-a"))
    try:
        raise KeyError(len(secret))
    except KeyError:
        structlog.get_logger().exception("from.child")


@tool(side_effects="pure")
def fork_and_terminate() -> None:
    """Send SIGTERM to a fork of the worker, as `multiprocessing.Pool` does."""
    fork = multiprocessing.get_context("fork").Process(target=time.sleep, args=[0.2])
    fork.start()
    fork.terminate()
    fork.join(5)
    fork.kill()


@tool(side_effects="pure")
async def leave() -> None:
    """Exit in a task of the tool's own."""

    async def exiting():
        sys.exit(3)

    await asyncio.gather(exiting())


@asynccontextmanager
async def lifespan():
    yield
    if os.environ.get("LIFESPAN_HANGS"):
        await asyncio.Event().wait()


tools = [
    hog,
    crunch,
    crunch_in_pieces,
    hang,
    crunch_apart,
    pid_apart,
    log_apart,
    fork_and_terminate,
    leave,
]
app = App(agents=[Agent("lead", llm="scripted", tools=tools)], lifespan=lifespan)
