"""The app that tests on real processes run."""

import asyncio
import os
import time
from functools import cache
from pathlib import Path

import httpx2

from taskloom import LLM, Agent, App, BackgroundTasks, Budget, ToolContext, tool, workflow
from tests.harness.ledger import record


@tool(side_effects="read")
async def lookup(key: str) -> str:
    """Look a key up."""
    record(f"lookup {key}")
    return f"value-of-{key}"


@tool(side_effects="read")
def block(until_file: str) -> str:
    """Hold the calling thread until a file exists."""
    record(f"block {until_file}")
    while not Path(until_file).exists():
        time.sleep(0.02)
    return "unblocked"


@tool(side_effects="read")
async def nap(seconds: float) -> str:
    """Take time."""
    record("nap")
    await asyncio.sleep(seconds)
    return "awake"


@tool(side_effects="pure")
def die() -> str:
    """End the process."""
    os._exit(1)


@tool(side_effects="read")
async def ask(ctx: ToolContext) -> str:
    """Ask a person."""
    return str(await ctx.pause("await_input", {}))


@cache
def pooled_client():
    return httpx2.AsyncClient(base_url=os.environ["OPENAI_BASE_URL"], trust_env=False)


@tool(side_effects="read")
async def fetch() -> str:
    """Use a connection that an earlier task has opened."""
    return f"status {(await pooled_client().get('/models')).status_code}"


def agent(name, model="scripted", **fields):
    return Agent(
        name,
        llm=LLM(model=model, stream=True),
        tools=[lookup, block, nap, die, ask, fetch],
        budget=Budget(max_iters=10_000),
        background_tasks=BackgroundTasks(max_concurrent=100, max_total=200),
        **fields,
    )


@workflow
async def hibernate(ctx) -> None:
    await ctx.sleep("winter", 90 * 86_400)


# A 429 slows all users of a model, so the agent that gets one has a model of its own.
agents = [agent("lead"), agent("solo", max_concurrent=1), agent("rationed", model="scarce")]
if os.environ.get("NEWER_RELEASE"):
    agents.append(agent("newcomer"))
app = App(agents=[*agents, hibernate])
