"""A support agent in the OpenAI Agents SDK, adopted as it is.

taskloom dev --app examples.adopted.with_openai_agents:app
taskloom run support 'Order 7 came broken.'
"""

from agents import Agent, AgentHooks, RunContextWrapper, Tool, function_tool
from pydantic import BaseModel

from examples.adopted.shop import Shop
from taskloom import App, adopt


class Outcome(BaseModel):
    reply: str
    refunded: list[str]


class CheckAccount(AgentHooks[Shop]):
    async def on_tool_start(
        self, context: RunContextWrapper[Shop], agent: Agent[Shop], tool: Tool
    ) -> None:
        await context.context.check_account()


@function_tool
async def find_order(ctx: RunContextWrapper[Shop], order: str) -> str:
    """Look an order up."""
    return await ctx.context.find(order)


@function_tool(needs_approval=True)
async def refund(ctx: RunContextWrapper[Shop], order: str) -> str:
    """Pay an order back."""
    return await ctx.context.refund(order)


agent = Agent[Shop](
    "support",
    model="gpt-6-luna",
    instructions="Help with orders. Refund those that came damaged.",
    tools=[find_order, refund],
    output_type=Outcome,
    hooks=CheckAccount(),
)

# All that Taskloom needs is below.
support = adopt(
    agent, side_effects={"find_order": "read"}, deps=lambda ctx: Shop(ctx.user_id or "guest")
)
app = App(agents=[support])
