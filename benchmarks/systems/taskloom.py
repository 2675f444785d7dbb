"""Taskloom through its HTTP API."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiohttp

from benchmarks.agent import Solve
from benchmarks.jobs import Job

_CONNECTIONS = 32


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    connector = aiohttp.TCPConnector(limit=_CONNECTIONS)
    url, patience = f"http://{os.environ['BENCH_SERVER']}", aiohttp.ClientTimeout()
    async with aiohttp.ClientSession(url, connector=connector, timeout=patience) as http:

        async def request(method: str, path: str, body: object = None) -> Any:
            while True:
                async with http.request(method, path, json=body) as response:
                    if response.ok:
                        return await response.json()
                    if response.status != 429:
                        raise RuntimeError(await response.text())
                await asyncio.sleep(0.05)

        async def submit(query: str) -> Any:
            agent = "parent" if (job := Job.of(query)) and job.children else "solver"
            return await request("POST", "/v1/tasks", {"agent": agent, "query": query})

        async def answer(task: Any) -> str:
            while not task["finish_reason"]:
                task = await request("GET", f"/v1/tasks/{task['id']}?wait=60")
            return str(task["error"] or task["result"]["answer"])

        async def solve(queries: list[str]) -> list[str]:
            return await asyncio.gather(*map(answer, await asyncio.gather(*map(submit, queries))))

        yield solve
