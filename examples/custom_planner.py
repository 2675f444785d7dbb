"""A planner of your own: several attempts side by side, and then a judge.

    taskloom dev --app examples.custom_planner:app
    taskloom run careful "How many days lie between 3 March and 19 August 2027?"

It has no code for crashes, budgets, approvals or retries, and has them all.
"""

import asyncio
from datetime import date

from pydantic import BaseModel

from taskloom import (
    Agent,
    App,
    Budget,
    Inbox,
    Interaction,
    Message,
    Model,
    Planner,
    PlannerResult,
    Toolkit,
    tool,
)

ANGLES = ("Be quick and direct.", "Be sceptical, and check each step.")


class Verdict(BaseModel):
    reasons: str


class BestOfSeveral(Planner):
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
        # A clock gives another value on each replay, so it is read inside a step.
        today = await interaction.step("today", date.today)
        messages = [
            Message("system", f"{system_prompt}\nToday is {today}."),
            Message("user", user_message),
            *await inbox.take(),
        ]

        async def attempt(angle: str) -> str:
            own = [*messages, Message("user", angle)]
            while True:
                reply = await model.complete(own, tools=toolkit.list_tools(), output=None)
                if not reply.tool_calls:
                    return reply.text
                results = await toolkit.execute_calls(reply.tool_calls)
                own.append(reply.message)
                own += (r.to_message(c) for c, r in zip(reply.tool_calls, results, strict=True))

        drafts = await asyncio.gather(*map(attempt, ANGLES))
        await interaction.progress(f"Judging {len(drafts)} drafts")
        listed = "\n\n".join(f"Draft {number}: {draft}" for number, draft in enumerate(drafts, 1))
        messages.append(Message("user", f"{listed}\n\nWhich is right, and why?"))
        verdict = await model.complete(messages, output=Verdict)
        messages += [verdict.message, Message("user", "Give the final answer.")]
        while True:
            reply = await model.complete(messages)
            # Steering, or the outcome of a child, may have come meanwhile.
            if not (news := await inbox.drain()):
                return PlannerResult(answer=reply.text, stats={"drafts": len(drafts)})
            messages += [reply.message, *news]


@tool(side_effects="pure")
def days_between(first: date, last: date) -> int:
    """The number of days from one date to another."""
    return (last - first).days


app = App(
    agents=[
        Agent(
            "careful",
            llm="gpt-6-luna",
            tools=[days_between],
            planner=BestOfSeveral(),
            budget=Budget(max_iters=16),
        )
    ]
)
