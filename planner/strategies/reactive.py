"""Ask the model, run the tools it calls, and go round until it answers."""

from typing import TYPE_CHECKING

from planner.messages import Message
from planner.strategies.interface import Planner, PlannerResult

if TYPE_CHECKING:
    from planner.inbox import Inbox
    from planner.model import Model
    from planner.tools.toolkit import Toolkit


class Reactive(Planner):
    """One conversation, and one model turn per round of tools."""

    async def solve(
        self,
        *,
        system_prompt: str,
        user_message: str,
        toolkit: "Toolkit",
        model: "Model",
        inbox: "Inbox",
        **_: object,
    ) -> PlannerResult:
        messages = [Message("system", system_prompt), Message("user", user_message)]
        while True:  # `model` ends the task when its turns are spent.
            messages += await inbox.take()
            reply = await model.complete(messages, tools=toolkit.list_tools())
            messages.append(reply.message)
            if reply.tool_calls:
                results = await toolkit.execute_calls(reply.tool_calls)
                for call, result in zip(reply.tool_calls, results, strict=True):
                    messages.append(result.to_message(call))
                answer = next((r.finish for r in results if r.finish is not None), None)
            else:
                answer = reply.text
            if answer is not None:
                if not (news := await inbox.drain()):
                    return PlannerResult(answer=answer, messages=messages)
                messages += news
