"""DBOS with a queue: a client enqueues async workflows, and a worker process runs them."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import uvloop
from dbos import DBOS, DBOSClient

from benchmarks import agent
from benchmarks.jobs import WORKFLOWS, job_of
from benchmarks.texts import value_of

# Both default to 1 s, which would be nearly all of a short job's time.
QUEUE_POLL_S = 0.01
RESULT_POLL_S = 0.005

ask = DBOS.step()(agent.ask)
lookup = DBOS.step()(agent.lookup)

if agent.IS_ADOPTED:
    from pydantic_ai.durable_exec.dbos import DBOSDurability

    from benchmarks.adopted import pydantic_agent

    adopted = pydantic_agent(lookup, DBOSDurability())


@DBOS.workflow(name="job")
async def job(query: str) -> str:
    if agent.IS_ADOPTED:
        return (await adopted.run(query)).output
    return await agent.converse(query, ask, lookup, start_all)


async def start_all(queries: list[str]) -> list[str]:
    """Without the queue, which is the faster of the two ways to start children."""
    return await _answers([await DBOS.start_workflow_async(job, query) for query in queries])


@DBOS.workflow(name="item")
async def item(key: str) -> str:
    return value_of(key)


@DBOS.workflow(name="mapper")
async def mapper(query: str) -> str:
    own = job_of(query)
    return own.digest(await _answers([await DBOS.start_workflow_async(item, k) for k in own.keys]))


@DBOS.step()
async def now() -> float:
    return time.time()


@DBOS.workflow(name="sleeper")
async def sleeper(query: str) -> str:
    own, began_at = job_of(query), await now()
    await DBOS.sleep_async(max(own.wake_at - time.time(), 0))
    return own.on_waking(began_at, time.time())


def workflow_for(query: str) -> str:
    return name if (name := job_of(query).agent) in WORKFLOWS else "job"


async def _answers(handles: list[Any]) -> list[str]:
    # In order, so that only one handle polls at a time.
    return [await handle.get_result(polling_interval_sec=RESULT_POLL_S) for handle in handles]


def launch() -> None:
    url = os.environ["BENCH_DATABASE_URL"]
    DBOS(config={"name": "bench", "system_database_url": url, "log_level": "WARNING"})
    DBOS.launch()


@asynccontextmanager
async def connect() -> AsyncIterator[agent.Solve]:
    client = DBOSClient(system_database_url=os.environ["BENCH_DATABASE_URL"])

    async def solve(queries: list[str]) -> list[str]:
        options: Any = {"queue_name": "jobs", "workflow_name": workflow_for(queries[0])}
        handles = await asyncio.gather(*(client.enqueue_async(options, query) for query in queries))
        return await _answers(handles)

    yield solve


async def _work() -> None:
    launch()
    await DBOS.register_queue_async("jobs", polling_interval_sec=QUEUE_POLL_S)
    print("worker ready", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(_work())
