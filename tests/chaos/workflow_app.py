"""The workflows of a run. Each step writes down its run, with the results that it was given."""

import asyncio
import time
import uuid

from taskloom import WorkflowContext, workflow
from tests.chaos.terms import PARTS
from tests.harness.ledger import record


async def work(flow: str, call: str, seen: list[str]) -> str:
    result = f"{flow} {call} {uuid.uuid4().hex}"
    record({"flow": flow, "result": result, "seen": seen, "when": time.time()})
    await asyncio.sleep(0.1)
    return result


@workflow
async def part(given: tuple[str, str, list[str]], ctx: WorkflowContext) -> str:
    return await ctx.step("work", work, *given)


@workflow
async def flow(name: str, ctx: WorkflowContext) -> tuple[list[str], list[int]]:
    seen = [*await asyncio.gather(*(ctx.step("work", work, name, side, []) for side in "ab"))]
    payloads = [await ctx.wait_for(name)]
    seen += await ctx.map("parts", part, [(name, each, seen) for each in PARTS], concurrency=2)
    await ctx.sleep("rest", 0.2)
    payloads.append(await ctx.wait_for(name))
    seen.append(await ctx.run("last", part, (name, "last", seen)))
    return seen, payloads
