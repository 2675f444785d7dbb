"""What `TASKLOOM_APP` names."""

from tasks import celery, order_status

from taskloom import Agent, App, celery_tool

support = Agent(
    "support",
    llm="gpt-6-luna",
    instructions="Draft a short reply to the customer. Look their order up first.",
    tools=[celery_tool(order_status, side_effects="read")],
)

app = App(agents=[support], celery=celery)
