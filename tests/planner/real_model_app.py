"""An agent on the model at `OPENAI_BASE_URL`, set up so that even a tiny one can do the job."""

import os

from taskloom import LLM, Agent, App, ToolLimits, tool
from tests.harness import ledger


@tool(side_effects="read")
def weather(city: str) -> str:
    """The current weather in a city."""
    ledger.record(city)
    return f"It is sunny and 23 degrees in {city}."


llm = LLM(os.environ["MODEL"], tool_mode="json_schema", outage_s=0)
limits = ToolLimits(max_consecutive_calls=1)
app = App(agents=[Agent("forecaster", llm=llm, tools=[weather], tool_limits=limits)])
