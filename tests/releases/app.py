"""A program written against the first release. It is never edited: it must keep working."""

import asyncio
import threading

from taskloom import Agent, App, BackgroundTasks, Confirmation, ToolContext, ToolPolicy, tool
from taskloom.testing import call, say, use

WAIT = call(use("tasks.wait"))
LOOK = call(use("lookup", key="k"))


def build(recording: threading.Event):
    """The app, and the record of its tools' runs. While `recording` is set, `charge` hangs."""
    runs = []

    @tool(side_effects="read")
    async def lookup(key: str, ctx: ToolContext) -> str:
        """The value of a key."""
        runs.append("lookup")
        await ctx.artifacts.upload("FILE", name="file.txt")
        return f"value-of-{key}"

    @tool(side_effects="read")
    def secret(ctx: ToolContext) -> int:
        """The length of the token."""
        return len(ctx.tool_context["token"])

    @tool(side_effects="external")
    def mail() -> str:
        """Send a mail."""
        runs.append("mail")
        return "sent"

    @tool(side_effects="external")
    async def charge() -> str:
        """Charge a card."""
        runs.append("charge")
        if recording.is_set():
            await asyncio.Future()
        return "charged"

    @tool(side_effects="read")
    async def ask(ctx: ToolContext) -> object:
        """Ask a person."""
        return await ctx.pause("await_input", {"question": "Which?"})

    def agent(name, **fields):
        return Agent(
            name,
            llm="any",
            tools=[lookup, secret, mail, charge, ask],
            tool_policy=ToolPolicy(allowed_tools={"*", "mail", "charge"}),
            confirmation=Confirmation(always=["mail"]),
            background_tasks=BackgroundTasks(),
            **fields,
        )

    return App(agents=[agent("lead"), agent("single", max_concurrent=1)]), runs


def scripts(model):
    def spawn(query, **options):
        return call(use("tasks.spawn", query=query, **options))

    steps = {
        "quick": [say("done")],
        "complete": [LOOK, say("done")],
        "failed": [LOOK, say("done")],
        "running": [LOOK, call(use("secret"), gate="restored"), say("done")],
        "charging": [call(use("charge")), say("done")],
        "approval": [LOOK, call(use("mail")), say("done")],
        "asking": [LOOK, call(use("ask")), say("done")],
        "parent": [spawn("running"), WAIT, say("done")],
        "gated": [spawn("quick", merge_strategy="human_gated"), WAIT, say("done")],
    }
    return {query: model.script(query, *each) for query, each in steps.items()}
