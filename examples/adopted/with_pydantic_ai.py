"""A support agent in Pydantic AI, adopted as it is.

taskloom dev --app examples.adopted.with_pydantic_ai:app
taskloom run support 'Order 7 came broken.'
"""

from typing import Any

from pydantic import BaseModel
from pydantic_ai import Agent, DeferredToolRequests, RunContext
from pydantic_ai.capabilities import Hooks

from examples.adopted.shop import Shop
from taskloom import App, adopt


class Outcome(BaseModel):
    reply: str
    refunded: list[str]


hooks = Hooks[Shop]()


@hooks.on.before_tool_execute
async def check_account(ctx: RunContext[Shop], *, args: Any, **_: Any) -> Any:
    await ctx.deps.check_account()
    return args


agent = Agent[Shop, Outcome | DeferredToolRequests](
    "openai-responses:gpt-6-luna",
    name="support",
    instructions="Help with orders. Refund those that came damaged.",
    deps_type=Shop,
    output_type=[Outcome, DeferredToolRequests],
    capabilities=[hooks],
)


@agent.tool
async def find_order(ctx: RunContext[Shop], order: str) -> str:
    """Look an order up."""
    return await ctx.deps.find(order)


@agent.tool(requires_approval=True)
async def refund(ctx: RunContext[Shop], order: str) -> str:
    """Pay an order back."""
    return await ctx.deps.refund(order)


# All that Taskloom needs is below.
support = adopt(
    agent, side_effects={"find_order": "read"}, deps=lambda ctx: Shop(ctx.user_id or "guest")
)
app = App(agents=[support])
