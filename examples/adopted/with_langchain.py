"""A support agent in LangChain, adopted as it is.

taskloom dev --app examples.adopted.with_langchain:app
taskloom run support 'Order 7 came broken.'
"""

from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, HumanInTheLoopMiddleware
from langchain.tools import ToolRuntime, tool
from langchain_openai import ChatOpenAI
from pydantic import BaseModel

from examples.adopted.shop import Shop
from taskloom import App, adopt


class Outcome(BaseModel):
    reply: str
    refunded: list[str]


class CheckAccount(AgentMiddleware[Any, Shop]):
    async def awrap_tool_call(self, request: Any, handler: Any) -> Any:
        await request.runtime.context.check_account()
        return await handler(request)


@tool
async def find_order(order: str, runtime: ToolRuntime[Shop]) -> str:
    """Look an order up."""
    return await runtime.context.find(order)


@tool
async def refund(order: str, runtime: ToolRuntime[Shop]) -> str:
    """Pay an order back."""
    return await runtime.context.refund(order)


agent = create_agent(
    ChatOpenAI(model="gpt-6-luna", use_responses_api=True),
    [find_order, refund],
    name="support",
    system_prompt="Help with orders. Refund those that came damaged.",
    context_schema=Shop,
    response_format=Outcome,
    middleware=[CheckAccount(), HumanInTheLoopMiddleware({"refund": True})],
)

# All that Taskloom needs is below.
support = adopt(
    agent, side_effects={"find_order": "read"}, deps=lambda ctx: Shop(ctx.user_id or "guest")
)
app = App(agents=[support])
