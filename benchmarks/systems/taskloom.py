"""Taskloom through its HTTP API."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

import aiohttp

from benchmarks.agent import Solve
from benchmarks.jobs import Job

_CONNECTIONS = 32


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    url, model = f"http://{os.environ['BENCH_SERVER']}/v1", os.environ["OPENAI_BASE_URL"]
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as http:

        async def request(job: Job, method: str, path: str, body: object = None) -> Any:
            # In the benchmark's database, a tenant's key is its name.
            headers = {"Authorization": f"Bearer {job.tenant}"} if job.tenant else None
            while True:
                async with http.request(method, url + path, json=body, headers=headers) as response:
                    if response.ok:
                        return await response.json()
                    if response.status != 429:
                        raise RuntimeError(await response.text())
                await asyncio.sleep(0.05)

        async def submit(job: Job) -> tuple[Job, str]:
            body = {"agent": job.agent or "solver", "query": job.query}
            session = {"session_id": job.session} if job.session else {}
            return job, (await request(job, "POST", "/tasks", body | session))["id"]

        async def answer(submitted: tuple[Job, str]) -> str:
            job, task_id = submitted
            while True:
                task = await request(job, "GET", f"/tasks/{task_id}?wait=60")
                if task["finish_reason"]:
                    return str(task["error"] or task["result"]["answer"])

        @asynccontextmanager
        async def holding(held: bool) -> AsyncIterator[None]:
            if held:
                (await http.post(f"{model}/hold")).release()
            yield
            if held:
                (await http.post(f"{model}/release")).release()

        async def solve(queries: list[str]) -> list[str]:
            jobs = [job for query in queries if (job := Job.of(query))]
            async with holding(jobs[0].held):
                submitted = await _each(submit, jobs)
            return await _each(answer, submitted)

        yield solve


async def _each(function: Callable[[Any], Awaitable[Any]], items: Sequence[Any]) -> list[Any]:
    """In order and a few at a time, so that a job that waits for a connection costs nothing."""
    left, outcomes = enumerate(items), [None] * len(items)

    async def work() -> None:
        for at, item in left:
            outcomes[at] = await function(item)

    await asyncio.gather(*(work() for _ in items[:_CONNECTIONS]))
    return outcomes
