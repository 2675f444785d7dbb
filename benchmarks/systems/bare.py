"""A loop on asyncio. It stores nothing, so it shows what the work itself costs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.agent import Solve, ask, converse, lookup


async def solve(queries: list[str]) -> list[str]:
    return await asyncio.gather(*(converse(query, ask, lookup, solve) for query in queries))


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    yield solve
