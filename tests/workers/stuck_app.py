import time
from pathlib import Path

from taskloom import Agent, App, tool


@tool(side_effects="read")
async def hog(until_file: str) -> str:
    """Block the event loop, as no async tool should."""
    while not Path(until_file).exists():
        time.sleep(0.02)
    return "freed"


app = App(agents=[Agent("lead", llm="scripted", tools=[hog])])
