"""The app under test. Its tools write down every run, and its prompt names its worker."""

import asyncio
import os
import signal
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Budget,
    Confirmation,
    Tenant,
    ToolContext,
    ToolPolicy,
    tool,
)
from tests.chaos.terms import BLOCK_FLAG, BLOCKED_FLAG, CAP, HANG_FLAG, MODEL_TIMEOUT_S, TENANTS
from tests.chaos.workflow_app import flow, part
from tests.harness.ledger import record

# Through the environment, so that an isolated tool's process names its worker too.
WORKER = int(os.environ.setdefault("CHAOS_WORKER", str(os.getpid())))
# Leaves faults the time to fall between an effect and its commit.
WORK_S = 0.2


class Origin(BaseModel):
    """Which reply of the model asked for the call."""

    job: str
    step: int
    reply: str


@contextmanager
def recorded(name, origin, ctx):
    """Writes down the run's start, and its end if the process lives to see it."""
    result = f"result-{uuid.uuid4().hex}"
    run = {"tool": name, "result": result, "key": ctx.idempotency_key, "tenant": ctx.tenant_id}
    record({**origin.model_dump(), **run, "worker": WORKER, "at": time.time()})
    try:
        yield result
    finally:
        record({"result": result, "until": time.time()})


async def perform(name, origin, ctx, seconds=WORK_S):
    with recorded(name, origin, ctx) as result:
        await asyncio.sleep(seconds)
    return result


def block_while(flag):
    while Path(flag).exists():
        time.sleep(0.05)


@tool(side_effects="read")
async def lookup(args: Origin, ctx: ToolContext) -> str:
    """Read something. On demand, block the event loop."""
    with recorded("lookup", args, ctx) as result:
        with suppress(FileNotFoundError):
            Path(BLOCK_FLAG).rename(BLOCKED_FLAG)
            block_while(BLOCKED_FLAG)
        await asyncio.sleep(WORK_S)
    return result


@tool(side_effects="read", timeout_s=1)
def fetch(args: Origin, ctx: ToolContext) -> str:
    """Read something in a thread. On demand, outlast the timeout."""
    with recorded("fetch", args, ctx) as result:
        block_while(HANG_FLAG)
        time.sleep(WORK_S)
    return result


@tool(side_effects="read", max_concurrent=CAP)
async def reserve(args: Origin, ctx: ToolContext) -> str:
    """Use something scarce."""
    return await perform("reserve", args, ctx, 2 * WORK_S)


@tool(side_effects="pure", isolated=True)
def crash(args: Origin, ctx: ToolContext) -> None:
    """Kill the process that runs it."""
    with recorded("crash", args, ctx):
        os.kill(os.getpid(), signal.SIGKILL)


@tool(side_effects="write", idempotent=True)
async def upsert(args: Origin, ctx: ToolContext) -> str:
    """Save a row."""
    return await perform("upsert", args, ctx)


@tool(side_effects="external")
async def charge(args: Origin, ctx: ToolContext) -> str:
    """Charge a card."""
    return await perform("charge", args, ctx)


@tool(side_effects="external")
async def mail(args: Origin, ctx: ToolContext) -> str:
    """Send a mail, once a person agrees."""
    return await perform("mail", args, ctx)


agent = Agent(
    "worker",
    llm=LLM("scripted", timeout_s=MODEL_TIMEOUT_S),
    instructions=f"You run on worker {WORKER}.",
    tools=[lookup, fetch, reserve, crash, upsert, charge, mail],
    budget=Budget(max_iters=50),
    background_tasks=BackgroundTasks(),
    tool_policy=ToolPolicy(allowed_tools={"*", "upsert", "charge", "mail"}),
    confirmation=Confirmation(always=["mail"]),
)
# Nobody reaches these caps, but admission takes its lock for them.
app = App(
    agents=[agent, flow, part], tenants={name: Tenant(max_concurrent=100) for name in TENANTS[::4]}
)
