"""The process that submits a system's jobs and times them. In some systems it also runs them."""

import gc
import importlib
import sys
import time
from asyncio import to_thread
from multiprocessing.connection import Connection

import uvloop


async def serve(module: str, line: Connection) -> None:
    async with importlib.import_module(f"benchmarks.systems.{module}").connect() as solve:
        # Taskloom's processes do this too: the collector need not visit what was imported.
        gc.freeze()
        while True:
            queries = await to_thread(line.recv)
            started = time.perf_counter()
            answers = await solve(queries)
            line.send((time.perf_counter() - started, list(answers)))


if __name__ == "__main__":
    uvloop.run(serve(sys.argv[1], Connection(int(sys.argv[2]))))
