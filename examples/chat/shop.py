"""An agent, and the site that lets its customers chat with it."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from taskloom import LLM, Agent, App, Client, ToolContext, tool


@tool(side_effects="read")
async def find_order(ctx: ToolContext, order: str) -> str:
    """Look up one of the customer's orders."""
    return f"Order {order} of {ctx.user_id} left the warehouse today."


support = Agent(
    "support",
    llm=LLM("gpt-6-luna", stream=True, max_output_tokens=2000),
    instructions="Help our customers with their orders.",
    tools=[find_order],
)
app = App(agents=[support])

site = FastAPI()


@site.post("/chat-token")
def chat_token() -> dict[str, str]:
    user_id = "customer-7"  # Take this from your own sign-in.
    with Client() as client:
        token = client.create_token(user_id, ["support"], ttl_s=600).token
        return {"token": token, "api": f"{client.url}/v1/chat/support"}


site.mount("/", StaticFiles(directory=Path(__file__).with_name("public"), html=True))
