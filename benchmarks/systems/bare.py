"""A loop on asyncio. It stores nothing, so it shows what the work itself costs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.agent import IS_ADOPTED, Solve, ask, converse, lookup


async def solve(queries: list[str]) -> list[str]:
    return await asyncio.gather(*(converse(query, ask, lookup, solve) for query in queries))


@asynccontextmanager
async def connect() -> AsyncIterator[Solve]:
    if not IS_ADOPTED:
        yield solve
        return
    from benchmarks.adopted import pydantic_agent

    adopted = pydantic_agent(lookup)

    async def run_all(queries: list[str]) -> list[str]:
        return [result.output for result in await asyncio.gather(*map(adopted.run, queries))]

    yield run_all
