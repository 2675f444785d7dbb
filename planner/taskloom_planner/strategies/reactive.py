"""Ask the model, run the tools it calls, and go round until it answers."""

from taskloom_planner.inbox import Inbox
from taskloom_planner.messages import Message
from taskloom_planner.strategies.acting import act
from taskloom_planner.strategies.interface import Planner, PlannerResult
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.turns.model import Model


class Reactive(Planner):
    """One conversation, and one model turn per round of tools."""

    async def solve(
        self,
        *,
        system_prompt: str,
        user_message: str,
        toolkit: Toolkit,
        model: Model,
        inbox: Inbox,
        **_: object,
    ) -> PlannerResult:
        messages = [Message("system", system_prompt), Message("user", user_message)]
        while True:  # `model` ends the task when its turns are spent.
            messages += await inbox.take()
            reply = await model.complete(messages, tools=toolkit.list_tools())
            finish = await act(reply, toolkit, messages)
            answer = finish if reply.tool_calls else reply.text
            if answer is not None:
                if not (news := await inbox.drain()):
                    return PlannerResult(answer=answer, messages=messages)
                messages += news
