"""A Temporal workflow for each job, an activity for each step, and child workflows."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import uuid4

import uvloop
from temporalio import activity, workflow
from temporalio.client import Client, WorkflowHandle
from temporalio.worker import PollerBehaviorAutoscaling, UnsandboxedWorkflowRunner, Worker

from benchmarks import agent
from benchmarks.jobs import WORKFLOWS, job_of
from benchmarks.texts import value_of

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


@workflow.defn(name="item")
class Item:
    @workflow.run
    async def run(self, key: str) -> str:
        return value_of(key)


@workflow.defn(name="mapper")
class Mapper:
    @workflow.run
    async def run(self, query: str) -> str:
        own, room = job_of(query), asyncio.Semaphore(agent.MAPPED_AT_ONCE)

        async def child(key: str) -> str:
            async with room:
                return await workflow.execute_child_workflow(Item.run, key)

        return own.digest(await asyncio.gather(*map(child, own.keys)))


@workflow.defn(name="sleeper")
class Sleeper:
    @workflow.run
    async def run(self, query: str) -> str:
        own, began_at = job_of(query), workflow.time()
        await workflow.sleep(max(own.wake_at - began_at, 0.001))
        return own.on_waking(began_at, time.time())


@asynccontextmanager
async def connect() -> AsyncIterator[agent.Solve]:
    client = await Client.connect(os.environ["BENCH_SERVER"])
    # More calls at once would only time out in the server's queue.
    starting = asyncio.Semaphore(32)

    async def start(query: str) -> WorkflowHandle[Any, str]:
        kind = name if (name := job_of(query).agent) in WORKFLOWS else "Job"
        # In a burst the server loses a few workflow tasks, and each costs its whole timeout.
        timeout = None if kind == "sleeper" else _PATIENCE
        async with starting:
            return await client.start_workflow(
                kind, query, id=str(uuid4()), task_queue=_QUEUE, task_timeout=timeout
            )

    async def run(query: str) -> str:
        return await (await start(query)).result()

    async def answer(handle: WorkflowHandle[Any, str]) -> str:
        async with starting:
            return await handle.result()

    async def solve(queries: list[str]) -> list[str]:
        if job_of(queries[0]).agent == "sleeper":  # Thousands of long polls would slow the server.
            return await asyncio.gather(*map(answer, await asyncio.gather(*map(start, queries))))
        return await asyncio.gather(*map(run, queries))

    yield solve


async def _work() -> None:
    await Worker(
        await Client.connect(os.environ["BENCH_SERVER"]),
        task_queue=_QUEUE,
        workflows=[Job, Item, Mapper, Sleeper],
        activities=[ask, lookup],
        workflow_runner=UnsandboxedWorkflowRunner(),
        max_cached_workflows=20_000,
        max_concurrent_activities=agent.SLOTS,
        workflow_task_poller_behavior=PollerBehaviorAutoscaling(initial=10),
        activity_task_poller_behavior=PollerBehaviorAutoscaling(initial=10),
    ).run()


if __name__ == "__main__":
    uvloop.run(_work())
