"""Intent records, which tell a later run that an effect may already have happened.

Run `n` of a call leaves the part `intent:n` before it starts, and `paused:n` if it ends in
`ctx.pause` or a wait. An intent with neither that nor the call's own record was cut off.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from taskloom_contract.values import JsonObject
from taskloom_planner.journal import parts, records
from taskloom_planner.journal.host import Awaited, Question
from taskloom_planner.journal.step import Step
from taskloom_planner.tool_calls.state import CallState
from taskloom_planner.tools.confirmation import Confirmation
from taskloom_planner.tools.context import Paused, Waiting
from taskloom_planner.tools.result import CallFailed

_DOUBT = "The call was cut off, so it may or may not have taken effect."


class Effect:
    """What earlier runs of one call have left in the journal."""

    def __init__(self, call: CallState, scopes: frozenset[str] = frozenset()) -> None:
        self._call = call
        self._scopes = tuple(sorted(scopes))
        self._step = step = call.step
        self._intents: list[records.ToolIntended] = []
        while intent := step.recorded(parts.intent(len(self._intents))):
            self._intents.append(intent)

    async def resolve_earlier_run(
        self, *, idempotent: bool, rules: Confirmation, cause: str = "Its worker was lost."
    ) -> None:
        """Return if the call may run (again). That is a person's choice, if it was cut off."""
        if not self._intents:
            return
        run, intent = len(self._intents) - 1, self._intents[-1]
        if paused := self._step.recorded(parts.paused(run)):
            # Without its answer, a run would only repeat what precedes the pause.
            if paused.awaits is None:
                pause = Question(
                    "pause",
                    paused.reason,
                    payload=paused.payload,
                    answer_schema=paused.answer_schema,
                )
                await self._step.ask(parts.answer_to(paused), pause)
            else:
                reason: Any = paused.reason
                awaited = Awaited(reason, paused.awaits, redact=self._call.redactor.value)
                await self._step.wait(parts.ending_of(paused), awaited)
            return
        if idempotent and intent.idempotent:
            return
        detail = f"{_DOUBT} {cause} Approve to run it again, or deny to end the call with an error."
        question = Question(
            "approval",
            "uncertain_effect",
            self._call.name,
            intent.args,
            detail,
            expires_in_s=rules.expires_in_s,
            scopes=self._scopes,
            approvers=rules.approvers,
        )
        answer = await self._step.ask(parts.uncertain(run), question)
        if not answer.approve:
            self._call.args = intent.args
            feedback = f" Feedback: {answer.feedback}" if answer.feedback else ""
            raise CallFailed("uncertain_effect", f"{_DOUBT} It was not run again.{feedback}")

    @property
    def edit(self) -> tuple[Step, JsonObject] | None:
        """The latest arguments that a person gave for running it again, and where to check them."""
        for part in map(parts.uncertain, reversed(range(len(self._intents)))):
            if (answer := self._step.recorded(part)) and answer.args is not None:
                return self._step.under(part), answer.args
        return None

    def qualify(self, failure: CallFailed) -> CallFailed:
        """The failure, with a warning if an earlier run may have done the deed all the same."""
        runs = range(len(self._intents))
        if failure.code == "uncertain_effect" or all(
            self._step.recorded(parts.paused(run)) for run in runs
        ):
            return failure
        message = f"An earlier try was cut off, and may have taken effect. {failure.message}"
        return CallFailed(
            failure.code, message, error_class=failure.error_class, raised=failure.raised
        )

    @asynccontextmanager
    async def intended(self, *, idempotent: bool) -> AsyncIterator[None]:
        """The commit is fenced, so a worker that has lost the task does not get past it."""
        run = len(self._intents)
        tool, args = self._call.name, self._call.shown_args
        intent = records.ToolIntended(tool=tool, args=args, idempotent=idempotent)
        await self._step.record(parts.intent(run), intent)
        try:
            yield
        except Paused as paused:
            reason, payload = paused.question.reason, paused.question.payload
            ended = records.ToolPaused(
                tool=tool, part=paused.part.name, reason=reason, payload=payload
            )
            if schema := paused.question.answer_schema:
                ended = ended.changed(answer_schema=schema)
            await self._step.record(parts.paused(run), ended)
            raise
        except Waiting as waiting:
            call = waiting.halt
            ended = records.ToolPaused(
                tool=tool,
                part=call.key.parts[-1],
                reason=call.reason,
                payload=None,
                awaits=call.name,
            )
            await self._step.record(parts.paused(run), ended)
            raise
