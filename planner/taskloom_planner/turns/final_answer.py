"""Holding a planner's answer to the agent's `output` type and its output guardrails."""

from taskloom_contract.values import Json
from taskloom_planner.agent_settings import AgentSettings
from taskloom_planner.guardrails.guard import Guard
from taskloom_planner.journal.calls import Wanted
from taskloom_planner.journal.halts import Failed
from taskloom_planner.journal.records import AnswerChecked
from taskloom_planner.journal.replay import Journal
from taskloom_planner.journal.step import Step
from taskloom_planner.messages import Message, data_message
from taskloom_planner.turns import typed_output
from taskloom_planner.turns.model import Model


class FinalAnswer:
    def __init__(
        self, journal: Journal, agent: AgentSettings, guard: Guard, model: Model, query: str
    ) -> None:
        self._journal = journal
        self._agent = agent
        self._guard = guard
        self._model = model
        self._query = query

    async def of(self, answer: str, output: Json) -> tuple[str, Json]:
        """The task's answer and output. The model gets one more turn if they do not pass."""
        passed = self._model.checked_answers
        if answer in passed and output in (None, passed[answer]):
            return answer, passed[answer]
        if wanted := self._agent.output:
            try:
                if output is None:
                    output = typed_output.read(wanted, answer)
                else:
                    output = typed_output.conform(wanted, output)
            except ValueError as error:
                if output is None:
                    return await self._revise(answer, "Give this answer as the JSON asked for.")
                message = f"The planner's `output` is not a valid {wanted.__name__}: {error}."
                await self._journal.halt(Failed("invalid_output", message, "no_path"))
        if not answer.strip():
            answer = typed_output.as_text(output)
        checked = await check_answer(self._journal, self._guard, answer, output)
        if checked.feedback:
            return await self._revise(checked.text, f"Revise it: {checked.feedback}")
        return checked.text, checked.output

    async def _revise(self, draft: str, request: str) -> tuple[str, Json]:
        reply = await self._model.complete(
            [
                Message("system", self._agent.instructions),
                Message("user", self._query),
                data_message("A draft of the answer", draft, importance=1),
                Message("user", request),
            ]
        )
        if reply.tool_calls:
            message = f"The model called a tool where it was told: {request}"
            await self._journal.halt(Failed("no_valid_answer", message, "no_path"))
        return reply.text, reply.output


async def check_answer(journal: Journal, guard: Guard, answer: str, output: Json) -> AnswerChecked:
    """As the output guardrails leave it. With `feedback`, they have refused it."""
    given = AnswerChecked(text=guard.redactor.text(answer), output=guard.redactor.value(output))
    if not guard.judges_output and journal.upcoming("answer", 1) == [None]:
        return given

    async def check(step: Step) -> AnswerChecked:
        await guard.apply_slow_verdicts()
        checked = await guard.check_work(step, guard.held(step, AnswerChecked) or given)
        return checked.value.changed(feedback=checked.refusal)

    return await journal.step(Wanted("answer"), check, AnswerChecked)
