"""DBOS without a queue: the caller runs the workflows."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dbos import DBOS

from benchmarks.agent import Solve
from benchmarks.systems.dbos import job, launch, mapper, sleeper, workflow_for


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    async def solve(queries: list[str]) -> list[str]:
        if (name := workflow_for(queries[0])) == "sleeper":  # All at once, they start too late.
            handles = [await DBOS.start_workflow_async(sleeper, query) for query in queries]
            return [await handle.get_result() for handle in handles]
        return await asyncio.gather(*map({"job": job, "mapper": mapper}[name], queries))

    launch()
    yield solve
