"""What the built-in planners do with a reply."""

from collections.abc import Sequence

from taskloom_planner.messages import Message, Reply, ToolSpec
from taskloom_planner.tool_calls.toolkit import Toolkit


async def act(reply: Reply, toolkit: Toolkit, messages: list[Message]) -> str | None:
    """Run the reply's calls, and add it and their results to `messages`.

    Returns the answer, if a tool gave one with `_finish`.
    """
    messages.append(reply.message)
    results = await toolkit.execute_calls(reply.tool_calls) if reply.tool_calls else []
    messages += (r.to_message(call) for call, r in zip(reply.tool_calls, results, strict=True))
    return next((result.finish for result in results if result.finish is not None), None)


def menu(tools: Sequence[ToolSpec]) -> str:
    """The tools in a line each, for a turn that plans with them and may not call them."""
    lines = (f"- {tool.name}: {tool.description.partition(chr(10))[0]}" for tool in tools)
    return "Tools that can be used:\n" + "\n".join(lines) if tools else "There are no tools."
