"""The agents as Taskloom runs them. Only limits that the jobs would exceed are changed."""

import asyncio
import os
import time
from datetime import UTC, datetime

from benchmarks.agent import IS_ADOPTED, MAPPED_AT_ONCE, lookup
from benchmarks.jobs import job_of
from benchmarks.texts import prompt, value_of
from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Budget,
    Prices,
    Tenant,
    ToolLimits,
    WorkflowContext,
    adopt,
    tool,
    workflow,
)

_SCARCE_CALL_S = 0.1

_limits = os.environ.get("BENCH_LIMITS", "")
_llm = LLM("scripted", api=os.environ["BENCH_API"], base_url=os.environ["OPENAI_BASE_URL"])
if _limits:
    _llm = _llm.model_copy(update={"prices": Prices(input=1, output=4), "max_output_tokens": 1000})
_lookup = tool(side_effects="read")(lookup)
_budget = Budget(max_iters=100_000, cost_usd=1 if _limits in ("budget", "both") else None)
_in_use = asyncio.Lock()


@tool(side_effects="read", name="lookup", max_concurrent=1)
async def _scarce_lookup(key: str) -> str:
    """The value of a key."""
    if _in_use.locked():
        return "The cap was exceeded."
    async with _in_use:
        await asyncio.sleep(_SCARCE_CALL_S)
    return await lookup(key)


def _parent(name: str, at_once: int) -> Agent:
    return Agent(
        name,
        llm=_llm,
        budget=_budget,
        background_tasks=BackgroundTasks(
            agents=("solver", "backlog"), max_concurrent=at_once, max_total=2000
        ),
        tool_limits=ToolLimits(
            max_calls_per_reply=10_000, artifact_over_chars=None, clamp_chars=5_000_000
        ),
    )


@workflow
async def item(key: str, ctx: WorkflowContext) -> str:
    return value_of(key)


@workflow
async def mapper(query: str, ctx: WorkflowContext) -> str:
    job = job_of(query)
    return job.digest(map(str, await ctx.map("all", item, job.keys, MAPPED_AT_ONCE)))


async def _now() -> float:
    return time.time()


@workflow
async def sleeper(query: str, ctx: WorkflowContext) -> str:
    job, began_at = job_of(query), await ctx.step("now", _now)
    await ctx.sleep("all", datetime.fromtimestamp(job.wake_at, UTC))
    return job.on_waking(began_at, time.time())


def _solver() -> Agent:
    if not IS_ADOPTED:
        return Agent("solver", llm=_llm, tools=[_lookup], budget=_budget)
    from benchmarks.adopted import pydantic_agent

    # The others do not stream either.
    return adopt(
        pydantic_agent(lookup), name="solver", side_effects={"lookup": "read"}, stream=False
    )


app = App(
    agents=[
        item,
        mapper,
        sleeper,
        _solver(),
        Agent("reader", llm=_llm, tools=[_lookup], budget=_budget, instructions=prompt()),
        Agent("capped_caller", llm=_llm, tools=[_scarce_lookup]),
        _parent("parent", at_once=100),
        _parent("capped_parent", at_once=10),
        Agent("backlog", llm=_llm, max_concurrent=1),
    ],
    tenants={"*": Tenant(daily_usd=1000 if _limits in ("cap", "both") else None)},
)
