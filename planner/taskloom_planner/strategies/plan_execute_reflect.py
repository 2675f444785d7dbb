"""Write a plan, carry out each of its steps apart, then review the whole."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from taskloom_planner.inbox import Inbox
from taskloom_planner.interaction import Interaction
from taskloom_planner.messages import Message
from taskloom_planner.strategies.acting import act, menu
from taskloom_planner.strategies.interface import Planner, PlannerResult
from taskloom_planner.tool_calls.toolkit import Toolkit
from taskloom_planner.turns.model import Model

_MAX_STEPS = 20
_PLAN = (
    "Do not start on the task yet. Write a plan for it, in as few steps as will do and at most "
    "{steps}. Leave out the step of writing the answer.\n{tools}"
)
_EXECUTE = (
    "Carry out only this step of the plan: {step}\n"
    "Then report what you found, with every detail that later steps or the answer need."
)
_REVIEW = "Review the work so far against the task. Is it done, or which steps remain?"
_ANSWER = "Give the final answer to the task."


class Plan(BaseModel):
    steps: list[str] = Field(min_length=1, max_length=_MAX_STEPS)


class Review(BaseModel):
    assessment: str
    verdict: Literal["done", "continue", "impossible"]
    steps: list[str] = Field(
        default=[], max_length=_MAX_STEPS, description="What remains, if anything"
    )


class PlanExecuteReflect(Planner):
    """Keeps the plan and each step's report. A step's tool calls are forgotten when it ends."""

    async def solve(
        self,
        *,
        system_prompt: str,
        user_message: str,
        toolkit: Toolkit,
        model: Model,
        max_turns: int,
        inbox: Inbox,
        interaction: Interaction,
    ) -> PlannerResult:
        notes = [Message("system", system_prompt), Message("user", user_message)]
        notes += await inbox.take()
        # A step takes two turns or more. The plan, the review and the answer take one each.
        affordable = min(max((max_turns - 3) // 2, 1), _MAX_STEPS)
        ask = _PLAN.format(steps=affordable, tools=menu(toolkit.list_tools()))
        notes.append(Message("user", ask, importance=0.9))
        reply = await model.complete(notes, output=Plan)
        notes.append(replace(reply.message, importance=0.9))
        steps = Plan.model_validate(reply.output).steps

        done = reviews = 0
        while True:
            answer = None
            if steps:
                await interaction.progress(
                    f"Plan: {'; '.join(steps)}", plan=steps, for_user="Planned"
                )
            for number, step in enumerate(steps, 1):
                at = f"Step {number} of {len(steps)}"
                await interaction.progress(f"{at}: {step}", step=number, of=len(steps), for_user=at)
                answer, steered = await _execute(step, notes, toolkit, model, inbox)
                done += 1
                if answer is not None or steered:
                    break
            steps = []

            if answer is None:
                notes += [*await inbox.drain(), Message("user", _REVIEW, importance=0.3)]
                reply = await model.complete(notes, output=Review)
                notes.append(replace(reply.message, importance=0.6))
                review = Review.model_validate(reply.output)
                reviews += 1
                said = review.assessment
                await interaction.progress(
                    f"Review: {said}", verdict=review.verdict, reflection=said, for_user="Reviewed"
                )
                if review.verdict == "impossible":
                    return PlannerResult(finish_reason="no_path", error=review.assessment)
                if review.verdict == "continue":
                    steps = review.steps or [review.assessment]
                    continue
                notes.append(Message("user", _ANSWER, importance=0.3))
                reply = await model.complete(notes)
                finish = await act(reply, toolkit, notes)
                answer = finish if reply.tool_calls else reply.text

            news = await inbox.drain()
            if answer is not None and not news:
                stats = {"steps": done, "reviews": reviews}
                return PlannerResult(answer=answer, messages=notes, stats=stats)
            notes += news


async def _execute(
    step: str, notes: list[Message], toolkit: Toolkit, model: Model, inbox: Inbox
) -> tuple[str | None, bool]:
    """Add the step's report to `notes`. Returns a tool's answer, and whether someone steered."""
    notes.append(Message("user", _EXECUTE.format(step=step), importance=0.75))
    scratch = [*notes[:-1], replace(notes[-1], importance=1)]
    steered = False
    while True:
        news = await inbox.take()
        notes += news
        scratch += news
        steered = steered or any(message.importance == 1 for message in news)
        reply = await model.complete(scratch, tools=toolkit.list_tools(), output=None)
        finish = await act(reply, toolkit, scratch)
        if finish is not None or not reply.tool_calls:
            notes.append(Message("assistant", finish or reply.text, importance=0.8))
            return finish, steered
