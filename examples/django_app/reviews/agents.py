from project.celery import celery

from reviews.tasks import latest_reviews
from taskloom import Agent, App, celery_tool

replier = Agent(
    "replier",
    llm="gpt-6-luna",
    instructions="Reply to the review in two sentences. See first whether others say the same.",
    tools=[celery_tool(latest_reviews, side_effects="read")],
)

app = App(agents=[replier], celery=celery)
