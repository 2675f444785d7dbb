"""One Celery task for each job, and a chord for children. Redis is the broker and the backend."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import uvloop
from celery import Celery, chord

from benchmarks.agent import SLOTS, Message, Solve, arguments, ask, lookup, opening, results

app = Celery(broker=os.environ["BENCH_REDIS_URL"], backend=os.environ["BENCH_REDIS_URL"])
app.conf.update(task_acks_late=True, task_reject_on_worker_lost=True)

# Celery has no asyncio pool, so its threads wait on one loop, as those of Taskloom's worker do.
_loop = uvloop.new_event_loop()


async def _advance(messages: list[Message]) -> Message:
    """Go on until the model answers or asks for children."""
    while True:
        messages.append(reply := await ask(messages))
        if not (keys := arguments(reply, "key")):
            return reply
        messages += results(reply, [await lookup(key) for key in keys])


@app.task(bind=True, name="job")  # type: ignore[untyped-decorator]
def job(self: Any, answers: list[str], messages: list[Message]) -> Any:
    if answers:
        messages += results(messages[-1], answers)
    reply = asyncio.run_coroutine_threadsafe(_advance(messages), _loop).result()
    if queries := arguments(reply, "query"):
        return self.replace(chord([job.s([], opening(q)) for q in queries], job.s(messages)))
    return reply["content"]


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    async def solve(queries: list[str]) -> Any:
        # This blocks, and the caller has nothing else to do. Results come by pub/sub.
        sent = [job.delay([], opening(query)) for query in queries]
        return [result.get() for result in sent]

    yield solve


if __name__ == "__main__":
    threading.Thread(target=_loop.run_forever, daemon=True).start()
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["worker", "--pool=threads", f"--concurrency={SLOTS}", *alone])
