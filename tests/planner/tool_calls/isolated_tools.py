"""Tools that a child process imports."""

import asyncio
import ctypes
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from taskloom import AsArtifact, TaskloomError, ToolContext, ToolResult, tool

_CANNOT_BE_PICKLED = threading.Lock()
_calls = []


@tool(side_effects="pure", isolated=True, timeout_s=0.3)
def count() -> list[int]:
    """Its timeout is shorter than the start of a process."""
    with _CANNOT_BE_PICKLED:
        _calls.append(None)
    return [os.getpid(), len(_calls)]


def price_of(row):
    return row["price"]


@tool(side_effects="pure", isolated=True)
def fail(how: str) -> int:
    match how:
        case "exit":
            os._exit(3)
        case "leave a fork":
            if not os.fork():
                threading.Event().wait()
            ctypes.string_at(0)
        case "segfault":
            ctypes.string_at(0)
        case "sys.exit":
            sys.exit(4)
        case "raise":
            price_of({})
    return "no number"


def spin(folder: str) -> None:
    Path(folder, str(os.getpid())).touch()
    while True:
        pass


@tool(side_effects="read", isolated=True)
def wait_in(folder: str) -> int:
    """Until the folder has a file `go`."""
    Path(folder, str(os.getpid())).touch()
    while not Path(folder, "go").exists():
        threading.Event().wait(0.02)
    return os.getpid()


def charge(ledger: str, crashes: int) -> str:
    with Path(ledger).open("a") as file:
        file.write("x")
    if len(Path(ledger).read_text()) <= crashes:
        os._exit(1)
    return "charged"


class Sheet(BaseModel):
    rows: int


class Report(BaseModel):
    file: Annotated[bytes, AsArtifact("report.bin")]


@tool(side_effects="pure", isolated=True)
def rows(sheet: Sheet) -> Iterator[Sheet]:
    return (Sheet(rows=n) for n in range(sheet.rows))


@tool(side_effects="pure", isolated=True)
def report() -> Report:
    return Report(file=b"\xff" * 3_000_000)


@tool(side_effects="pure", isolated=True)
def picture() -> ToolResult:
    return ToolResult({"pages": 1}, images=(b"GIF89a",))


@tool(side_effects="read", isolated=True)
def use_context(ctx: ToolContext) -> dict:
    answer = ctx.run(ctx.pause("await_input", {"ask": "name"}))
    ctx.run(ctx.emit_chunk("half way"))
    stored = ctx.run(ctx.artifacts.upload(b"\xfe" * 1_000_000, name="blob"))
    return {
        "answer": answer,
        "size": len(ctx.run(ctx.artifacts.download(stored.id))),
        "files": [file.name for file in ctx.run(ctx.artifacts.list())],
        "ids": [ctx.task_id, ctx.user_id, len(ctx.idempotency_key)],
        "llm_context": ctx.llm_context,
        "token": [len(ctx.tool_context["token"]), ctx.tool_context.get("absent")],
    }


@tool(side_effects="read", isolated=True)
def reach_for(what: str, ctx: ToolContext) -> None:
    _ = ctx.resources if what == "resources" else ctx.tool_context[what]


@tool(side_effects="read", isolated=True)
def ask_in_a_fork(ctx: ToolContext) -> list[object]:
    reading, writing = os.pipe()
    if not os.fork():
        try:
            os.write(writing, ctx.tool_context["token"].encode())
        except TaskloomError as error:
            os.write(writing, error.message.encode())
        os._exit(0)
    return [os.read(reading, 200).decode(), len(ctx.tool_context["token"])]


@tool(side_effects="read", isolated=True)
def interrupted(ctx: ToolContext) -> int:
    """Gives up on a question, as a timeout by signal does, and asks another inside a loop."""

    def give_up(*_):
        raise TimeoutError

    async def count_files():
        return len(ctx.run(ctx.artifacts.list()))

    signal.signal(signal.SIGALRM, give_up)
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        while True:
            ctx.tool_context["token"]
    return asyncio.run(count_files())


class Till:
    def __init__(self, rate):
        self.rate = rate

    @tool(side_effects="pure", isolated=True)
    def gross(self, net: int) -> int:
        with _CANNOT_BE_PICKLED:
            return net * self.rate
