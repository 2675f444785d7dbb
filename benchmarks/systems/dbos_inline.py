"""DBOS without a queue: the caller runs the workflows."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.agent import Solve
from benchmarks.systems.dbos import job, launch


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    async def solve(queries: list[str]) -> list[str]:
        return await asyncio.gather(*map(job, queries))

    launch()
    yield solve
