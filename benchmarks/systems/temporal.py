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

_conversations: dict[str, list[agent.Message]] = {}


# Local activities are faster, but the server hears of them only when the workflow's task ends.
@activity.defn
async def ask(sent: int, added: list[agent.Message]) -> agent.Message:
    """The server stores each input, so this is given only the messages after the first `sent`."""
    job = str(activity.info().workflow_id)
    messages = _conversations.pop(job, []) + added
    if len(messages) != sent + len(added):
        # Another worker made the last call.
        messages = await activity.client().get_workflow_handle(job).query(Job.conversation)
    reply = await agent.ask(messages)
    if reply.get("tool_calls"):
        _conversations[job] = [*messages, reply]
    return reply


@activity.defn
async def lookup(key: str) -> str:
    return await agent.lookup(key)


@workflow.defn
class Job:
    def __init__(self) -> None:
        self._messages: list[agent.Message] = []

    @workflow.query
    def conversation(self) -> list[agent.Message]:
        return self._messages

    @workflow.run
    async def run(self, query: str) -> str:
        async def delegate(queries: list[str]) -> list[str]:
            start = partial(workflow.execute_child_workflow, "Job", task_timeout=_PATIENCE)
            return await asyncio.gather(*map(start, queries))

        async def ask_model(messages: list[agent.Message]) -> agent.Message:
            # The activity also knows its own last reply.
            sent = len(self._messages) + 1 if self._messages else 0
            self._messages = list(messages)
            return dict(await step(ask, args=[sent, messages[sent:]]))

        step = partial(workflow.execute_activity, start_to_close_timeout=_PATIENCE)
        return await agent.converse(query, ask_model, partial(step, lookup), delegate)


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
