"""The app under test. Its tools write down every run, and its prompt names its worker."""

import asyncio
import os
import time
import uuid

from pydantic import BaseModel

from taskloom import (
    Agent,
    App,
    BackgroundTasks,
    Budget,
    Confirmation,
    ToolContext,
    ToolPolicy,
    tool,
)
from tests.harness.ledger import record


class Origin(BaseModel):
    """Which reply of the model asked for the call."""

    job: str
    step: int
    reply: str


async def perform(name, origin, ctx):
    result = f"result-{uuid.uuid4().hex}"
    run = {"tool": name, "result": result, "key": ctx.idempotency_key}
    record({**origin.model_dump(), **run, "worker": os.getsid(0), "at": time.time()})
    # Leaves faults the time to fall between an effect and its commit.
    await asyncio.sleep(0.2)
    return result


@tool(side_effects="read")
async def lookup(args: Origin, ctx: ToolContext) -> str:
    """Read something."""
    return await perform("lookup", args, ctx)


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
    llm="scripted",
    instructions=f"You run on worker {os.getsid(0)}.",
    tools=[lookup, upsert, charge, mail],
    budget=Budget(max_iters=20),
    background_tasks=BackgroundTasks(),
    tool_policy=ToolPolicy(allowed_tools={"*", "upsert", "charge", "mail"}),
    confirmation=Confirmation(always=["mail"]),
)
app = App(agents=[agent])
