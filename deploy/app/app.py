"""The app that the image runs until you give it yours."""

import os
from datetime import datetime
from zoneinfo import ZoneInfo

from taskloom import DEFAULT_MODEL, Agent, App, BackgroundTasks, VectorMemory, tool


@tool(side_effects="read")
def current_time(timezone: str = "UTC") -> str:
    """The date and time in a time zone such as Europe/Paris."""
    return datetime.now(ZoneInfo(timezone)).isoformat(timespec="seconds")


assistant = Agent(
    "assistant",
    llm=os.environ.get("OPENAI_MODEL") or DEFAULT_MODEL,
    instructions="Answer briefly. Give independent parts of a large question to children.",
    tools=[current_time],
    background_tasks=BackgroundTasks(),
    vector_memory=VectorMemory(),
)
app = App(agents=[assistant])
