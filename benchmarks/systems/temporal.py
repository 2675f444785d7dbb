"""A Temporal workflow for each job, an activity for each step, and child workflows."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from uuid import uuid4

import uvloop
from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import PollerBehaviorAutoscaling, UnsandboxedWorkflowRunner, Worker

from benchmarks import agent

_QUEUE = "jobs"
_PATIENCE = timedelta(minutes=10)


# Local activities are faster, but the server hears of them only when the workflow's task ends.
@activity.defn
async def ask(messages: list[agent.Message]) -> agent.Message:
    return await agent.ask(messages)


@activity.defn
async def lookup(key: str) -> str:
    return await agent.lookup(key)


@workflow.defn
class Job:
    @workflow.run
    async def run(self, query: str) -> str:
        async def delegate(queries: list[str]) -> list[str]:
            start = partial(workflow.execute_child_workflow, "Job", task_timeout=_PATIENCE)
            return await asyncio.gather(*map(start, queries))

        step = partial(workflow.execute_activity, start_to_close_timeout=_PATIENCE)
        return await agent.converse(query, partial(step, ask), partial(step, lookup), delegate)


@asynccontextmanager
async def connect() -> AsyncIterator[agent.Solve]:
    client = await Client.connect(os.environ["BENCH_SERVER"])
    # More calls at once would only time out in the server's queue.
    starting = asyncio.Semaphore(32)

    async def run(query: str) -> str:
        async with starting:
            handle = await client.start_workflow(
                Job.run, query, id=str(uuid4()), task_queue=_QUEUE, task_timeout=_PATIENCE
            )
        return await handle.result()

    async def solve(queries: list[str]) -> list[str]:
        return await asyncio.gather(*map(run, queries))

    yield solve


async def _work() -> None:
    await Worker(
        await Client.connect(os.environ["BENCH_SERVER"]),
        task_queue=_QUEUE,
        workflows=[Job],
        activities=[ask, lookup],
        workflow_runner=UnsandboxedWorkflowRunner(),
        max_cached_workflows=2 * agent.SLOTS,
        max_concurrent_activities=agent.SLOTS,
        workflow_task_poller_behavior=PollerBehaviorAutoscaling(initial=10),
        activity_task_poller_behavior=PollerBehaviorAutoscaling(initial=10),
    ).run()


if __name__ == "__main__":
    uvloop.run(_work())
