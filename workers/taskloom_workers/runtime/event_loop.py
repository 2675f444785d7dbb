"""The event loop that tasks run on, in a worker, in `app.run` and in the testing kit."""

import asyncio
from typing import Any

import uvloop

from taskloom_planner.thread_pool import ThreadPool


def new_loop(slots: int) -> asyncio.AbstractEventLoop:
    loop = uvloop.new_event_loop()
    # A task's parallel calls each take a thread.
    loop.set_default_executor(ThreadPool(2 * slots + 128, "tool"))
    return loop


def run_until_done(loop: asyncio.AbstractEventLoop, work: asyncio.Future[Any]) -> None:
    """Never on the main thread, where a `KeyboardInterrupt` may be a real Ctrl-C.

    asyncio leaves the loop when any task or callback raises that or `SystemExit`. By then the
    error is the task's own, so with the loop running again, whoever awaits the task gets it.
    """
    work.add_done_callback(lambda _: loop.stop())
    while not work.done():
        try:
            loop.run_forever()
        except (SystemExit, KeyboardInterrupt):
            continue
