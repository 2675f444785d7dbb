"""One agent on the in-process service, for tests of models and planners."""

from taskloom import Agent, App, Planner, tool


@tool(side_effects="read")
async def lookup(key: str) -> str:
    """The value of a key."""
    return f"value-of-{key}"


def start(loom, **fields):
    """Run an app whose only agent is "a"."""
    return loom(App(agents=[Agent("a", **{"llm": "any", "tools": [lookup], **fields})]))


def planner_of(solve):
    """A planner from an async function that takes what it needs by name."""

    class FromFunction(Planner):
        async def solve(self, **given):
            return await solve(**given)

    return FromFunction()


def journal(task, type=None):
    """The stored events of a task, or the data of those of one type."""
    events, cursor = [], None
    while True:
        page = task.journal(limit=500, cursor=cursor)
        events += page.items
        if not (cursor := page.next_cursor) or not page.items:
            return [event.data for event in events if event.type == type] if type else events
