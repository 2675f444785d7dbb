"""Before each action, take stock of what is known and decide what to do next."""

from dataclasses import replace
from itertools import count
from typing import Literal

from pydantic import BaseModel, Field

from taskloom_planner.inbox import Inbox
from taskloom_planner.interaction import Interaction
from taskloom_planner.messages import Message
from taskloom_planner.strategies.acting import act, menu
from taskloom_planner.strategies.interface import Planner, PlannerResult
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.turns.model import Model

_REFLECT = (
    "Take stock, then decide what to do next. Earlier notes and tool results will be gone after "
    "this, so write down everything that still matters.\n{tools}"
)
_ACT = "Do this now: {action}"
_ANSWER = "Give the final answer to the task."


class Reflection(BaseModel):
    known: list[str] = Field(description="Every fact found so far, and every attempt that failed")
    missing: str = Field(description="What the task still needs")
    decision: Literal["act", "answer", "give_up"]
    action: str = Field(default="", description="The next thing to do, if the decision is to act")


class ReflectDecideAct(Planner):
    """Keeps only its latest notes and its latest action, so the prompt does not grow with steps."""

    async def solve(
        self,
        *,
        system_prompt: str,
        user_message: str,
        toolkit: Toolkit,
        model: Model,
        inbox: Inbox,
        interaction: Interaction,
        **_: object,
    ) -> PlannerResult:
        task = [Message("system", system_prompt), Message("user", user_message)]
        latest: list[Message] = []
        for cycle in count(1):  # `model` ends the task when its turns are spent.
            task += await inbox.take()
            tools = toolkit.list_tools()
            # Nothing of this cycle may be pruned: there is no other copy of what it has learned.
            reflect = Message("user", _REFLECT.format(tools=menu(tools)), importance=1)
            reply = await model.complete([*task, *latest, reflect], output=Reflection)
            thought = Reflection.model_validate(reply.output)
            await interaction.progress(
                f"Decided to {thought.decision.replace('_', ' ')}. {thought.action}".strip(),
                for_user=f"Step {cycle}",
                cycle=cycle,
                reflection=" ".join(thought.known) if thought.decision == "answer" else None,
                **thought.model_dump(),
            )
            if thought.decision == "give_up":
                return PlannerResult(finish_reason="no_path", error=thought.missing)

            latest = [replace(reply.message, importance=1)]
            if answering := thought.decision == "answer":
                latest.append(Message("user", _ANSWER, importance=1))
                reply = await model.complete([*task, *latest], tools=tools)
            else:
                action = _ACT.format(action=thought.action or thought.missing)
                latest.append(Message("user", action, importance=1))
                reply = await model.complete([*task, *latest], tools=tools, output=None)
            finish = await act(reply, toolkit, latest)
            answer = reply.text if answering and not reply.tool_calls else finish

            if answer is not None:
                if not (news := await inbox.drain()):
                    stats = {"cycles": cycle}
                    return PlannerResult(answer=answer, messages=[*task, *latest], stats=stats)
                task += news
        raise AssertionError("`count` has no end")
